import re
from pathlib import Path

import pytest

from game.cli import main
from game.content.reference import generated_files

ROOT = Path(__file__).resolve().parents[2]


def prose(page):
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)


@pytest.mark.parametrize("path", generated_files())
def test_a_generated_file_is_not_stale(path):
    assert (ROOT / path).read_text(encoding="utf-8") == generated_files()[path], "run python -m game.content.reference"


def test_every_link_in_the_docs_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"]\((?!https?:|#)([^)#]+)", prose(page))]
    assert links
    assert [f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()] == []


def test_the_scenario_in_the_docs_passes(tmp_path):
    (tmp_path / "example.toml").write_text(
        re.search(r"```toml\n(.*?)```", (ROOT / "docs/scenarios.md").read_text("utf-8"), re.S)[1]
    )
    assert main(["sim", str(tmp_path / "example.toml")]) == 0


def test_every_name_on_the_tour_is_in_its_file():
    stops = re.findall(r"^\[\S+\]\(\.\./(\S+)\), (.*)$", (ROOT / "docs/tour.md").read_text("utf-8"), re.MULTILINE)
    assert len(stops) == 8
    for path, names in stops:
        for name in re.findall(r"`(\w+)`", names):
            assert re.search(rf'(def |class |ID="){name}\b', (ROOT / path).read_text("utf-8")), (path, name)

"""The tutorial in docs/new-enemy.md works as written."""

import json
import shlex
from pathlib import Path

import pytest

from game.cli import main

ROOT = Path(__file__).parents[1]
MEDIC = ROOT / "docs/examples/medic"
PAGE = (ROOT / "docs/new-enemy.md").read_text(encoding="utf-8")


def test_the_page_shows_every_file_as_it_is():
    files = sorted(MEDIC.glob("*/*"))
    assert len(files) == 3
    for path in files:
        assert path.read_text(encoding="utf-8") in PAGE


@pytest.mark.parametrize("command", ["check", "sim"])
def test_its_commands_pass(command, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    (line,) = (line for line in PAGE.splitlines() if line.startswith(f"python run.py {command} "))
    assert (main(shlex.split(line)[2:]), capsys.readouterr().err) == (0, "")


def test_the_medic_joins_the_mix(capsys):
    world = ["--level", str(ROOT / "levels/arena.tmx"), "--enemies", "60", "--assets", str(MEDIC)]
    assert main(["sim", *world, "--seconds", "1", "--json"]) == 0
    output = capsys.readouterr()
    assert output.err == ""
    assert "medic" in {enemy["kind"] for enemy in json.loads(output.out)["final"]["enemies"]}

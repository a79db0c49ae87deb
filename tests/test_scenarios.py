"""Behaviour tests are scenario files: each plays with no window, and its [[expect]] entries must hold."""

from pathlib import Path

import pytest

from game.cli import main

FOLDER = Path(__file__).parent / "scenarios"
SCENARIOS = sorted(path for path in FOLDER.glob("*/*.toml"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_scenario(path, capsys):
    assert "[[expect]]" in path.read_text(encoding="utf-8")
    code = main(["sim", str(path)])
    # Nothing on stderr: no failed expectation, no warning and no fault in a tree.
    assert (code, capsys.readouterr().err) == (0, "")

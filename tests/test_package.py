"""An installed Outflank beside a program that has a `game` folder of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.mark.parametrize(
    ("files", "program"),
    [
        (["player.py"], "from game.player import MINE; from game.ai.turns import Turns"),
        (["ai/enemy.py", "view/hud.py"], "from game.ai.enemy import MINE; from game.view.hud import MINE"),
        (["ai.py"], "from game import ai; ai.MINE"),
        (["notes.txt"], "from game.ai.query import Desk"),
    ],
)
def test_a_folder_with_no_init_still_imports(tmp_path, files, program):
    for name in files:
        (tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "game" / name).write_text("MINE = True")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    result = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True)
    assert result.returncode == 0, result.stderr

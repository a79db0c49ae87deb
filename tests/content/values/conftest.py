import shutil

import pytest

from game.content import disk
from game.content.launch import ARENA, WorldOptions, prepare, tuning_folder
from game.runner.game import Game


class Installed:
    """A copy of the game's data that counts as installed, and that a test may upgrade."""

    def __init__(self, root):
        self.root = root

    def start(self):
        self.launch = prepare(WorldOptions(built_in=ARENA, tuning=True))
        self.warnings = [str(warning) for warning in self.launch.warnings]
        return Game(self.launch.bundle, self.launch.setup)

    def ship(self, file, text):
        (self.root / "assets" / file).write_text(text)

    def keep(self, file, text):
        path = tuning_folder() / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path


@pytest.fixture
def installed(tmp_path, monkeypatch):
    for folder in ("assets", "levels"):
        shutil.copytree(disk.DATA_ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("source", "rooms"))
    monkeypatch.setattr(disk, "DATA_ROOT", tmp_path)
    monkeypatch.setattr(disk, "INSTALLED", True)
    return Installed(tmp_path)

import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.app.playing.score import daily_seed, today
from game.cli import main
from game.replay import Replay

ROOT = Path(__file__).resolve().parents[2]


def test_a_timed_game_saves_its_last_frame_and_its_replay(tmp_path, user_home):
    picture, replay = tmp_path / "last.png", tmp_path / "game.replay"
    outputs = ["--screenshot", str(picture), "--record", str(replay)]
    assert main(["play", "--run", "--seed", "2", "--seconds", "0.5", *outputs]) == 0
    image = pygame.image.load(picture)
    assert image.size == (1280, 720)
    assert len(set(pygame.surfarray.array2d(image)[500:780, 260:460].flat)) > 200
    assert Replay(replay).last_tick == 30
    assert not (user_home / "run.json").exists()


@pytest.mark.parametrize("option", ["--screenshot", "--record"])
def test_an_output_that_cannot_be_written_is_bad_input(tmp_path, capsys, option):
    (tmp_path / "file").touch()
    assert main(["play", "--seconds", "0.1", option, str(tmp_path / "file" / "out")]) == 2
    assert "out" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("drivers", "code", "message"),
    [({"SDL_VIDEODRIVER": "none"}, 2, "cannot open a window"), ({"SDL_AUDIODRIVER": "none"}, 0, "")],
)
def test_missing_devices(drivers, code, message):
    command = [sys.executable, "run.py", "play", "--seconds", "0.1"]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | drivers, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.partition(":")[0]) == (code, message)


def test_the_daily_run_has_todays_seed_and_takes_no_other(tmp_path):
    replay = tmp_path / "daily.replay"
    assert main(["play", "--daily", "--difficulty", "easy", "--seconds", "0.05", "--record", str(replay)]) == 0
    setup = Replay(replay).setup()
    assert (setup.seed, setup.level, setup.difficulty) == (daily_seed(today()), None, "easy")
    assert main(["play", "--daily", "--seed", "3"]) == 2

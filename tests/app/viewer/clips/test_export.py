import os
import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from game.ai.problems import BadInput
from game.app.viewer.clips import export
from game.app.viewer.clips.camerawork import SIZE, Clip
from game.content.disk import DATA_ROOT, user_folder
from game.content.launch import WorldOptions, prepare
from game.content.plugins import BUILT_IN
from game.records.commands import Move
from game.replay import Replay
from game.runner.replaying.frame_source import Recorded
from game.runner.session import Session
from tests.replay.games import record


def clip_of(path, first, last, overlay=False):
    original = Recorded(Replay(path), BUILT_IN)
    return Clip(original, original, first, last, overlay)


def test_a_gif_shows_the_pictures_at_their_pace(hall, tmp_path):
    export.export_clip(hall, tmp_path / "clip.GIF", 1.5, 2)
    with Image.open(tmp_path / "clip.GIF") as gif:
        assert (gif.size, gif.n_frames, gif.info["duration"], gif.info["loop"]) == (SIZE, 11, 50, 0)
        for frame, picture in zip(ImageSequence.Iterator(gif), clip_of(hall, 90, 120).pictures(3), strict=True):
            drawn = pygame.surfarray.array3d(picture).swapaxes(0, 1)
            error = np.abs(np.asarray(frame.convert("RGB"), np.int16) - drawn)
            assert error.mean() < 3 and (error > 40).mean() < 0.001


def test_the_command_needs_no_display(hall, tmp_path):
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "SDL_VIDEODRIVER")}
    words = ["replay", hall, "--export", tmp_path / "clip.gif", "--from", "3.9", "--to", "99", "--overlay"]
    done = subprocess.run([sys.executable, DATA_ROOT / "run.py", *words], env=bare, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    with Image.open(tmp_path / "clip.gif") as gif:
        assert gif.n_frames == 3


def test_the_camera_stands_still_until_the_player_leaves(hall, tmp_path):
    assert len(clip_of(hall, 1, 240).shots) == 1
    session = Session(prepare(WorldOptions(seconds=0.5)))
    level = session.game.frame.stage.level
    record(session, tmp_path / "far.replay", {15: [Move("player", (level.width - 3, 3))]})
    assert len(clip_of(tmp_path / "far.replay", 1, 30).shots) == 2


def test_an_mp4_plays(hall, tmp_path):
    av = pytest.importorskip("av")
    export.export_clip(hall, tmp_path / "clip.mp4", 1, 1.2)
    with av.open(tmp_path / "clip.mp4") as video:
        assert [(frame.width, frame.height) for frame in video.decode(video=0)] == [SIZE] * 7


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("clip.avi", {}, ".gif or .mp4"),
        ("clip.mp4", {}, r"pip install -e .{2,}\[mp4\]"),
        ("clip.gif", {"start": 2, "end": 1}, "later than"),
        ("clip.gif", {"start": 9}, "after the end"),
        ("clip.gif", {"end": 3}, "limit of 1 s"),
        ("clip.gif", {"end": 1, "enemy": "nobody"}, "no enemy called"),
    ],
)
def test_refusals_write_nothing(hall, tmp_path, monkeypatch, name, options, message):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.setitem(export.MOST_SECONDS, ".gif", 1)
    with pytest.raises(BadInput, match=message):
        export.export_clip(hall, tmp_path / "out" / name, **options)
    assert not (tmp_path / "out").exists()


def test_the_viewer_writes_a_clip_and_can_cancel_one(watch, monkeypatch):
    window, _ = watch(200)
    window.tap(pygame.K_e).click("export.A GIF of 0:00 to 0:04").click("exporting.cancel")
    assert not list((user_folder() / "clips").iterdir())
    monkeypatch.setattr("game.app.viewer.clips.sharing._CLIP_SECONDS", 0.05)
    window.tap(pygame.K_e).click("export.A GIF of 0:03 to 0:03")
    while len(window.app.scenes) > 1:
        window.send()
    assert [path.name for path in (user_folder() / "clips").iterdir()] == ["clip_1.gif"]

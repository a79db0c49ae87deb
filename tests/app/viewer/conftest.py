import shutil

import pytest

from game.app.viewer import open_file
from tests.replay.games import hall_session, record


@pytest.fixture(scope="session")
def hall_recording(tmp_path_factory):
    """Four seconds in which `a` sees the hero, and `b` hears a shot."""
    folder = tmp_path_factory.mktemp("hall")
    record(hall_session(folder), folder / "hall.replay")
    return folder / "hall.replay"


@pytest.fixture
def hall(hall_recording, tmp_path):
    return shutil.copy(hall_recording, tmp_path / "hall.replay")


@pytest.fixture
def watch(open_window, hall):
    """Call it for a window and its Viewing: paused at a tick, with the background work done."""

    def opened(tick=1, path=hall, size=(768, 432)):
        window = open_window(size=size)
        open_file(window.app, path)
        viewing = window.top.viewing
        viewing.original.timeline.work()
        viewing.go_to(tick)
        viewing.need_game()
        return window.send(), viewing

    return opened

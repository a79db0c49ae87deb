import pytest

from game.content.launch import WorldOptions, prepare
from game.replay import Replay
from game.runner.session import Session
from tests.replay.games import plain, record, write_hall
from tests.staging import tree


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("place", ["3e6;3", "2;-1e308"])
@pytest.mark.parametrize("node", ['MoveTo goal="{}"', 'Face at="{}"', 'Perform action="bite" at="{}"'])
def test_a_point_far_off_the_map_leaves_the_replay_whole(tmp_path, node, place):
    (tmp_path / "trees").mkdir()
    for path, text in tree(f"<{node.format(place)}/>").items():
        (tmp_path / path).write_text(text)
    session = Session(prepare(WorldOptions(write_hall(tmp_path, seconds=1), assets=[tmp_path])))
    frames = record(session, tmp_path / "r")
    assert not session.game.world.reported
    assert list(map(plain, Replay(tmp_path / "r").frames())) == list(map(plain, frames))

import numpy as np
import pytest

from game.content.launch import ARENA, WorldOptions, prepare
from game.content.plugins import BUILT_IN
from game.records.commands import SetValue
from game.records.snapshot import X, Y
from game.replay import Replay
from game.runner.futures import HORIZON, Future, as_scripted
from game.runner.replaying.branch import Branch
from game.runner.replaying.cues import as_cued
from game.runner.replaying.frame_source import Recorded
from game.runner.session import Session
from tests.replay.games import hall_session, record

RUN = "enemies.stalker.body.run"


def assert_comes_true(future, frames):
    assert future.is_whole and future.reached == HORIZON == len(frames)
    names = frames[0].snapshot.enemies.names
    for row in range(len(names)):
        happened = [frame.snapshot.enemies.columns[[X, Y], row].tolist() for frame in frames]
        assert np.rint(future.trail(row)[1:] * 1000).tolist() == happened
    windups = [
        (ahead, event.by, event.name)
        for ahead, frame in enumerate(frames, 1)
        for event in frame.snapshot.events
        if event.type == "windup" and event.name != "call"
    ]
    assert [(attack.ahead, names[attack.row], attack.name) for attack in future.attacks] == windups


@pytest.mark.parametrize("player", ["script", "still", "fair"])
def test_a_live_game_goes_exactly_as_foreseen(tmp_path, player):
    session = hall_session(tmp_path, seconds=10)
    if player == "still":
        session.scripts.clear()
    elif player == "fair":
        session = Session(prepare(WorldOptions(built_in=ARENA, bot="fair")))
    for _ in range(70):
        session.advance()
    session.game.apply(SetValue(RUN, 5))
    before = session.game.hash()
    future = Future(session.game, as_scripted(session))
    future.work(0)
    assert future.reached == 1 and not future.is_whole
    future.work()
    assert session.game.hash() == before and (future.attacks or player == "fair")
    assert_comes_true(future, [session.advance() for _ in range(HORIZON)])


def test_a_replay_and_its_fork_go_exactly_as_foreseen(tmp_path):
    moves = {61: [SetValue("enemies.stalker.body.turn", 200)], 100: [SetValue(RUN, 2.5)]}
    frames = record(hall_session(tmp_path), tmp_path / "r", moves)
    reel = Recorded(Replay(tmp_path / "r"), BUILT_IN)
    recorded = Future(reel.again.game_at(60), as_cued(reel.cue))
    recorded.work()
    assert_comes_true(recorded, frames[60:])

    branch = Branch(reel, 60)
    branch.edit(60, lambda fork: fork.apply(SetValue(RUN, 6)))
    forked = Future(branch.fork.game, as_cued(branch.cue))
    while not forked.is_whole:  # The fork runs ahead meanwhile, more slowly.
        forked.work(0)
        forked.work(0)
        branch.step()
    branch.work(float("inf"), ahead=True)
    assert_comes_true(forked, [branch.frame(tick) for tick in range(61, 241)])
    assert forked.trail(0).tolist() != recorded.trail(0).tolist()

import pytest

from game.overlay.world.futures import Futures
from game.records.commands import SetValue
from game.runner.futures import Future
from tests.replay.games import hall_session

RUN = "enemies.stalker.body.run"


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr("game.runner.futures.HORIZON", 20)
    session = hall_session(tmp_path)
    for _ in range(90):
        session.advance()
    return session.game


def settle(futures, game, dragging=False):
    futures.work(game, dragging)
    while not futures.is_current:
        futures.work(game, dragging)
    return futures.whole


def test_a_drag_keeps_the_future_from_before_it_and_ends_with_that_of_the_last_value(game):
    futures = Futures()
    before, seen = settle(futures, game), set()
    for step in range(50):
        game.apply(SetValue(RUN, 1 + step / 10))
        futures.work(game, dragging=True)
        seen.add(futures.whole)
    assert len(seen) == 3, "futures are finished while the value moves on every frame"
    last, plain = settle(futures, game, dragging=True), Future(game)
    plain.work()
    assert futures.old is before and last.trail(0).tolist() == plain.trail(0).tolist() != before.trail(0).tolist()

    futures.work(game, dragging=False)
    game.apply(SetValue(RUN, 2))
    settle(futures, game)
    assert futures.old is last


def test_another_tick_has_no_old_future(game):
    futures = Futures()
    settle(futures, game)
    game.step()
    futures.work(game, dragging=False)
    assert futures.old is futures.whole is None and futures.newest.reached == 1

"""A throng steers on every other tick. Here a handful count as one."""

import numpy as np
import pytest

from game.ai.agents.movement import plain
from game.ai.space import BLOCKS_WALK, length
from game.bench.worlds import circling, hunt
from tests.staging import hunter, room, staged, tree


@pytest.fixture
def throng(monkeypatch):
    monkeypatch.setattr("game.ai.agents.movement.throng.SIZE", -1)
    monkeypatch.setattr(plain, "FEW", -1)


def places(game, ticks, inputs=lambda game: ()):
    """As (tick, axis, enemy)."""
    found = []
    for _ in range(ticks):
        game.step(inputs(game))
        found.append([game.world.agents.bodies.x.copy(), game.world.agents.bodies.y.copy()])
    return np.array(found)


def runner():
    body = '<MoveTo goal="{target}" gait="run" within="1" stay="true"/>'
    return staged(hunter("e", (2.5, 2.5)), rows=room(30, 6), at=(20.5, 2.5), files=tree(body))


def test_one_with_room_goes_as_it_would_alone(request):
    alone = places(runner(), 60)
    request.getfixturevalue("throng")
    game = runner()
    assert places(game, 60) == pytest.approx(alone)
    assert game.world.agents.orders.has_steps_for(61)


@pytest.mark.parametrize("column", ["alive", "frozen"])
def test_the_dead_and_the_frozen_do_not_take_their_step_again(throng, column):
    game = runner()
    before = places(game, 20)[-1]
    getattr(game.world.agents.bodies, column)[0] ^= True
    assert (places(game, 1)[0] == before).all()


def test_it_keeps_off_walls_and_the_player_and_a_copy_goes_the_same_way(throng):
    game = hunt(60, "stalker", side=24, spread=24)
    places(game, 100, circling)
    twin = game.copy()
    found = places(game, 200, circling)
    assert (places(twin, 200, circling) == found).all()
    assert not game.world.agents.grid.has_many(found[:, 0], found[:, 1], BLOCKS_WALK).any()
    x, y = game.world.players[0].at
    assert np.sort(length(found[-1, 0] - x, found[-1, 1] - y))[2] > 0.55


def test_a_packed_throng_shakes_no_more_than_one_that_steers_on_every_tick(request):
    def shaking():
        body = '<MoveTo goal="{target}" gait="run" within="0.5" stay="true"/>'
        enemies = [hunter(f"e{n}", (2.5 + n % 10, 2.5 + n // 10)) for n in range(80)]
        found = places(staged(*enemies, files=tree(body)), 200)[-60:]
        return np.abs(np.diff(found, n=2, axis=0)).mean()

    usual = shaking()
    request.getfixturevalue("throng")
    assert shaking() <= usual

import pytest

from game.records.setup import EnemyStart
from game.records.terrain import LOUD, WATER
from game.sim.state import world_from_state, world_hash, world_state
from tests.staging import events, play, staged, tree


def crossing(mark, rows_of_it, hunts=None):
    """From the west to the east, over a band that starts at the top wall. Returns the ticks spent on it."""
    band = ["#....." + mark * 6 + ".....#"] * rows_of_it + ["#" + "." * 16 + "#"] * (15 - rows_of_it)
    walker = EnemyStart("stalker", "a", (3.5, 1.5), hunts=hunts)
    files = tree('<Sequence><MoveTo goal="14.5;1.5" gait="run"/><Sleep msec="60000"/></Sequence>')
    blind = {"enemies.stalker.sight.enabled": False}
    game = staged(walker, rows="\n".join(["#" * 18, *band, "#" * 18]), at=(16.5, 15.5), files=files, overrides=blind)
    places, frames = [], []
    for _ in range(330):
        frames += play(game, 1)
        places.append(game.world.agents.bodies.at(0))
    assert places[-1] == pytest.approx((14.5, 1.5), abs=0.3)
    return sum(game.world.floor.grid.has(*at, LOUD | WATER) for at in places), frames


def test_an_enemy_goes_round_a_pool_but_wades_slowly_through_a_lake():
    assert crossing("W", 2)[0] == 0
    assert crossing("W", 12)[0] == pytest.approx(6 / (6.8 * 0.6) * 60, abs=4)


def test_an_enemy_keeps_off_loud_floor_until_it_fights_and_is_then_heard():
    assert crossing(":", 5)[0] == 0
    ticks, frames = crossing(":", 5, hunts="p")
    assert ticks == pytest.approx(6 / 6.8 * 60, abs=4)
    assert ("crunch", "a") in {(event.name, event.by) for event in events(frames, "sound")}


def test_a_door_keeps_the_hazard_round_it_and_the_world_can_be_stored():
    game = staged(EnemyStart("stalker", "a", (5.5, 1.5), hunts="p"), rows="#######\n#.W+W.#\n#######", at=(1.5, 1.5))
    play(game, 60)
    assert game.world.floor.grid.has(2.5, 1.5, WATER)
    assert world_hash(world_from_state(world_state(game.world), game.rules, game.setup.level)) == game.hash()


def test_a_spitter_does_not_fire_from_water():
    lake = "\n".join(["#" * 21, *["#" + "." * 11 + "W" * 8 + "#"] * 10, *["#" + "." * 19 + "#"] * 3, "#" * 21])
    game = staged(EnemyStart("spitter", "a", (16.5, 8.5), hunts="p"), rows=lake, at=(9.5, 7.5))
    shots = events(play(game, 300), "shot")
    assert shots and not any(game.world.floor.grid.has(*shot.at, WATER) for shot in shots)

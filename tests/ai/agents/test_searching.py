import numpy as np

from game.ai.agents import report_stimulus
from game.ai.senses import Stimulus
from game.sim.host import GameHost
from game.sim.state import world_hash
from tests.staging import hunter, play, staged

HALLS = """\
#####################
#.........#.........#
#...................#
#.........#.........#
#####################
#.###################
#####################"""


def lost_at(place, *searchers, rows=HALLS):
    """Frozen enemies who last sensed the player there, three seconds ago."""
    enemies = [hunter(f"a{n}", at, hunts=None, facing=facing, frozen=True) for n, (at, facing) in enumerate(searchers)]
    game = staged(*enemies, rows=rows, at=(1.5, 5.5))
    tell(game, place, np.arange(len(enemies)))
    return game


def tell(game, place, rows):
    report_stimulus(GameHost(game.world, game.rules), Stimulus("alarm", place, 0, to=rows, where=place, age=3))


def could_be(game, x, y):
    (search,) = game.world.agents.searches
    return search.map.likelihood(np.array([x]), np.array([y])).item() > 0


def test_what_one_searcher_sees_is_cleared_for_all():
    west, east = ((1.5, 2.5), (1, 0)), ((19.5, 2.5), (-1, 0))
    alone, together = lost_at((10.5, 2.5), west), lost_at((10.5, 2.5), west, east)
    for game in (alone, together):
        play(game, 10)
    assert not could_be(alone, 5.5, 1.5) and could_be(alone, 12.5, 1.5)
    assert not could_be(together, 12.5, 1.5) and together.world.agents.searches[0].members == (0, 1)


def test_the_map_comes_from_belief_and_spreads_with_time():
    game = lost_at((2.5, 2.5), ((1.5, 1.5), (-1, 0)))
    play(game, 10)
    assert could_be(game, 12.5, 2.5) and not could_be(game, 17.5, 2.5) and not could_be(game, 1.5, 5.5)
    play(game, 90)
    assert could_be(game, 17.5, 2.5)


def test_those_who_lost_it_far_apart_have_maps_of_their_own():
    game = lost_at((2.5, 2.5), ((1.5, 1.5), (-1, 0)), ((19.5, 1.5), (1, 0)))
    game.step()
    tell(game, (18.5, 2.5), np.array([1]))
    play(game, 10)
    assert [search.members for search in game.world.agents.searches] == [(0,), (1,)]


def test_a_copy_searches_alike_and_the_map_ends_with_the_search():
    game = lost_at((10.5, 2.5), ((1.5, 2.5), (1, 0)))
    play(game, 10)
    twin = game.copy()
    for each in (game, twin):
        play(each, 30)
    assert world_hash(game.world) == world_hash(twin.world)
    game.world.agents.beliefs.sensed_at -= 60
    play(game, 30)
    assert game.world.agents.searches == [] and twin.world.agents.searches

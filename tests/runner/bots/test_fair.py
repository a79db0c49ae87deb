from itertools import pairwise

from game.ai.space import unit_vector
from game.ai.space.geometry import dot
from game.runner.bots.hand import TURN
from tests.runner.bots.staging import all_dead, at_exit, happens

TWO_WAYS = """
    #####################
    #{}.#.....@.....#.{}#
    ###.#.#########.#.###
    ###.#.#########.#.###
    ###.#.#########.#.###
    ###...#########...###
    #####################
"""


def inputs(session, ticks):
    return [session.advance().inputs for _ in range(ticks)]


def test_what_it_cannot_see_does_not_change_what_it_does(staged):
    def opening(bot, west, east):
        return inputs(staged(bot, TWO_WAYS.format(west, east), enemy="frozen = true"), 40)

    assert opening("fair", ">.", "S!") == opening("fair", "S!", ".>")
    assert opening("fighter", ">.", "S.") != opening("fighter", "S.", ".>")


def test_it_finds_the_stairs_at_either_end(staged):
    assert happens(staged("fair", TWO_WAYS.format(">.", "..")), at_exit)
    assert happens(staged("fair", TWO_WAYS.format("..", ".>")), at_exit)


def test_it_turns_no_faster_than_a_hand_and_fires_only_when_it_has_turned(staged):
    session = staged("fair", "########## #S......@# ##########", "facing = [1, 0]", "frozen = true")
    frames = [session.advance().snapshot for _ in range(90)]
    facings = [frame.players[0].facing for frame in frames]
    assert min(dot(*pair) for pair in pairwise(facings)) > unit_vector(TURN + 1.5)[0]
    fired = [frame.players[0].facing for frame in frames if any(event.type == "shot" for event in frame.events)]
    assert fired and all(x < -0.85 for x, _ in fired)


def test_shelled_from_out_of_sight_at_a_ward_it_goes_for_the_thrower(staged):
    rooms = """
        ###################
        #........#........#
        #........#........#
        #..@.....#........#
        #........#........#
        #.................#
        ###################
    """
    more = '[[props]]\ntype = "ward"\nat = [3.5, 2.5]\n[[enemies]]\nkind = "lobber"\nat = [11.5, 2.5]\nhunts = "p"'
    assert happens(staged("fair", rooms, "invulnerable = true", more=more), all_dead, seconds=12)

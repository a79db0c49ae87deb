from itertools import pairwise

import pytest

from game.sim.enemy.breaching import find_breach, search_for_breaches
from tests.staging import events, hunter, play, staged, tree

PLUGGED = """\
#############
#....#......#
#....CC..C..#
#....#......#
#############"""


@pytest.mark.parametrize("kind", ["stalker", "spitter", "lurker", "listener", "brute", "lobber", "queen"])
def test_every_kind_breaks_the_crates_that_shut_it_out(kind):
    game = staged(hunter(at=(7.5, 1.5), kind=kind), rows=PLUGGED.replace("CC..", "C..."), at=(1.5, 1.5))
    assert any(events([game.step()], "break") for _ in range(360))


def test_a_plain_move_breaks_only_the_crates_that_it_must():
    game = staged(
        hunter(at=(11.5, 2.5)), rows=PLUGGED, at=(1.5, 2.5), files=tree('<MoveTo goal="3.5;2.5" gait="run"/>')
    )
    assert [event.at for event in events(play(game, 360), "break")] == [(6.5, 2.5), (5.5, 2.5)]
    assert game.world.agents.bodies.at(0) == pytest.approx((3.5, 2.5), abs=0.2)


def test_a_crate_that_can_be_walked_round_is_left():
    game = staged(hunter(at=(8.5, 2.5)), rows=PLUGGED.replace("#....#......#", "#...........#", 1), at=(1.5, 2.5))
    frames = play(game, 200)
    assert events(frames, "damage") and not events(frames, "break")


def test_a_far_crate_is_searched_for_within_the_budget_and_then_broken():
    rows = "\n".join(("#" * 70, "#..C" + "." * 65 + "#", "#" * 70))
    game = staged(hunter(at=(68.5, 1.5)), rows=rows, at=(1.5, 1.5), files=tree('<MoveTo goal="2.5;1.5" gait="run"/>'))
    agents, searches = game.world.agents, game.world.floor.breach_searches
    agents.budgets = type(agents.budgets)(path_cells=4)
    agents.bodies.run_speed[0] = 15
    reaches = []
    for _ in range(20):
        game.step()
        reaches += [path.reach for path in searches.by_goal.values()]
    assert max(after - before for before, after in pairwise(reaches)) <= 4
    assert reaches[0] < 10 and reaches[-1] > 60

    twin = game.copy()  # It has none of the caches.
    assert [event.at for event in events(play(game, 400), "break")] == [(3.5, 1.5)]
    play(twin, 400)
    assert twin.hash() == game.hash()


def test_from_far_off_it_picks_the_crate_that_leads_to_its_goal():
    rows = "\n".join(("#" * 70, "#.C" + "." * 64 + "C.#", "###C" + "#" * 66, "###.####" + "#" * 62, "#" * 70))
    floor = staged(hunter(at=(65.5, 1.5)), rows=rows, at=(1.5, 1.5)).world.floor
    assert find_breach(floor, (65.5, 1.5), (1.5, 1.5), None) == ((2.5, 1.5), (3.5, 1.5))
    search_for_breaches(floor)
    assert find_breach(floor, (65.5, 1.5), (3.5, 3.5), None) == ((3.5, 2.5), (3.5, 1.5))

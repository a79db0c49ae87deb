import math

import pytest

from tests.staging import hunter, staged

CELLAR = "\n###############\n#.#############\n###############"
STRAIGHT = "###############\n#...#######...#\n#.............#\n#...#######...#" + CELLAR
BENT = "###############\n#.......###...#\n#...###.###...#\n#...###.......#" + CELLAR
WEST, EAST = (2.5, 2.5), (12.5, 2.5)


def all_get_there(rows, *walkers, others=()):
    enemies = [hunter(f"a{n}", at, kind, hunts=None, route=(to,)) for n, (kind, at, to) in enumerate(walkers)]
    game = staged(*enemies, *others, rows=rows, at=(1.5, 5.5))
    waiting = set(range(len(walkers)))
    while waiting and game.world.tick < 900:
        game.step_unseen(())
        waiting = {row for row in waiting if math.dist(game.world.agents.bodies.at(row), walkers[row][2]) > 1.2}
    return not waiting


@pytest.mark.parametrize(
    ("rows", "one", "other"), [(STRAIGHT, "stalker", "stalker"), (BENT, "brute", "brute"), (BENT, "brute", "shrieker")]
)
def test_two_who_meet_in_a_narrow_way_pass(rows, one, other):
    assert all_get_there(rows, (one, WEST, EAST), (other, EAST, WEST))


def test_two_files_pass():
    there = [("stalker", (2.5, y), (12.5, y)) for y in (1.5, 2.5, 3.5)]
    assert all_get_there(STRAIGHT, *there, *[(kind, to, at) for kind, at, to in there])


def test_a_walker_gets_past_a_heavy_sentry():
    sentry = hunter("b", (7.5, 2.5), "brute", hunts=None, route=((7.5, 2.5),))
    assert all_get_there(STRAIGHT, ("shrieker", WEST, EAST), others=[sentry])

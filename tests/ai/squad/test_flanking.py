import numpy as np
import pytest

from game.ai.space import Grid, line_clear
from game.ai.squad.flanking import FlankLimits, find_flank

LIMITS = FlankLimits(widest=3, reach=7, longest=44)
TWO_DOORS = """
......#......
....a.T......
......#......
......#......
......#......
......#......
......D......
......#......
"""


def scene(text, turns=0):
    """The grid, and where each letter is."""
    cells = np.rot90(np.array([list(row) for row in text.split()]), turns)
    places = {mark: (x + 0.5, y + 0.5) for (y, x), mark in np.ndenumerate(cells) if mark.isalpha()}
    return Grid.from_text(["".join(row) for row in cells]), places


def flank_in(text, turns=0, limits=LIMITS, facing=(0.0, 0.0)):
    grid, at = scene(text, turns)
    return find_flank(grid, [at[mark] for mark in at if mark.islower()], at["T"], facing, limits), grid, at


@pytest.mark.parametrize("turns", range(4))
def test_the_route_takes_the_other_door_and_ends_out_of_sight(turns):
    flank, grid, at = flank_in(TWO_DOORS, turns)
    assert min(abs(x - at["D"][0]) + abs(y - at["D"][1]) for x, y in flank.route) <= 2
    assert not line_clear(grid, flank.route[-1], at["T"])
    assert line_clear(grid, flank.mouth, at["a"]) and flank.tiles > 10


@pytest.mark.parametrize(
    "text",
    [
        TWO_DOORS.replace("D", "#"),  # One way in.
        TWO_DOORS.replace("#", "."),  # No choke point.
        TWO_DOORS.replace("T......", "T..b..."),  # They are on both sides already.
        "........ ...#.... a..T.... ...#.... ........",  # Only pillars.
    ],
)
def test_there_is_no_flank(text):
    assert flank_in(text)[0] is None


def test_a_way_round_that_is_too_long_is_not_taken():
    assert flank_in(TWO_DOORS, limits=LIMITS._replace(longest=10))[0] is None


@pytest.mark.parametrize(("looks", "comes_from"), [(1.0, -1), (-1.0, 1)])
def test_of_two_ways_round_it_takes_the_one_that_is_not_watched(looks, comes_from):
    rows = ["......#......"] * 13
    rows[0] = rows[12] = "." * 13
    rows[6] = "...a....T...."
    flank, _, at = flank_in(" ".join(rows), facing=(0.0, looks))
    assert np.sign(flank.route[-1][1] - at["T"][1]) == comes_from

import math

import numpy as np

from game.ai import space
from game.ai.space import Grid
from tests.ai.space.grids import one


def test_sound_goes_round_a_corner_but_not_through_a_long_wall():
    grid = Grid.from_text(["............", "##########..", "............"])
    behind, around = space.sound_distances(grid, (3.5, 0.5), np.array([3.5, 9.5]), np.array([2.5, 2.5]), 12)
    assert (behind, around) == (math.inf, 10)


def test_a_closed_door_muffles():
    grid = Grid.from_text(["....."])
    assert space.sound_distances(grid, (0.5, 0.5), *one(4.5, 0.5), 20)[0] == 4
    grid.set(2, 0, space.DOOR | space.MUFFLES)
    assert space.sound_distances(grid, (0.5, 0.5), *one(4.5, 0.5), 20)[0] == 12

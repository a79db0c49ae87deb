import math

import numpy as np
import pytest

from game.ai import space
from game.ai.space import BLOCKS_WALK, WALL, Grid


def divided(left, width=0.1):
    """A room with a thin wall down most of column 5."""
    return Grid.from_rects((11, 7), [(left, 0, width, 5.3)])


@pytest.mark.parametrize(("wall", "x", "side"), [(5.1, 5.3, 6), (5.1, 5.05, 4), (5.8, 5.7, 4), (5.45, 5.6, 6)])
def test_a_body_counts_as_being_on_its_own_side_of_a_thin_wall(wall, x, side):
    grid, at = divided(wall), (x, 1.5)
    assert int(space.open_point(grid, at, BLOCKS_WALK)[0]) == side
    assert space.path_cells(grid, at, (side + 0.5, 0.5)) == [(side + 0.5, 1.5), (side + 0.5, 0.5)]
    assert space.nearest_floor(grid, at) == (side + 0.5, 1.5)
    near, far = space.walk_distances(grid, at, np.array([side + 0.5, 10.5 - side]), np.array([1.5, 1.5]))
    assert (near, far) == (0, 12)
    near, far = space.sound_distances(grid, at, np.array([side + 0.5, 10.5 - side]), np.array([1.5, 1.5]), 5)
    assert near < 1 and far == math.inf


def test_a_walk_starts_and_ends_in_partly_blocked_cells_and_never_crosses_the_wall():
    grid, at, goal = divided(5.45), (5.2, 0.5), (5.8, 0.5)
    lowest = 0
    for _ in range(200):
        waypoint = space.next_waypoint(grid, at, goal, 0.2)
        at = space.geometry.along(at, space.direction(at, waypoint), min(0.1, space.distance(at, waypoint)))
        lowest = max(lowest, at[1])
        assert not (5.45 <= at[0] <= 5.55 and at[1] <= 5.3)
    assert at == pytest.approx(goal)
    assert lowest > 5.3


def test_stepping_leaves_a_partly_blocked_cell_and_stops_beside_another():
    grid, at = divided(5.45), (5.2, 1.1)
    for _ in range(200):
        at = space.step_toward(grid, at, (5.8, 0.5), 0.1, 0.3)
    assert at == pytest.approx((6.3, 0.5))


def test_without_rectangles_only_the_edge_of_a_blocked_cell_counts():
    grid = Grid.from_text(["..#..", "..#..", "....."])
    assert space.path_cells(grid, (2.2, 0.5), (0.5, 0.5)) == [(1.5, 0.5), (0.5, 0.5)]
    assert space.path_cells(grid, (4.5, 0.5), (2.8, 0.5)) == [(3.5, 0.5)]
    assert space.path_cells(grid, (0.5, 0.5), (2.5, 0.5)) is None


def test_a_cell_that_is_set_forgets_its_rectangles_and_a_copy_does_not():
    grid = divided(5.1)
    twin = grid.copy()
    grid.set(5, 1, WALL)
    assert [int(space.open_point(each, (5.3, 1.5), BLOCKS_WALK)[0]) for each in (grid, twin)] == [5, 6]

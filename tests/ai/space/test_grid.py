import math

import pytest

from game.ai import space
from game.ai.space import BLOCKS_WALK, WALL, Grid


def test_a_changed_cell_changes_paths_and_leaves_a_copy_alone():
    grid = Grid.from_text(["...", "...", "..."])
    twin = grid.copy()
    assert space.path_cells(grid, (0.5, 0.5), (2.5, 0.5)) == [(1.5, 0.5), (2.5, 0.5)]
    grid.set(1, 0, space.WALL)
    assert len(space.path_cells(grid, (0.5, 0.5), (2.5, 0.5))) == 4
    assert (grid.version, twin.version) == (1, 0)
    assert len(space.path_cells(twin, (0.5, 0.5), (2.5, 0.5))) == 2


def test_rectangles_block_the_cells_that_they_overlap_and_not_those_that_they_touch():
    rects = [(32, 0, 32, 32), (70, 40, 30, 4), (-50, 60, 60, 500)]
    grid = Grid.from_rects((150, 64), rects, cell=32, flags=[WALL, WALL, BLOCKS_WALK])
    assert grid.flags.tolist() == Grid.from_text([".#...", "~.##."]).flags.tolist()


@pytest.mark.parametrize(("size", "rect"), [((0, 5), (0, 0, 1, 1)), ((5, 5), (3, 3, -1, 1)), ((5, 5), (math.nan,) * 4)])
def test_impossible_rectangles_are_refused(size, rect):
    with pytest.raises(ValueError, match="not"):
        Grid.from_rects(size, [rect])

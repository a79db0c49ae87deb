"""Cover, corners and doorways, worked out from the map and again whenever it changes."""

import numpy as np
from numpy.typing import NDArray

from ...space import BLOCKS_SIGHT, BLOCKS_WALK, DOOR, LOW, Bools, Grid, Point

BAKED_TAGS = ("cover", "corner", "doorway")


def baked_cells(grid: Grid, tag: str) -> Bools:
    """Which cells have one of BAKED_TAGS, looked up by `grid.index`."""
    return grid.cached(BLOCKS_WALK | BLOCKS_SIGHT | LOW | DOOR, "baked", lambda: _bake(grid))[tag]


def baked_points(grid: Grid, tag: str) -> list[Point]:
    """The centres of the cells that have one of BAKED_TAGS.

    >>> baked_points(Grid.from_text(["..#..", ".....", "..#.."]), "doorway")
    [(2.5, 1.5)]
    """
    rows, columns = np.divmod(np.flatnonzero(baked_cells(grid, tag)), grid.stride)
    return list(zip((columns - 0.5).tolist(), (rows - 0.5).tolist(), strict=True))


def _bake(grid: Grid) -> dict[str, Bools]:
    flags = np.pad(grid.flags, 2, constant_values=BLOCKS_WALK)  # The map's edge hides nobody.
    floor = (flags & BLOCKS_WALK) == 0
    tall = (flags & BLOCKS_SIGHT) != 0
    shelter = (flags & (BLOCKS_SIGHT | LOW)) != 0

    def beside(cells: NDArray[np.bool_], x: int, y: int) -> Bools:
        return cells[2 + y : 2 + y + grid.height, 2 + x : 2 + x + grid.width]

    cover, corner = np.zeros((2, grid.height, grid.width), np.bool_)
    doorway = (grid.flags & DOOR) != 0
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        # Cover is low, or is the end of a wall: the middle of a room's wall hides nobody from those in the room.
        wall_ends = ~beside(tall, x + y, y + x) | ~beside(tall, x - y, y - x)
        cover |= beside(shelter, x, y) & (~beside(tall, x, y) | wall_ends)
        corner |= beside(tall, x - y, y + x) & beside(floor, x, y) & beside(floor, -y, x)
        for width, left in ((1, 1), (2, 1), (2, 2)):  # A gap of one or two cells, at whose end the space widens.
            right = left - width - 1
            jambs = beside(tall, left * y, left * x) & beside(tall, right * y, right * x)
            widens = beside(floor, x + left * y, y + left * x) | beside(floor, x + right * y, y + right * x)
            for across in range(right + 1, left):
                jambs = jambs & beside(floor, across * y, across * x)
            doorway |= jambs & widens & beside(floor, x, y) & beside(floor, -x, -y)
    found = {"cover": cover, "corner": corner, "doorway": doorway}
    return {tag: np.pad(cells & beside(floor, 0, 0), 1).ravel() for tag, cells in found.items()}

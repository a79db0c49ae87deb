"""Connected components: which floor is joined to which. Asking first saves a search that could only fail."""

import math

import numpy as np
from numpy.typing import NDArray

from .geometry import Bools, Floats, Point
from .grid import BLOCKS_WALK, Grid
from .standing import open_point


def regions(grid: Grid) -> NDArray[np.int32]:
    """A label for each cell, looked up by `grid.index`: 0 where feet cannot go, and equal where a walk joins two."""
    return grid.cached(BLOCKS_WALK, "regions", lambda: _label(grid))


def region_at(grid: Grid, at: Point) -> int:
    """The label of the region that someone at `at` is in, even in a partly blocked cell; 0 inside a wall."""
    labels = regions(grid)
    label: int = labels.item(grid.index(*at)) or labels.item(grid.index(*open_point(grid, at, BLOCKS_WALK)))
    return label


def reachable(grid: Grid, start: Point, x: Floats, y: Floats) -> Bools:
    """Whether there is a walk from start to each point's cell. `x` and `y` broadcast together."""
    home = region_at(grid, start)
    found: Bools = (regions(grid)[grid.indices(x, y)] == home) & (home != 0)
    return found


def nearest_floor(grid: Grid, at: Point, joined_to: Point | None = None) -> Point | None:
    """`at` itself if feet can be there, else the nearest such cell's centre; with `joined_to`, only its region's."""
    labels = regions(grid)
    wanted = 0 if joined_to is None else region_at(grid, joined_to)
    here = labels[grid.index(*at)]
    if here and wanted in (0, here):
        return at
    if grid.solids and (beside := region_at(grid, at)) and wanted in (0, beside):
        # The nearest centre may be on the far side of a thin wall.
        own_side = open_point(grid, at, BLOCKS_WALK)
        return math.floor(own_side[0]) + 0.5, math.floor(own_side[1]) + 0.5
    cells = labels.reshape(-1, grid.stride)[1:-1, 1:-1]
    column, row = min(max(math.floor(at[0]), 0), grid.width), min(max(math.floor(at[1]), 0), grid.height)
    for reach in (4, 24, grid.width + grid.height):
        left, top = max(column - reach, 0), max(row - reach, 0)
        window = cells[top : row + reach + 1, left : column + reach + 1]
        rows, columns = np.nonzero(window == wanted if wanted else window)
        if len(rows):
            x, y = columns + (left + 0.5), rows + (top + 0.5)
            best = np.argmin((x - at[0]) * (x - at[0]) + (y - at[1]) * (y - at[1]))
            return float(x[best]), float(y[best])
    return None


def _label(grid: Grid) -> NDArray[np.int32]:
    """Number each unbroken run of floor in a row, then join the runs that touch."""
    stride = grid.stride
    free = (grid.flat & BLOCKS_WALK) == 0
    starts = free.copy()
    starts[1:] &= ~free[:-1]
    runs = np.cumsum(starts, dtype=np.int32) * free
    # Two runs of floor in neighbouring rows first touch where one of them starts.
    touching = np.flatnonzero(free[:-stride] & free[stride:] & (starts[:-stride] | starts[stride:]))
    labels: NDArray[np.int32] = _union_find(int(runs.max()) + 1, runs[touching], runs[touching + stride])[runs]
    return labels


def _union_find(count: int, first: NDArray[np.int32], second: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each of `count` items, the lowest that a chain of pairs joins it to. All pairs are worked on at once."""
    roots = np.arange(count, dtype=np.int32)
    while len(first):
        # Union: hang the higher root of each pair under the lower.
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        # Find, with path compression: point at grandparents until everything points at a root.
        while not np.array_equal(grandparents := roots[roots], roots):
            roots = grandparents
        apart = roots[first] != roots[second]
        first, second = roots[first[apart]], roots[second[apart]]
    return roots

"""Which floor is joined to which."""

import math

import numpy as np
from numpy.typing import NDArray

from .geometry import Bools, Floats, Point
from .grid import BLOCKS_WALK, Grid


def regions(grid: Grid) -> NDArray[np.int32]:
    """A label for each cell, looked up by `grid.index`: 0 where feet cannot go, and equal where a walk joins two."""
    return grid.cached(BLOCKS_WALK, "regions", lambda: _label(grid))


def reachable(grid: Grid, start: Point, x: Floats, y: Floats) -> Bools:
    labels = regions(grid)
    home = labels[grid.index(*start)]
    found: Bools = (labels[grid.indices(x, y)] == home) & (home != 0)
    return found


def nearest_floor(grid: Grid, at: Point, joined_to: Point | None = None) -> Point | None:
    """`at` itself if feet can be there, else the nearest such cell's centre; with `joined_to`, only its region's."""
    labels = regions(grid)
    wanted = 0 if joined_to is None else labels[grid.index(*joined_to)]
    here = labels[grid.index(*at)]
    if here and wanted in (0, here):
        return at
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
    free = (grid.flat & BLOCKS_WALK) == 0
    starts = free.copy()
    starts[1:] &= ~free[:-1]
    runs = np.cumsum(starts, dtype=np.int32) * free
    # Two runs of floor in neighbouring rows first touch where one of them starts.
    touching = np.flatnonzero(
        free[: -grid.stride] & free[grid.stride :] & (starts[: -grid.stride] | starts[grid.stride :])
    )
    parents = list(range(int(runs.max()) + 1))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for upper, lower in zip(runs[touching].tolist(), runs[touching + grid.stride].tolist(), strict=True):
        first, second = root(upper), root(lower)
        parents[max(first, second)] = min(first, second)
    labels: NDArray[np.int32] = np.array([root(run) for run in range(len(parents))], np.int32)[runs]
    return labels

"""Breaking through: a crate may lengthen an enemy's way, but never shuts it out."""

from typing import NamedTuple

import numpy as np

from game.ai.space import BLOCKS_WALK, LOW, WALL, Grid, Point, path_cells, region_at
from game.records.terrain import CRATE


class Breach(NamedTuple):
    crate: Point
    stand: Point  # Beside it, on the near side.


def may_shut_out(grid: Grid) -> bool:
    """Whether there is a crate on the map. Without one, nobody need look for a breach."""
    return grid.cached(WALL | LOW, "has crates", lambda: bool((grid.flags & (WALL | LOW) == CRATE).any()))


def find_breach(grid: Grid, start: Point, goal: Point) -> Breach | None:
    """The next crate to break, if there is no way to the goal but through crates."""
    home, there = region_at(grid, start), region_at(grid, goal)
    if home == there or not there:
        return None
    cleared = grid.cached(WALL | LOW, "without crates", lambda: _without_crates(grid))
    path = cleared and path_cells(cleared, start, goal)
    if not path:
        return None
    # The path may cross crates that can be walked round. The one that matters is where it leaves home for good.
    path.insert(0, (start[0] // 1 + 0.5, start[1] // 1 + 0.5))
    last = max((index for index, cell in enumerate(path) if region_at(grid, cell) == home), default=0)
    stand, onward = path[last], path[last + 1]
    # A diagonal step also needs the two cells beside it.
    cells = (onward[0], stand[1]), (stand[0], onward[1]), onward
    return next((Breach(cell, stand) for cell in cells if grid.has(*cell, BLOCKS_WALK)), None)


def _without_crates(grid: Grid) -> Grid | None:
    crates = grid.flags & (WALL | LOW) == CRATE
    return Grid(np.where(crates, 0, grid.flags)) if crates.any() else None

"""Ground that is worse to cross than plain floor, such as water. An agent goes round it when that costs less.

Dijkstra maps here have no weights, so it compares two ways: the shortest, and the shortest that keeps off such ground.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..space import BLOCKS_WALK, Floats, Grid, Point, can_walk, distance, next_waypoint, path_cells, walk_distances

_FURTHEST = 24.0  # Tiles. With its goal further off than this, an agent saves the work.


@dataclass(frozen=True, slots=True)
class Ground:
    flag: int  # The bit that marks it in the grid.
    pace: float = 1.0  # The share of its speed that an agent keeps on it.
    calm_toll: float = 0.0  # Tiles that one who is not fighting will walk to avoid each cell of it.

    def toll(self, is_fighting: bool) -> float:
        """What a cell of it costs beyond its length, in tiles."""
        return 1 / self.pace - 1 + (0.0 if is_fighting else self.calm_toll)


def pace_at(grid: Grid, grounds: Sequence[Ground], at: Point) -> float:
    """The share of its speed that an agent keeps there."""
    pace = 1.0
    for ground in grounds:
        if ground.pace != 1 and grid.has(*at, ground.flag):
            pace = ground.pace
    return pace


def paces(grid: Grid, grounds: Sequence[Ground], x: Floats, y: Floats) -> Floats | float:
    """`pace_at` for arrays."""
    pace: Floats | float = 1.0
    for ground in grounds:
        if ground.pace != 1:
            pace = np.where(grid.has_many(x, y, ground.flag), ground.pace, pace)
    return pace


def waypoint_round_ground(
    grid: Grid, grounds: Sequence[Ground], is_fighting: bool, start: Point, goal: Point, radius: float
) -> Point | None:
    """The next place on a way that keeps off bad ground, or None if the shortest way is as good."""
    tolls = {ground.flag: toll for ground in grounds if (toll := ground.toll(is_fighting)) > 0}
    shunned = sum(tolls)
    if not shunned or grid.has(*start, shunned) or grid.has(*goal, shunned) or distance(start, goal) > _FURTHEST:
        return None
    plain = grid.cached(BLOCKS_WALK | shunned, ("without ground", shunned), lambda: _without(grid, shunned))
    if can_walk(plain, start, goal, radius):
        return None
    x, y = np.array([start]).T
    shortest = walk_distances(grid, goal, x, y, 2 * _FURTHEST).item()
    if not np.isfinite(shortest):
        return None
    toll = 0.0
    for cell in path_cells(grid, start, goal) or ():
        toll += max((price for flag, price in tolls.items() if grid.has(*cell, flag)), default=0.0)
    # With no toll, the way round is the shortest way itself, but its corners must not be cut through the ground.
    if np.isfinite(walk_distances(plain, goal, x, y, shortest + toll).item()):
        return next_waypoint(plain, start, goal, radius)
    return None


def _without(grid: Grid, shunned: int) -> Grid:
    return Grid(grid.flags | (grid.flags & shunned != 0) * np.uint8(BLOCKS_WALK))

"""Ways that keep to the dark."""

import numpy as np

from game.ai.space import BLOCKS_SIGHT, BLOCKS_WALK, Grid, distance, nearest_floor, next_waypoint, regions
from game.records.units import Point
from game.sim.world import Floor

LIT = 0.5
_STRAY = 2.0  # Tiles from the dark within which one who stands in the light steps back into it.


def dark_waypoint(floor: Floor, start: Point, goal: Point, radius: float) -> Point | None:
    """The next place on a way that crosses no lit cell, or None if there is no such way."""
    key = "dark", floor.lamps, floor.level.light
    dark = floor.grid.cached(BLOCKS_WALK | BLOCKS_SIGHT, key, lambda: _dark_grid(floor))
    labels = regions(dark)
    if not labels[dark.index(*goal)]:
        return None
    if labels[dark.index(*start)]:
        return next_waypoint(dark, start, goal, radius)
    edge = nearest_floor(dark, start, joined_to=goal)
    near = edge and distance(start, edge) < _STRAY and next_waypoint(floor.grid, start, edge, radius) == edge
    return edge if near else None


def _dark_grid(floor: Floor) -> Grid:
    """The floor as if light stopped feet."""
    grid = floor.grid
    lit = (floor.light() >= LIT).reshape(-1, grid.stride)[1:-1, 1:-1]
    return Grid(grid.flags | lit * np.uint8(BLOCKS_WALK))

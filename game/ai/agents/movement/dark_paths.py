"""Paths that keep to the dark: ordinary path finding, on a copy of the grid in which light is a wall."""

import numpy as np

from ...space import BLOCKS_SIGHT, BLOCKS_WALK, Grid, Point, can_walk, distance, nearest_floor, next_waypoint, regions
from ...space.paths import SHORT_WAY
from ..host import Host

LIT = 0.5  # The least light that counts as lit.
_STRAY = 2.0  # Tiles from the dark within which one who stands in the light steps back into it.


def dark_waypoint(host: Host, start: Point, goal: Point, radius: float) -> Point | None:
    """The next place on a way that crosses no lit cell, or None if there is no such way that is short."""
    grid = host.agents.grid
    dark = grid.cached(BLOCKS_WALK | BLOCKS_SIGHT, ("dark", host.light_key()), lambda: _dark_grid(host))
    labels = regions(dark)
    if not labels[dark.index(*goal)]:
        return None
    if labels[dark.index(*start)]:
        return next_waypoint(dark, start, goal, radius, SHORT_WAY)
    edge = nearest_floor(dark, start, joined_to=goal)
    near = edge and distance(start, edge) < _STRAY and can_walk(grid, start, edge, radius)
    return edge if near else None


def _dark_grid(host: Host) -> Grid:
    grid = host.agents.grid
    lit = (host.light() >= LIT).reshape(-1, grid.stride)[1:-1, 1:-1]
    return Grid(grid.flags | lit * np.uint8(BLOCKS_WALK))

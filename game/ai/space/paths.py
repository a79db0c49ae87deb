"""Walking distances and routes. One field from a goal serves everyone who is heading there."""

import math

import numpy as np

from .dijkstra import UNREACHED, DijkstraMap, dijkstra_map
from .geometry import Floats, Point, distance, length
from .grid import BLOCKS_WALK, Grid
from .raycast import can_walk
from .regions import reachable, regions

_LOOK_AHEAD = (8, 4, 2)  # Cells along the path at which a straight walk is tried, furthest first.
_DETOUR = 1.15  # A first guess at path length over straight distance; the flood doubles until it gets there.


def walk_distances(grid: Grid, start: Point, x: Floats, y: Floats, limit: float = math.inf) -> Floats:
    """Tiles of walking from start's cell to each point's cell; infinite if there is no way within `limit`."""
    wanted = reachable(grid, start, x, y)
    if not wanted.any():
        return np.full(wanted.shape, np.inf)
    reach = float(length(x - start[0], y - start[1])[wanted].max()) * _DETOUR + 2
    while True:
        field = dijkstra_map(grid, start, min(reach, limit + 1), BLOCKS_WALK)
        found = field.distances(x, y)
        if field.reach >= limit or np.isfinite(found[wanted]).all():
            return np.where(found <= limit, found, np.inf)
        reach = field.reach * 2


def path_cells(grid: Grid, start: Point, goal: Point) -> list[Point] | None:
    """The centres of the cells after start's on a shortest path, or None if there is none."""
    field = _field_joining(grid, start, goal)
    return None if field is None else [field.centre(cell) for cell in field.descend(field.index(start), UNREACHED)]


def next_waypoint(grid: Grid, start: Point, goal: Point, radius: float) -> Point | None:
    """A place well along the way to the goal that a body can walk straight to, or None if there is no way."""
    if can_walk(grid, start, goal, radius):
        return goal
    return waypoint_around(grid, start, goal, radius)


def waypoint_around(grid: Grid, start: Point, goal: Point, radius: float) -> Point | None:
    """`next_waypoint` for a caller who knows that the straight way is blocked."""
    field = _field_joining(grid, start, goal)
    if field is None:
        return None
    path = field.descend(field.index(start), _LOOK_AHEAD[0])
    for ahead in _LOOK_AHEAD:
        if ahead <= len(path) and can_walk(grid, start, waypoint := field.centre(path[ahead - 1]), radius):
            return waypoint
    return field.centre(path[0]) if path else goal


def _field_joining(grid: Grid, start: Point, goal: Point) -> DijkstraMap | None:
    labels = regions(grid)
    home = labels[grid.index(*start)]
    if not home or home != labels[grid.index(*goal)]:
        return None
    reach = distance(start, goal) * _DETOUR + 2
    while True:
        field = dijkstra_map(grid, goal, reach, BLOCKS_WALK)
        if field.costs[field.index(start)] != UNREACHED:
            return field
        reach = field.reach * 2

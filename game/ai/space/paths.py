"""Walking distances and routes. One Dijkstra map from a goal serves everyone who is heading there.

Without a `limit`, these search for as long as it takes. `search.py` spreads a search over several steps.
"""

import math
from collections.abc import Sequence

import numpy as np

from .dijkstra import SHORTEST_FLOOD, UNREACHED, DijkstraMap, dijkstra_map, distances_on_each, flooded_map
from .geometry import Floats, Point, any_true, distance, length
from .grid import BLOCKS_WALK, Grid
from .raycast import can_walk
from .regions import reachable, region_at, regions
from .standing import open_point

SHORT_WAY = 56.0  # Tiles. A way that is no longer is found in about a millisecond, on a map of any size.

_FEW = 4  # For up to this many points, a plain loop is quicker than numpy.
_LOOK_AHEAD = (8, 4, 2)  # Cells along the path at which a straight walk is tried, furthest first.
_LEAST_DETOUR = 0.98  # A diagonal step costs a little less than its length.
_DETOUR = 1.15  # A first guess at path length over straight distance; the flood doubles until it gets there.


def walk_distance(grid: Grid, start: Point, end: Point, limit: float = math.inf) -> float:
    """`walk_distances` for one point. The map is start's, so put there the end that many calls have in common."""
    start = open_point(grid, start, BLOCKS_WALK)
    labels = regions(grid)
    home = labels.item(grid.index(*start))
    field = _grown_to(grid, start, end, limit) if home and home == labels.item(grid.index(*end)) else None
    return field.distance(end) if field else math.inf


def walk_distances(grid: Grid, start: Point, x: Floats, y: Floats, limit: float = math.inf) -> Floats:
    """Tiles of walking from start's cell to each point's cell; infinite if there is no way within `limit`.

    `x` and `y` have one shape, which the result has too.
    """
    if x.size <= _FEW:
        ends = zip(x.ravel().tolist(), y.ravel().tolist(), strict=True)
        return np.array([walk_distance(grid, start, end, limit) for end in ends]).reshape(x.shape)
    start = open_point(grid, start, BLOCKS_WALK)
    if not region_at(grid, start):
        return np.full(np.broadcast(x, y).shape, np.inf)
    # Working out how far to flood costs more than looking, so a map that is at hand is tried first.
    field = _first_map(grid, start, limit)
    found = field.distances(x, y) if field else np.full(np.broadcast(x, y).shape, np.inf)
    reached = field.reach if field else -1
    while reached < limit and any_true(missing := np.isinf(found)):
        missing &= reachable(grid, start, x, y)
        if not any_true(missing):
            break
        reach = float(length(x - start[0], y - start[1])[missing].max()) * _DETOUR + 2
        field = dijkstra_map(grid, start, min(reach if reach > reached else reached * 2, limit), BLOCKS_WALK)
        found = field.distances(x, y)
        reached = field.reach
    np.putmask(found, found > limit, np.inf)
    return found


def _first_map(grid: Grid, start: Point, limit: float) -> DijkstraMap | None:
    if limit <= SHORTEST_FLOOD:
        return dijkstra_map(grid, start, limit, BLOCKS_WALK)
    return flooded_map(grid, start, BLOCKS_WALK)


def walk_distances_each(grid: Grid, starts: Sequence[Point], x: Floats, y: Floats, limit: float) -> Floats:
    """`walk_distances` from each start to its own row of points, or to the one row. The result is (starts, points)."""
    starts = [open_point(grid, start, BLOCKS_WALK) for start in starts]
    labels = regions(grid)
    if limit <= SHORTEST_FLOOD and all(labels.item(grid.index(*start)) for start in starts):
        found = distances_on_each([dijkstra_map(grid, start, limit, BLOCKS_WALK) for start in starts], x, y)
        return np.where(found <= limit, found, np.inf)
    start_x, start_y = np.array(starts).T[:, :, None]
    homes = labels[grid.indices(start_x, start_y)]
    straight = length(x - start_x, y - start_y)
    # A walk between two cells is never much shorter than the line between two points in them.
    wanted = (labels[grid.indices(x, y)] == homes) & (homes != 0) & (straight * _LEAST_DETOUR <= limit + 2)
    reaches = np.minimum((straight * wanted).max(axis=1, initial=0.0) * _DETOUR + 2, limit)
    x, y = np.broadcast_to(x, wanted.shape), np.broadcast_to(y, wanted.shape)
    found = np.full(wanted.shape, np.inf)
    rows = wanted.any(axis=1).nonzero()[0]
    while len(rows):
        fields = [dijkstra_map(grid, starts[row], reaches.item(row), BLOCKS_WALK) for row in rows.tolist()]
        found[rows] = distances_on_each(fields, x[rows], y[rows])
        reached = np.array([field.reach for field in fields])
        reaches[rows] = np.minimum(reached * 2, limit)
        rows = rows[(reached < limit) & (np.isinf(found[rows]) & wanted[rows]).any(axis=1)]
    return np.where(found <= limit, found, np.inf)


def path_cells(grid: Grid, start: Point, goal: Point) -> list[Point] | None:
    """The centres of the cells after start's on a shortest path, or None if there is none."""
    field = _field_joining(grid, start, goal)
    if field is None:
        return None
    first = field.index(open_point(grid, start, BLOCKS_WALK))
    way_out = [first] if grid.has(*start, BLOCKS_WALK) else []
    return [field.centre(cell) for cell in way_out + field.descend(first, UNREACHED)]


def next_waypoint(grid: Grid, start: Point, goal: Point, radius: float, limit: float = math.inf) -> Point | None:
    """A place well along the way to the goal that a body of `radius` tiles can walk straight to.

    None if there is no way, or if every way round walls is longer than `limit` tiles.
    """
    if can_walk(grid, start, goal, radius):
        return goal
    return waypoint_around(grid, start, goal, radius, limit)


def waypoint_around(grid: Grid, start: Point, goal: Point, radius: float, limit: float = math.inf) -> Point | None:
    """`next_waypoint` for a caller who knows that the straight way is blocked."""
    field = _field_joining(grid, start, goal, limit)
    return None if field is None else waypoint_down(grid, field, start, goal, radius)


def waypoint_down(grid: Grid, field: DijkstraMap, start: Point, goal: Point, radius: float) -> Point:
    """Path smoothing: skip as many cells as a straight walk allows. The goal's map has to reach start."""
    in_the_open = open_point(grid, start, BLOCKS_WALK)
    first = field.index(in_the_open)
    path = field.descend(first, _LOOK_AHEAD[0])
    if path and in_the_open != start:
        return field.centre(first)  # Out into the open first.
    for ahead in _LOOK_AHEAD:
        if ahead <= len(path) and can_walk(grid, start, waypoint := field.centre(path[ahead - 1]), radius):
            return waypoint
    return field.centre(path[0]) if path else goal


def _field_joining(grid: Grid, start: Point, goal: Point, limit: float = math.inf) -> DijkstraMap | None:
    labels = regions(grid)
    home, there = labels[grid.index(*start)], labels[grid.index(*goal)]
    if not (home and there):
        start, goal = open_point(grid, start, BLOCKS_WALK), open_point(grid, goal, BLOCKS_WALK)
        home, there = labels[grid.index(*start)], labels[grid.index(*goal)]
    return _grown_to(grid, goal, start, limit) if home and home == there else None


def _grown_to(grid: Grid, goal: Point, start: Point, limit: float) -> DijkstraMap | None:
    """The goal's map, far enough to cover a start in its region. None if that is a longer walk than `limit`."""
    if distance(start, goal) * _LEAST_DETOUR > limit + 2:
        return None
    reach = distance(start, goal) * _DETOUR + 2
    while True:
        field = dijkstra_map(grid, goal, min(reach, limit), BLOCKS_WALK)
        way = field.distance(start)
        if way < math.inf or field.reach >= limit:
            return field if way <= limit and way < math.inf else None
        reach = field.reach * 2

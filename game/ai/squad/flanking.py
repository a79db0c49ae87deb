"""Finding a second way in.

1. Take the main way: the shortest path from the squad to its target.
2. Look for a choke point on it, near the target. Without one there is nothing to go round.
3. Close the choke point, and flood a Dijkstra map from the target. If that still reaches the squad, there is a way.
4. Take the way that costs least when cells in the target's view, or on the main way, cost more.
5. Cut it short at the last place where the flankers are still hidden, so that they can wait there for the signal.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..space import BLOCKS_WALK, Grid, Point, distance, line_clear, path_cells, unit_vector
from ..space.dijkstra import DijkstraMap
from ..space.geometry import direction, dot
from ..space.standing import open_point
from ..space.tactical import cheapest_path, corners, gap_across

_LEAST_LOOP = 8.0  # Tiles. A shorter way round a choke point is only a step round a pillar.
_MOST_THROUGH = 0.3  # With this share of the squad past the choke point, it is on both sides already.
_VIEW_TILES = 12.0
_VIEW_COS = unit_vector(60)[0]
_IN_VIEW_COST = 3.0  # Extra tiles for each cell.
_MAIN_WAY_COST = 2.0
_NEAREST_WAIT = 3.0  # Tiles from the target.
_FURTHEST_WAIT = 8.0


class Flank(NamedTuple):
    choke: Point
    mouth: Point  # On the squad's side of it.
    route: tuple[Point, ...]  # It ends where the flankers wait.
    tiles: float  # Of the whole way.


class FlankLimits(NamedTuple):
    """In tiles."""

    widest: int  # The widest gap that is a choke point.
    reach: float  # How far from the target the choke point may be.
    longest: int  # The longest way round.


def find_flank(grid: Grid, members: Sequence[Point], target: Point, facing: Point, limits: FlankLimits) -> Flank | None:
    """`facing` is the way that the target is believed to look, or (0, 0)."""
    target = open_point(grid, target, BLOCKS_WALK)
    if not grid.index(*target) or grid.has(*target, BLOCKS_WALK):
        return None
    x, y = np.array(members).T
    direct = DijkstraMap(grid, target, limits.longest, BLOCKS_WALK)
    walks = direct.distances(x, y)
    middle = int(np.argsort(walks, kind="stable")[len(members) // 2])
    if not np.isfinite(walks[middle]):
        return None
    start = members[middle]
    main_way = [_centre(start), *(path_cells(grid, start, target) or ())]

    choke = _choke_point(grid, main_way, limits)
    if choke is None:
        return None
    closed, mouth = choke
    around = DijkstraMap(_with_walls(grid, closed), target, limits.longest, BLOCKS_WALK)
    detours = around.distances(x, y) - np.where(np.isfinite(walks), walks, 0.0)
    if np.count_nonzero(detours == 0) >= _MOST_THROUGH * len(members):
        return None
    if not _LEAST_LOOP <= around.distance(mouth) - direct.distance(mouth) < np.inf:
        return None

    on_main_way = set(main_way)

    def extra_cost(cell: Point) -> float:
        return _IN_VIEW_COST * _in_view(grid, target, facing, cell) + _MAIN_WAY_COST * (cell in on_main_way)

    way = cheapest_path(around, start if np.isfinite(around.distance(start)) else mouth, extra_cost)
    route = corners(way[: _waiting_place(grid, way, target, direct, around) + 1])
    return Flank(closed[0], mouth, route, around.distance(way[0]))


def _choke_point(grid: Grid, way: list[Point], limits: FlankLimits) -> tuple[list[Point], Point] | None:
    """The cells to close, and the squad's end of the narrow stretch. `way` runs from the squad to the target."""
    target = way[-1]
    for index in range(len(way) - 1, 0, -1):
        if distance(way[index], target) > limits.reach:
            return None
        gap = gap_across(grid, way[index], limits.widest)
        closed = _in_front_of(grid, gap, way[index], way[index - 1]) if target in gap else gap
        if closed:
            open_cells = [cell for cell in way[index::-1] if cell not in gap + closed]
            wide_cells = (cell for cell in open_cells if not gap_across(grid, cell, limits.widest))
            return (closed, next(wide_cells, open_cells[-1])) if open_cells else None
    return None


def _in_front_of(grid: Grid, gap: list[Point], cell: Point, before: Point) -> list[Point]:
    """For a target that stands in the gap itself: the cells beside the gap, on the side that the way comes from."""
    is_row = gap[0][1] == gap[-1][1] and grid.has(gap[0][0] - 1, cell[1], BLOCKS_WALK)
    step_x, step_y = (0.0, before[1] - cell[1]) if is_row else (before[0] - cell[0], 0.0)
    return [(x + step_x, y + step_y) for x, y in gap] if step_x or step_y else []


def _waiting_place(grid: Grid, way: list[Point], target: Point, direct: DijkstraMap, around: DijkstraMap) -> int:
    """An index into `way`. From there on the shortest path is the flank, so nobody turns back when they strike."""
    committed = [index for index, cell in enumerate(way) if around.distance(cell) == direct.distance(cell)]
    clear = [index for index in committed if distance(way[index], target) >= _NEAREST_WAIT] or committed[:1]
    hidden = [
        index
        for index in clear
        if around.distance(way[index]) <= _FURTHEST_WAIT and not line_clear(grid, way[index], target)
    ]
    return (hidden or clear)[-1]


def _in_view(grid: Grid, target: Point, facing: Point, cell: Point) -> bool:
    ahead = facing == (0.0, 0.0) or dot(facing, direction(target, cell)) >= _VIEW_COS
    return ahead and distance(target, cell) < _VIEW_TILES and line_clear(grid, target, cell)


def _with_walls(grid: Grid, cells: Sequence[Point]) -> Grid:
    flags = grid.flags.copy()
    for x, y in cells:
        if grid.index(x, y):
            flags[int(y), int(x)] |= BLOCKS_WALK
    return Grid(flags)


def _centre(at: Point) -> Point:
    return at[0] // 1 + 0.5, at[1] // 1 + 0.5

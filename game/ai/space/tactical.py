"""Reading the map for tactics: choke points, and A* in which some cells cost more, such as those in an enemy's view."""

import heapq
import math
from collections.abc import Callable, Sequence

from .dijkstra import DijkstraMap
from .geometry import Point, distance
from .grid import BLOCKS_WALK, Grid
from .moves import MOVES, STRAIGHT, UNREACHED

_MOST_CELLS = 600  # Looked at in one search. After that the rest of the way is the shortest one.
_LEG = 2.5  # Tiles. Corners nearer together than this are merged.


def gap_across(grid: Grid, cell: Point, widest: int) -> list[Point]:
    """The row or column of floor through a cell, if walls close it in to `widest` cells or fewer."""
    gaps = []
    for step_x, step_y in ((1, 0), (0, 1)):
        run = [cell]
        for side in (-1, 1):
            x, y = cell
            while len(run) <= widest and not grid.has(x := x + side * step_x, y := y + side * step_y, BLOCKS_WALK):
                run.append((x, y))
        gaps.append(sorted(run))
    narrowest = min(gaps, key=len)
    return narrowest if len(narrowest) <= widest else []


def is_in_gap(grid: Grid, at: Point, widest: int) -> bool:
    """Whether there is a `gap_across`. A whole pack asks this of one place, so the answer is kept for its cell."""
    known: dict[tuple[int, int, int], bool] = grid.cached(BLOCKS_WALK, "in gap", dict)
    key = column, row, _ = math.floor(at[0]), math.floor(at[1]), widest
    if key not in known:
        known[key] = bool(gap_across(grid, (column + 0.5, row + 0.5), widest))
    return known[key]


def cheapest_path(to_goal: DijkstraMap, start: Point, extra_cost: Callable[[Point], float]) -> list[Point]:
    """Cell centres from start's to the map's source, which must reach it. `extra_cost` gives tiles for a centre.

    The map is the heuristic. It is exact but for the extra costs, so the search strays only where those are.
    """
    costs, width = to_goal.costs.data, to_goal.width
    first = to_goal.index(start)
    came_from: dict[int, int] = {}
    frontier = [(costs[first], costs[first], first, first)]  # The estimate, what is left, a cell and its parent.
    while True:
        estimate, left, cell, parent = heapq.heappop(frontier)
        if cell in came_from:
            continue
        came_from[cell] = parent
        if left == 0 or len(came_from) >= _MOST_CELLS:
            break
        spent = estimate - left + round(extra_cost(to_goal.centre(cell)) * STRAIGHT)
        for across, down, price in MOVES:
            onward = cell + across + down * width
            # A diagonal step cuts no corner.
            if UNREACHED not in (costs[onward], costs[cell + across], costs[cell + down * width]):
                heapq.heappush(frontier, (spent + price + costs[onward], costs[onward], onward, cell))

    cells = [cell]
    while cells[-1] != first:
        cells.append(came_from[cells[-1]])
    return [to_goal.centre(index) for index in cells[::-1] + to_goal.descend(cell, UNREACHED)]


def corners(path: Sequence[Point]) -> tuple[Point, ...]:
    """A path of neighbouring cells as a few waypoints: its ends, and where it turns."""
    kept = [path[0]]
    for before, cell, after in zip(path, path[1:], path[2:], strict=False):
        turns = (cell[0] - before[0], cell[1] - before[1]) != (after[0] - cell[0], after[1] - cell[1])
        if distance(kept[-1], cell) >= (_LEG if turns else 2 * _LEG):
            kept.append(cell)
    return (*kept, path[-1]) if len(path) > 1 else tuple(kept)

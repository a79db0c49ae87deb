"""Which cells are watched, and the route that crosses fewest of them."""

import heapq

import numpy as np

from game.ai.space import BLOCKS_WALK, Bools, Floats, Grid, Ints, lines_clear, unit_vector, walk_distances
from game.ai.space.geometry import directions
from game.records.terrain import LOUD, lamps_among, light_on
from game.records.units import Point
from game.runner.bots.survey import Foe, Survey

_DARK_SHARE = 0.4  # A guess at how much of its range an enemy keeps in the dark.
_SPARE_TILES, _SPARE_DEGREES = 0.7, 12
_TOUCH = 1.3
_STRAIGHT, _DIAGONAL, _LIT, _WATCHED = 5, 7, 6, 250  # Costs of a step.
_CRUNCH = 60  # The cost of a step on loud floor, which is heard even when sneaking.
_HORIZON = 1200  # Cells that one search may visit.


def light_of(survey: Survey) -> Floats:
    return light_on(survey.grid, lamps_among(survey.snapshot.props), survey.stage.ambient_light)


def watches(grid: Grid, light: Floats, foe: Foe, x: Floats, y: Floats) -> Bools:
    """Whether it would see or touch someone at each place, with a little to spare."""
    toward_x, toward_y, gaps = directions(x - foe.at[0], y - foe.at[1])
    ahead = toward_x * foe.facing[0] + toward_y * foe.facing[1]
    furthest = max((reach for reach, _ in foe.look.cones), default=0.0)
    lit_reach = furthest * (_DARK_SHARE + (1 - _DARK_SHARE) * light[grid.indices(x, y)])
    seen = gaps < _TOUCH
    for reach, fov in foe.look.cones:
        inside = ahead >= unit_vector(min(fov / 2 + _SPARE_DEGREES, 180))[0]
        seen |= inside & (gaps < np.minimum(lit_reach, reach) + _SPARE_TILES)
    seen[seen] = lines_clear(grid, foe.at[0], foe.at[1], x[seen], y[seen])
    return seen


def quiet_route(grid: Grid, light: Floats, foes: list[Foe], start: Point, left: Floats) -> list[Point]:
    """An A* search. `left` holds the walk from each cell to the goal, so a search cut short still heads there."""
    cells = np.flatnonzero(np.isfinite(left))
    x, y = _centres(grid, cells)
    tolls = (light * _LIT).astype(np.int64) + (grid.flat & LOUD != 0) * _CRUNCH
    for foe in foes:
        tolls[cells[watches(grid, light, foe, x, y)]] += _WATCHED
    guesses = (np.where(np.isfinite(left), left, 0) * (_STRAIGHT + _LIT // 3)).astype(np.int64)
    came_from, cell = _search(grid, grid.index(*start), tolls.tolist(), guesses.tolist())
    route = []
    while cell in came_from:
        route.append((cell % grid.stride - 0.5, cell // grid.stride - 0.5))
        cell = came_from[cell]
    return route[::-1]


def walks_to(grid: Grid, goal: Point) -> Floats:
    """Tiles of walking from every cell, by `grid.index`."""
    return walk_distances(grid, goal, *_centres(grid, np.arange(len(grid.cells))))


def _centres(grid: Grid, cells: Ints) -> tuple[Floats, Floats]:
    rows, columns = np.divmod(cells, grid.stride)
    return columns - 0.5, rows - 0.5


def _search(grid: Grid, start: int, tolls: list[int], guesses: list[int]) -> tuple[dict[int, int], int]:
    flags, down = grid.cells, grid.stride
    steps = [(step, 0, _STRAIGHT) for step in (-1, 1, -down, down)]
    steps += [(across, along, _DIAGONAL) for across in (-1, 1) for along in (-down, down)]
    costs, frontier, best = {start: 0}, [(0, 0, start)], start
    came_from: dict[int, int] = {}
    visited = 0
    while frontier and visited < _HORIZON and guesses[best]:
        _, cost, cell = heapq.heappop(frontier)
        if cost > costs[cell]:
            continue
        visited += 1
        best = cell if guesses[cell] < guesses[best] else best
        for first, second, price in steps:
            to = cell + first + second
            if not (flags[to] | flags[cell + first] | flags[cell + second]) & BLOCKS_WALK:
                total = cost + price + tolls[to]
                if total < costs.get(to, total + 1):
                    costs[to], came_from[to] = total, cell
                    heapq.heappush(frontier, (total + guesses[to], total, to))
    return came_from, best

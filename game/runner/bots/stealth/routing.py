"""The least exposed way: a Dijkstra map for all of it, and a search in space and time for the next steps.

A step costs its time plus its exposure. The search may stand still, so waiting for a guard to turn,
backing out of a cone and dashing through a gap all come from one rule.
"""

import heapq
import math
from typing import NamedTuple

import numpy as np

from game.ai.space import BLOCKS_WALK, Floats, Grid, Ints
from game.records.terrain import WATER
from game.records.units import Point

STEP = 0.33  # Seconds to cross a cell, between a walk and a sneak.
HORIZON = 12  # Steps that the search looks ahead.
_DIAGONAL = 1.4
_WADING = 1.6  # How many times as long a step in water takes.
_EAGERNESS = 0.005  # The share of what is left to go that each step adds to a plan's cost.
_MOST_CELLS = 6000  # That one Dijkstra map may settle. A generated floor has far fewer.
_MOVES = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
_LENGTHS = np.array([1.0] * 5 + [_DIAGONAL] * 4)


class Goal(NamedTuple):
    cells: list[int]  # Any of these will do.
    stay: int = 0  # Steps that it has to stand there.
    stay_left: int = 0  # The same, if it is there now and does not leave.


def step_costs(grid: Grid, cells: Ints | slice, exposure: Floats, caution: float) -> Floats:
    """Seconds. `caution` is how many it would give to spare itself one full meter of awareness."""
    costs: Floats = STEP * np.where(grid.flat[cells] & WATER, _WADING, 1.0) * (1 + caution * exposure)
    return costs


def cost_map(grid: Grid, costs: Floats, starts: dict[int, float], wanted: list[int], beyond: float) -> Floats:
    """A Dijkstra map from some cells. It stops `beyond` seconds past the first of `wanted`; the rest is infinite."""
    flags, down, prices = grid.cells, grid.stride, costs.tolist()
    corners = [(across, along) for across in (-1, 1) for along in (-down, down)]
    best = [math.inf] * len(prices)
    for cell, cost in starts.items():
        best[cell] = cost
    frontier = sorted((cost, cell) for cell, cost in starts.items())
    limit = math.inf
    settled = 0
    while frontier and settled < _MOST_CELLS:
        cost, cell = heapq.heappop(frontier)
        if cost > best[cell]:
            continue
        if cost > limit:
            break
        settled += 1
        if cell in wanted:
            limit = min(limit, cost + beyond)
        total = cost + prices[cell]
        for to in (cell - 1, cell + 1, cell - down, cell + down):
            if total < best[to] and not flags[to] & BLOCKS_WALK:
                best[to] = total
                heapq.heappush(frontier, (total, to))
        total = cost + prices[cell] * _DIAGONAL
        for across, along in corners:
            to = cell + across + along
            if total < best[to] and not (flags[to] | flags[cell + across] | flags[cell + along]) & BLOCKS_WALK:
                best[to] = total
                heapq.heappush(frontier, (total, to))
    return np.array(best)


def way_down(grid: Grid, costs: Floats, to_go: Floats, cell: int, most: int) -> list[int]:
    """The first cells of the cheapest way, beginning with this one."""
    flags = grid.cells
    moves = [(x, y * grid.stride, _DIAGONAL if x and y else 1.0) for x, y in _MOVES]
    way = [cell]
    while len(way) < most:
        options = [
            (costs.item(to) * length + to_go.item(to), to)
            for x, y, length in moves
            if to_go.item(to := cell + x + y) < to_go.item(cell)
            and not (flags[to] | flags[cell + x] | flags[cell + y]) & BLOCKS_WALK
        ]
        if not options:
            break
        _, cell = min(options)
        way.append(cell)
    return way


def next_steps(grid: Grid, cells: Ints, costs: Floats, to_go: Floats, goal: Goal, start: int) -> list[int]:
    """Where to be after each step, by dynamic programming from the horizon back to now.

    `cells` are in order, `costs` has shape (HORIZON, cells), and `to_go` prices the rest of the way from any cell.
    """
    places = np.full(len(to_go), -1)
    places[cells] = np.arange(len(cells))
    moves = places[_steps_from(grid, cells)]
    moves = np.where(moves < 0, moves[:, :1], moves)
    ends = places[goal.cells]
    ends = ends[ends >= 0]
    # Past the horizon, a cell is taken to stay as it is then.
    stays = np.concatenate([np.zeros((1, len(ends))), costs[:, ends], np.repeat(costs[-1:, ends], goal.stay, 0)])
    stays = stays.cumsum(axis=0)

    # Of two plans that cost the same, the one that gets on first and waits afterwards is better.
    lateness = _EAGERNESS * (to_go[cells] - to_go[cells].min())
    values = np.empty((HORIZON + 1, len(cells)))
    values[HORIZON] = to_go[cells]
    done = np.zeros(values.shape, np.bool_)
    for step in reversed(range(HORIZON)):
        values[step] = (costs[step][moves] * _LENGTHS + values[step + 1][moves]).min(axis=1) + lateness
        finish = stays[step + (goal.stay if step else goal.stay_left)] - stays[step]
        done[step, ends] = finish <= values[step, ends]
        values[step, ends] = np.minimum(finish, values[step, ends])

    place = places.item(start)
    steps = []
    for step in range(HORIZON):
        if done[step, place]:
            break
        options = moves[place]
        place = options.item((costs[step][options] * _LENGTHS + values[step + 1][options]).argmin())
        steps.append(cells.item(place))
    return steps or [start]


def centre(grid: Grid, cell: int) -> Point:
    return cell % grid.stride - 0.5, cell // grid.stride - 0.5


def _steps_from(grid: Grid, cells: Ints) -> Ints:
    """Where each move leads, with shape (cells, moves). One that is blocked or cuts a corner leads nowhere."""
    across, along = np.array(_MOVES).T * np.array([[1], [grid.stride]])
    here, flags = cells[:, None], grid.flat
    blocked = (flags[here + across + along] | flags[here + across] | flags[here + along]) & BLOCKS_WALK
    return np.where(blocked, here, here + across + along)

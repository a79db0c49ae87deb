"""Path finding: each walker's next waypoint. Plans are time-sliced, the longest overdue first."""

from collections.abc import Sequence

import numpy as np

from ...senses import COMBAT, NOBODY
from ...space import Ints, Point, can_walk, can_walk_many, direction, distance, region_at
from ...space.geometry import along
from ...space.paths import SHORT_WAY
from ..bodies import WALL_RADIUS
from ..ground import Ground, waypoint_round_ground
from ..host import Host
from ..population import Agents
from ..schedule import plans_may_run
from .dark_paths import dark_waypoint
from .goals import goal_of, standing_place

_FEW = 20  # Straight ways. For more, arrays are quicker.
_CLEARANCE = WALL_RADIUS - 0.03  # Tiles. A little less than a body, so that one that touches a wall can set off.

# What a step may spend on short searches. Following a target's Dijkstra map is cheap, as its hunters share it.
_SEARCH_BUDGET = 24
_SHARED_MAP_COST = 1
_OWN_MAP_COST = 5

# An agent further than this from its goal's ring, in tiles, follows the target's map and not one of its own.
_SHARE_BEYOND = 20.0
_CROWD_SHARES_BEYOND = 3.0
_CROWD = 32  # Followers.

_FEEL_AHEAD = 3.0  # Tiles that one who is waiting for a long search goes straight towards its goal.

# Ticks between two plans.
_FOLLOWING_EVERY = 16
_FIXED_EVERY = 48
_WAITING_EVERY = 6


def plan(host: Host, due: list[int] | Ints) -> None:
    """Renew the plans of the walkers who are due, as far as the budget goes. Call it whenever anyone is walking."""
    agents, tick = host.agents, host.tick
    orders, grid = agents.orders, agents.grid
    agents.long_paths.carry_on(grid, agents.budgets.path_cells)
    if not len(due) or not plans_may_run(tick, len(due), agents.budgets):
        return
    rows: list[int] = np.take(due, orders.plan_at[due].argsort(kind="stable")[: agents.budgets.plans]).tolist()
    movers = orders.token.nonzero()[0]
    crowded = len(movers) > _CROWD and int(np.count_nonzero(orders.follows[movers] != NOBODY)) > _CROWD

    starts = [agents.bodies.at(row) for row in rows]
    ends = []
    for row, start in zip(rows, starts, strict=True):
        goal = goal_of(agents, row)
        ends.append(end := standing_place(grid, start, goal))
        orders.set_nudge(row, end[0] - goal[0], end[1] - goal[1])
    if len(rows) <= _FEW:
        straight = [can_walk(grid, start, end, _CLEARANCE) for start, end in zip(starts, ends, strict=True)]
    else:
        end_x, end_y = np.array(ends).T
        straight = can_walk_many(grid, agents.bodies.x[rows], agents.bodies.y[rows], end_x, end_y, _CLEARANCE).tolist()

    budget = _SEARCH_BUDGET
    grounds = () if crowded else host.grounds()
    for row, start, end, direct in zip(rows, starts, ends, straight, strict=True):
        waypoint = end
        if orders.scalars.shuns_light[row] and budget > 0 and (dark := dark_waypoint(host, start, end, _CLEARANCE)):
            waypoint = dark
            direct = dark == end
            budget -= 0 if direct else _OWN_MAP_COST
        elif grounds and budget > 0 and (detour := _detour(agents, grounds, row, start, end)):
            waypoint = detour
            direct = False
            budget -= _OWN_MAP_COST
        elif not direct:
            if budget <= 0:
                continue
            source, cost = _map_source(agents, row, start, end, crowded)
            budget -= cost
            found = agents.long_paths.find(grid, start, source, _CLEARANCE)
            if found is None:
                orders.await_plan(row, _meanwhile(agents, row, start, end), ask_at=tick + _WAITING_EVERY)
                continue
            waypoint = found
        every = _FIXED_EVERY if orders.scalars.follows[row] == NOBODY else _FOLLOWING_EVERY
        # Plans fall due on multiples of the interval, so a small group shares its array calls.
        orders.set_plan(row, waypoint, direct, renew_at=(tick // every + 1) * every)


def _meanwhile(agents: Agents, row: int, start: Point, goal: Point) -> Point:
    """Where to go with no path: on to its last waypoint, or else straight for the goal, as far as that is clear."""
    last = agents.orders.waypoint_x.item(row), agents.orders.waypoint_y.item(row)
    ahead = along(start, direction(start, goal), _FEEL_AHEAD)
    for place in (last, ahead):
        if 0.5 < distance(start, place) < SHORT_WAY and can_walk(agents.grid, start, place, _CLEARANCE):
            return place
    return start


def _detour(agents: Agents, grounds: Sequence[Ground], row: int, start: Point, end: Point) -> Point | None:
    is_fighting = bool(agents.beliefs.alert[row] == COMBAT)
    return waypoint_round_ground(agents.grid, grounds, is_fighting, start, end, _CLEARANCE)


def _map_source(agents: Agents, row: int, start: Point, end: Point, crowded: bool) -> tuple[Point, int]:
    """The source of the Dijkstra map to follow, and what that counts against the budget."""
    grid = agents.grid
    follows = agents.orders.follows.item(row)
    if follows == NOBODY:
        return end, _OWN_MAP_COST
    target = agents.beliefs.believed(row, follows)
    if region_at(grid, target) != region_at(grid, start):
        return end, _OWN_MAP_COST

    away = distance(start, target)
    ring = distance(end, target)
    if ring < 0.5 or away > ring + (_CROWD_SHARES_BEYOND if crowded else _SHARE_BEYOND):
        return target, _SHARED_MAP_COST
    return end, _OWN_MAP_COST

"""Where goals and claimed points are now. Those that follow a target move with the agent's belief about it."""

import math

import numpy as np

from ...senses import NOBODY, Beliefs
from ...space import BLOCKS_WALK, Floats, Grid, Ints, Point, keep_off_walls, nearest_floor, regions
from ...space.geometry import along, direction, directions, distance
from ...space.standing import open_point
from ..bodies import WALL_RADIUS
from ..population import Agents
from .orders import ROUGHLY

_MOST_TIDIED = 64  # With more goals than this, nobody can tell them apart, so they are shown as they are.


def anchors(beliefs: Beliefs, rows: Ints, follows: Ints) -> tuple[Floats, Floats]:
    """Where each believes the target that it follows to be, and (0, 0) for those that follow nobody."""
    places, following = beliefs.places(follows, rows), follows != NOBODY
    return beliefs.x.take(places) * following, beliefs.y.take(places) * following


def goal_of(agents: Agents, row: int) -> Point:
    """Where an agent's move leads now."""
    orders = agents.orders.scalars
    return _anchored(agents.perception.beliefs, row, orders.follows[row], (orders.goal_x[row], orders.goal_y[row]))


def _anchored(beliefs: Beliefs, row: int, follows: int, offset: Point) -> Point:
    if follows == NOBODY:
        return offset
    return beliefs.scalars.x[follows, row] + offset[0], beliefs.scalars.y[follows, row] + offset[1]


def claimed_points(agents: Agents) -> tuple[Ints, Floats, Floats]:
    """The rows that have a claim, and where each one's point is."""
    reserved = agents.claims.scheduler.reserved()
    rows = reserved.queriers
    x, y = anchors(agents.beliefs, rows, np.where(reserved.follows_target, agents.beliefs.target[rows], NOBODY))
    return rows, x + reserved.x, y + reserved.y


def standing_place(grid: Grid, start: Point, goal: Point) -> Point:
    """The goal moved clear of walls, or the nearest that it can get to a goal out of reach."""
    labels = regions(grid)
    if grid.solids:  # The goal may be a body in a partly blocked cell, and which side of the wall it is on matters.
        goal = open_point(grid, goal, BLOCKS_WALK)
    if labels.item(grid.index(*goal)) != labels.item(grid.index(*start)):
        cell = math.floor(goal[0]) + 0.5, math.floor(goal[1]) + 0.5
        goal = nearest_floor(grid, cell, joined_to=start) or start
    return keep_off_walls(grid, goal, WALL_RADIUS)


def shown_goals(agents: Agents) -> dict[int, Point] | None:
    """For a debug view, by row: its claimed point, or else where its move ends. None for a crowd: see `crowd_goals`."""
    reserved = agents.claims.scheduler.reserved()
    movers = agents.orders.token.nonzero()[0]
    if len(movers) > _MOST_TIDIED or len(reserved.queriers) > _MOST_TIDIED:
        return None
    beliefs, goals = agents.beliefs, {}
    claims = reserved.queriers.tolist(), reserved.x.tolist(), reserved.y.tolist(), reserved.follows_target.tolist()
    for row, x, y, follows in zip(*claims, strict=True):
        goals[row] = _anchored(beliefs, row, beliefs.scalars.target[row], (x, y)) if follows else (x, y)
    for row in movers.tolist():
        if row not in goals:
            goals[row] = _move_end(agents, row)
    if len(goals) > _MOST_TIDIED:
        return None
    _bring_within_reach(agents, goals)
    return goals


def crowd_goals(agents: Agents) -> tuple[Ints, Floats, Floats]:
    """`shown_goals` as arrays, with those that are out of reach left where they are."""
    claimers, claim_x, claim_y = claimed_points(agents)
    moving = agents.orders.token > 0
    moving[claimers] = False
    movers = moving.nonzero()[0]
    end_x, end_y = _move_ends(agents, movers)
    return np.concatenate([claimers, movers]), np.concatenate([claim_x, end_x]), np.concatenate([claim_y, end_y])


def _move_end(agents: Agents, row: int) -> Point:
    goal, within = goal_of(agents, row), agents.orders.scalars.within[row]
    if within < ROUGHLY:
        return goal
    at = agents.bodies.at(row)
    return along(goal, direction(goal, at), min(distance(goal, at), within))


def _move_ends(agents: Agents, rows: Ints) -> tuple[Floats, Floats]:
    """`_move_end` for a crowd."""
    orders, bodies = agents.orders, agents.bodies
    x, y = anchors(agents.beliefs, rows, orders.follows[rows])
    x += orders.goal_x[rows]
    y += orders.goal_y[rows]
    short = (orders.within[rows] >= ROUGHLY).nonzero()[0]
    if len(short):
        away_x, away_y, gap = directions(bodies.x[rows[short]] - x[short], bodies.y[rows[short]] - y[short])
        gap = np.minimum(gap, orders.within[rows[short]])
        x[short] += away_x * gap
        y[short] += away_y * gap
    return x, y


def _bring_within_reach(agents: Agents, goals: dict[int, Point]) -> None:
    """A moving target drags its points through walls. Move such a goal to where the agent will really stop."""
    grid, bodies = agents.grid, agents.bodies.scalars
    labels = regions(grid).data
    for row, goal in goals.items():
        x, y = bodies.x[row], bodies.y[row]
        if labels[grid.index(goal[0], goal[1])] != labels[grid.index(x, y)]:
            goals[row] = (x, y) if agents.orders.scalars.arrived[row] else standing_place(grid, (x, y), goal)

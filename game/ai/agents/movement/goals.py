"""Where goals and claimed points are now. Those that follow a target move with the agent's belief about it."""

import math

import numpy as np

from ...senses import NOBODY, Beliefs
from ...space import BLOCKS_WALK, Floats, Grid, Ints, Point, keep_off_walls, nearest_floor, regions
from ...space.geometry import directions
from ...space.standing import open_point
from ..bodies import WALL_RADIUS
from ..population import Agents
from .orders import ROUGHLY

_MOST_TIDIED = 64  # With more goals than this, nobody can tell them apart, so they are shown as they are.


def anchors(beliefs: Beliefs, rows: Ints, follows: Ints) -> tuple[Floats, Floats]:
    """Where each believes the target that it follows to be, and (0, 0) for those that follow nobody."""
    following = follows != NOBODY
    return beliefs.x[follows, rows] * following, beliefs.y[follows, rows] * following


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
    if labels[grid.index(*goal)] != labels[grid.index(*start)]:
        cell = math.floor(goal[0]) + 0.5, math.floor(goal[1]) + 0.5
        goal = nearest_floor(grid, cell, joined_to=start) or start
    return keep_off_walls(grid, goal, WALL_RADIUS)


def shown_goals(agents: Agents) -> tuple[Ints, Floats, Floats]:
    """For a debug view: the rows that have a claim or a move, with the claimed point or else where the move ends."""
    claimers, claim_x, claim_y = claimed_points(agents)
    moving = agents.orders.token > 0
    moving[claimers] = False
    movers = np.flatnonzero(moving)
    end_x, end_y = _move_ends(agents, movers)
    rows = np.concatenate([claimers, movers])
    x = np.concatenate([claim_x, end_x])
    y = np.concatenate([claim_y, end_y])
    if 0 < len(rows) <= _MOST_TIDIED:
        _bring_within_reach(agents, rows, x, y)
    return rows, x, y


def _move_ends(agents: Agents, rows: Ints) -> tuple[Floats, Floats]:
    orders, bodies = agents.orders, agents.bodies
    x, y = anchors(agents.beliefs, rows, orders.follows[rows])
    x += orders.goal_x[rows]
    y += orders.goal_y[rows]
    short = np.flatnonzero(orders.within[rows] >= ROUGHLY)
    if len(short):
        away_x, away_y, gap = directions(bodies.x[rows[short]] - x[short], bodies.y[rows[short]] - y[short])
        gap = np.minimum(gap, orders.within[rows[short]])
        x[short] += away_x * gap
        y[short] += away_y * gap
    return x, y


def _bring_within_reach(agents: Agents, rows: Ints, x: Floats, y: Floats) -> None:
    """A moving target drags its points through walls. Move those to where the agent will really stop."""
    bodies, grid = agents.bodies, agents.grid
    labels = regions(grid)
    cut_off = labels[grid.indices(x, y)] != labels[grid.indices(bodies.x[rows], bodies.y[rows])]
    for index in np.flatnonzero(cut_off):
        at = bodies.at(rows[index])
        goal = x.item(index), y.item(index)
        x[index], y[index] = at if agents.orders.arrived[rows[index]] else standing_place(grid, at, goal)

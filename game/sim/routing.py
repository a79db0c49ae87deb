"""Where each walker is heading, and its next waypoint. Plans are renewed a few at a time."""

import math

import numpy as np

from game.ai.senses import NOBODY
from game.ai.space import Floats, Ints, can_walk_many, distance, keep_off_walls, nearest_floor, regions
from game.ai.space.geometry import directions
from game.ai.space.paths import waypoint_around
from game.records.units import Point
from game.sim.shade import dark_waypoint
from game.sim.world import Floor, World

WALL_RADIUS = 0.3  # How near any enemy's centre comes to a wall, so that all fit through doorways.
ROUGHLY = 3.0  # A move that ends this many tiles short, or more, needs no clear way to its goal.
_CLEARANCE = WALL_RADIUS - 0.03

_MOST_PLANS = 32  # In one step.
_BUDGET, _SHARED_COST, _OWN_COST = 24, 1, 5
_CROWD = 32  # With more followers than this, they share their target's path field until they are near.
_MOST_SHOWN = 64
_FAR, _VERY_FAR = 20.0, 48.0
_FOLLOWING_EVERY, _FIXED_EVERY = 16, 48  # Ticks.


def anchors(floor: Floor, rows: Ints, follows: Ints) -> tuple[Floats, Floats]:
    """Where each believes the player that it follows to be, and (0, 0) for those that follow nobody."""
    beliefs, following = floor.perception.beliefs, follows != NOBODY
    return beliefs.x[follows, rows] * following, beliefs.y[follows, rows] * following


def goals_of(floor: Floor, rows: Ints) -> tuple[Floats, Floats]:
    """The point that each holds or, without one, where its move will end."""
    bodies = floor.bodies
    holding = bodies.holding[rows]
    x, y = anchors(floor, rows, np.where(holding, bodies.hold_follows[rows], bodies.follows[rows]))
    x += np.where(holding, bodies.hold_x[rows], bodies.goal_x[rows])
    y += np.where(holding, bodies.hold_y[rows], bodies.goal_y[rows])
    short = np.flatnonzero(~holding & (bodies.within[rows] >= ROUGHLY))
    if len(short):
        away_x, away_y, gap = directions(bodies.x[rows[short]] - x[short], bodies.y[rows[short]] - y[short])
        gap = np.minimum(gap, bodies.within[rows[short]])
        x[short] += away_x * gap
        y[short] += away_y * gap
    return x, y


def shown_goals(floor: Floor, rows: Ints) -> tuple[Floats, Floats]:
    """`goals_of`, as far as feet can go: a moving target drags its points through walls. A crowd is not worth it."""
    x, y = goals_of(floor, rows)
    if len(rows) <= _MOST_SHOWN:
        bodies, grid, labels = floor.bodies, floor.grid, regions(floor.grid)
        for index in np.flatnonzero(labels[grid.indices(x, y)] != labels[grid.indices(bodies.x[rows], bodies.y[rows])]):
            at, goal = bodies.at(rows[index]), (x.item(index), y.item(index))
            x[index], y[index] = at if bodies.arrived[rows[index]] else _standing_place(floor, at, goal)
    return x, y


def plan(world: World, rows: Ints, goal_x: Floats, goal_y: Floats) -> None:
    floor = world.floor
    bodies = floor.bodies
    due = np.flatnonzero(bodies.plan_at[rows] <= world.tick)
    # A backlog is worked off on every other step, in batches that are worth their array calls.
    if not len(due) or (len(due) > _MOST_PLANS and world.tick % 2):
        return
    if len(due) > 1:
        due = due[np.argsort(bodies.plan_at[rows[due]], kind="stable")[:_MOST_PLANS]]
    crowded = len(rows) > _CROWD and int(np.count_nonzero(bodies.follows[rows] != NOBODY)) > _CROWD
    rows, x, y = rows[due], bodies.x[rows[due]], bodies.y[rows[due]]
    starts = list(zip(x.tolist(), y.tolist(), strict=True))
    goals = zip(goal_x[due].tolist(), goal_y[due].tolist(), strict=True)
    stands = [_standing_place(floor, start, goal) for start, goal in zip(starts, goals, strict=True)]
    stand_x, stand_y = np.array(stands).T
    bodies.nudge_x[rows], bodies.nudge_y[rows] = stand_x - goal_x[due], stand_y - goal_y[due]
    direct = can_walk_many(floor.grid, x, y, stand_x, stand_y, _CLEARANCE)

    budget = _BUDGET
    for row, start, stand, is_direct in zip(rows.tolist(), starts, stands, direct.tolist(), strict=True):
        follows = bodies.follows.item(row)
        waypoint: Point | None = stand
        if bodies.shuns_light[row] and budget > 0 and (dark := dark_waypoint(floor, start, stand, _CLEARANCE)):
            waypoint, is_direct = dark, dark == stand
            budget -= 0 if is_direct else _OWN_COST
        elif not is_direct:
            if budget <= 0:
                continue
            toward, cost = _field_source(floor, row, start, stand, crowded)
            waypoint, budget = waypoint_around(floor.grid, start, toward, _CLEARANCE), budget - cost
        bodies.way_x[row], bodies.way_y[row] = waypoint or start
        bodies.direct[row] = is_direct
        every = _FIXED_EVERY if follows == NOBODY else _FOLLOWING_EVERY
        # Plans fall due together in a small group, which saves array calls.
        bodies.plan_at[row] = (world.tick // every + 1) * every


def _standing_place(floor: Floor, start: Point, goal: Point) -> Point:
    """The goal moved clear of walls, or the nearest that it can get to a goal out of reach."""
    grid, labels = floor.grid, regions(floor.grid)
    if labels[grid.index(*goal)] != labels[grid.index(*start)]:
        cell = math.floor(goal[0]) + 0.5, math.floor(goal[1]) + 0.5
        goal = nearest_floor(grid, cell, joined_to=start) or start
    return keep_off_walls(grid, goal, WALL_RADIUS)


def _field_source(floor: Floor, row: int, start: Point, stand: Point, crowded: bool) -> tuple[Point, int]:
    """Whose path field to follow, and what that counts against the budget."""
    bodies, grid = floor.bodies, floor.grid
    follows = bodies.follows.item(row)
    if follows == NOBODY:
        return stand, _OWN_COST
    anchor = floor.perception.beliefs.believed(row, follows)
    away, ring = distance(start, anchor), distance(stand, anchor)
    if regions(grid)[grid.index(*anchor)] != regions(grid)[grid.index(*start)]:
        return stand, _OWN_COST
    if away > _VERY_FAR + ring:
        # From this far, one field will do until the target leaves its block of cells.
        block = (anchor[0] // 16 * 16 + 8.5, anchor[1] // 16 * 16 + 8.5)
        return nearest_floor(grid, block, joined_to=start) or anchor, _SHARED_COST
    if ring < 0.5 or away > ring + (3.0 if crowded else _FAR):
        return anchor, _SHARED_COST
    return stand, _OWN_COST

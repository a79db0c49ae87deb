"""From the steps that a crowd wants to where its bodies end up. plain_collisions.py has the same without arrays.

A game with physics of its own needs neither.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...columns import rows_where
from ...space import Bools, Floats, Grid, Ints, keep_many_off_walls, length, separation
from ..bodies import WALL_RADIUS, Bodies
from ..host import Host
from ..population import Agents
from . import plain
from .plain_collisions import (
    GIANT_RADIUS,
    KNOCKBACK_KEPT,
    LEAST_KNOCKBACK,
    LONGEST_STEP,
    RIGHT_OF_WAY,
    narrow_cells,
    obstacles,
    push_out,
)


class Vectors(NamedTuple):
    x: Floats
    y: Floats


def take_knockback(bodies: Bodies) -> Vectors:
    """This tick's share of everyone's knock-back. The arrays are only to be read."""
    x, y = bodies.knockback_x, bodies.knockback_y
    if np.count_nonzero(x) or np.count_nonzero(y):
        kept = (np.abs(x) + np.abs(y) > LEAST_KNOCKBACK) * KNOCKBACK_KEPT
        bodies.knockback_x = x * kept
        bodies.knockback_y = y * kept
    return Vectors(x, y)


def loose_bodies(bodies: Bodies, charging: Sequence[int]) -> Bools:
    """Those that a step or a push can move."""
    loose: Bools = bodies.alive & ~bodies.frozen
    for row in charging:
        loose[row] = False
    return loose


def keep_apart(agents: Agents, rows: Ints, steps: Vectors, walking: Bools, loose: Bools, is_throng: bool) -> None:
    """Separation: change the steps, in place, so that none of these bodies overlaps another."""
    if not len(rows):
        return
    bodies, grid = agents.bodies, agents.grid
    x, y, radius = bodies.x[rows], bodies.y[rows], bodies.radius[rows]
    new_x, new_y = steps.x[rows], steps.y[rows]
    give = (bodies.inverse_mass * np.where(walking | bodies.busy, RIGHT_OF_WAY, 1.0) * loose)[rows]
    solid = slice(None) if radius.max() <= GIANT_RADIUS else radius <= GIANT_RADIUS
    cramped = narrow_cells(grid)[grid.indices(x, y)]
    if not is_throng:  # Inside a throng there is nowhere to get to, and squeezing only packs it.
        cramped |= agents.orders.stalls[rows] > 0
    squeezing = walking[rows] & cramped
    new_x[solid], new_y[solid] = separation(
        x[solid], y[solid], radius[solid], give[solid], new_x[solid], new_y[solid], squeezing[solid]
    )
    steps.x[rows], steps.y[rows] = new_x, new_y


def keep_off_targets(host: Host, rows: Ints, steps: Vectors, wanted: Vectors, walking: Bools, loose: Bools) -> None:
    """Change the steps, in place, so that none of these bodies overlaps a target. `wanted` is before separation."""
    bodies = host.agents.bodies
    counts = np.zeros(bodies.count, np.bool_)
    counts[rows] = True
    for at, its_radius in obstacles(host):
        out_x = bodies.x + steps.x - at[0]
        out_y = bodies.y + steps.y - at[1]
        room = bodies.radius + its_radius
        for row in rows_where((out_x * out_x + out_y * out_y < room * room) & counts):
            step = (wanted.x.item(row), wanted.y.item(row)) if walking.item(row) else None
            push = push_out((out_x.item(row), out_y.item(row)), room.item(row), step)
            steps.x[row] += push[0]
            steps.y[row] += push[1]
    fixed = (counts & ~loose).nonzero()[0]
    steps.x[fixed] = steps.y[fixed] = 0.0


def take_steps(grid: Grid, bodies: Bodies, step_x: Floats, step_y: Floats) -> None:
    """Move the bodies, sliding them along walls."""
    rows = np.logical_or(step_x, step_y).nonzero()[0]
    x, y = step_x[rows], step_y[rows]
    scale = LONGEST_STEP / np.maximum(length(x, y), LONGEST_STEP)
    x = bodies.x[rows] + x * scale
    y = bodies.y[rows] + y * scale
    bodies.x[rows], bodies.y[rows] = keep_many_off_walls(grid, x, y, WALL_RADIUS)


def turn(bodies: Bodies) -> None:
    """Rotate each facing towards where it wants to look, by at most one tick's turn."""
    rows = ((bodies.facing_x != bodies.look_x) | (bodies.facing_y != bodies.look_y)).nonzero()[0]
    if len(rows) <= plain.FEW:
        plain.turn(bodies, rows.tolist())
        return
    rows = rows[~bodies.frozen[rows]]
    x, y = bodies.facing_x[rows], bodies.facing_y[rows]
    to_x, to_y = bodies.look_x[rows], bodies.look_y[rows]
    cos, sin = bodies.turn_cos[rows], bodies.turn_sin[rows]
    there = x * to_x + y * to_y >= cos
    sin = np.where(x * to_y - y * to_x < 0, -sin, sin)
    bodies.facing_x[rows] = np.where(there, to_x, x * cos - y * sin)
    bodies.facing_y[rows] = np.where(there, to_y, x * sin + y * cos)

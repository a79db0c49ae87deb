"""From the steps that agents want to where their bodies end up. A game with physics of its own does not need this."""

from collections.abc import Sequence

import numpy as np

from ...space import (
    BLOCKS_WALK,
    Bools,
    Floats,
    Grid,
    Point,
    direction,
    distance,
    keep_many_off_walls,
    length,
    separation,
)
from ...space.crowding import may_touch
from ..bodies import WALL_RADIUS, Bodies
from ..host import Host
from . import plain

_KNOCKBACK_KEPT = 0.8  # The share that is left after a tick.
_LEAST_KNOCKBACK = 0.005  # Tiles a tick.
_SIDESTEP = 0.02  # Tiles a tick.
_THING_RADIUS = 0.3  # Tiles. Of a target that is one of the host's things.
_GIANT_RADIUS = 0.6  # Tiles.
_THRONG = 400  # Bodies.
_RIGHT_OF_WAY = 0.4  # How readily one who walks or acts is pushed, beside one who stands.


def take_knockback(bodies: Bodies) -> tuple[Floats, Floats]:
    """This tick's share of everyone's knock-back."""
    x, y = bodies.knockback_x.copy(), bodies.knockback_y.copy()
    if np.count_nonzero(x) or np.count_nonzero(y):
        kept = (np.abs(x) + np.abs(y) > _LEAST_KNOCKBACK) * _KNOCKBACK_KEPT
        bodies.knockback_x = x * kept
        bodies.knockback_y = y * kept
    return x, y


def keep_apart(host: Host, step_x: Floats, step_y: Floats, walking: Bools, charging: Sequence[int]) -> None:
    """Separation: change the steps, in place, so that no body overlaps another or a target."""
    bodies = host.agents.bodies
    rows = host.agents.schedule.separating(host.tick, bodies.alive)
    if not len(rows):
        return
    fixed = bodies.frozen.copy()
    for row in charging:
        fixed[row] = True
    loose = ~fixed[rows]
    x, y, radius = bodies.x[rows], bodies.y[rows], bodies.radius[rows]
    new_x, new_y = step_x[rows], step_y[rows]
    if may_touch(x, y, radius):
        # Those who stand give way to those who walk, so nobody corks a doorway.
        give = bodies.inverse_mass[rows] * np.where(walking[rows] | bodies.busy[rows], _RIGHT_OF_WAY, 1.0) * loose
        # A giant would cork any passage, so its allies pass between its legs.
        solid = slice(None) if radius.max() <= _GIANT_RADIUS else radius <= _GIANT_RADIUS
        # Where there is no room to step aside, walkers squeeze past each other.
        grid = host.agents.grid
        cramped = _narrow_cells(grid)[grid.indices(x, y)]
        if len(rows) <= _THRONG:  # Inside a greater crowd there is nowhere to get to, and squeezing only packs it.
            cramped |= host.agents.orders.stalls[rows] > 0
        squeezing = walking[rows] & cramped
        new_x[solid], new_y[solid] = separation(
            x[solid], y[solid], radius[solid], give[solid], new_x[solid], new_y[solid], squeezing[solid]
        )

    obstacles = [(target, host.target_radius(slot)) for slot, target in enumerate(host.targets())]
    obstacles += [(target, _THING_RADIUS) for target in host.thing_targets().values()]
    for target, target_radius in obstacles:
        if not target.present:
            continue
        out_x = x + new_x - target.at[0]
        out_y = y + new_y - target.at[1]
        room = radius + target_radius
        for index in (out_x * out_x + out_y * out_y < room * room).nonzero()[0].tolist():
            row = rows.item(index)
            step = (step_x.item(row), step_y.item(row)) if walking.item(row) else None
            push = _push_out((out_x.item(index), out_y.item(index)), room.item(index), step)
            new_x[index] += push[0]
            new_y[index] += push[1]
    step_x[rows] = new_x * loose
    step_y[rows] = new_y * loose


def _push_out(offset: Point, room: float, step: Point | None) -> Point:
    """What takes a body out of a target that it overlaps. `step` is the one that it wanted, if it is walking."""
    offset = offset[0] + 1e-6, offset[1]
    out_x, out_y = direction((0.0, 0.0), offset)
    depth = room - distance((0.0, 0.0), offset)
    aside = 0.0
    # One who walks into a target dead centre would never slide off to either side.
    if step and abs(across := step[1] * out_x - step[0] * out_y) < _SIDESTEP:
        aside = -_SIDESTEP if across < 0 else _SIDESTEP
    return out_x * depth - out_y * aside, out_y * depth + out_x * aside


def _narrow_cells(grid: Grid) -> Bools:
    """By `grid.index`: the cells with an obstacle on two opposite sides."""

    def work_out() -> Bools:
        blocked = (grid.flat & BLOCKS_WALK) != 0
        across, down = (np.roll(blocked, step) & np.roll(blocked, -step) for step in (1, grid.stride))
        narrow: Bools = across | down
        return narrow

    return grid.cached(BLOCKS_WALK, "narrow cells", work_out)


def take_steps(grid: Grid, bodies: Bodies, step_x: Floats, step_y: Floats) -> None:
    """Move the bodies, sliding them along walls."""
    rows = np.logical_or(step_x, step_y).nonzero()[0]
    if len(rows) <= plain.FEW:
        for row in rows.tolist():
            plain.take_step(grid, bodies, row, step_x.item(row), step_y.item(row))
    else:
        x, y = step_x[rows], step_y[rows]
        scale = plain.LONGEST_STEP / np.maximum(length(x, y), plain.LONGEST_STEP)
        x = bodies.x[rows] + x * scale
        y = bodies.y[rows] + y * scale
        bodies.x[rows], bodies.y[rows] = keep_many_off_walls(grid, x, y, WALL_RADIUS)


def turn(bodies: Bodies) -> None:
    """Rotate each facing towards where it wants to look, by at most one tick's turn."""
    rows = (((bodies.facing_x != bodies.look_x) | (bodies.facing_y != bodies.look_y)) & ~bodies.frozen).nonzero()[0]
    if len(rows) <= plain.FEW:
        for row in rows.tolist():
            plain.turn(bodies, row)
    else:
        x, y = bodies.facing_x[rows], bodies.facing_y[rows]
        to_x, to_y = bodies.look_x[rows], bodies.look_y[rows]
        cos, sin = bodies.turn_cos[rows], bodies.turn_sin[rows]
        there = x * to_x + y * to_y >= cos
        sin = np.where(x * to_y - y * to_x < 0, -sin, sin)
        bodies.facing_x[rows] = np.where(there, to_x, x * cos - y * sin)
        bodies.facing_y[rows] = np.where(there, to_y, x * sin + y * cos)

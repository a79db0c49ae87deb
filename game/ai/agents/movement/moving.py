"""One tick of movement: plan, follow the paths, keep the bodies apart, and take the steps."""

from collections.abc import Sequence

import numpy as np

from ...space import Bools, Ints, crowding
from ..host import Host
from . import collisions, plain, plain_collisions, throng
from .collisions import Vectors
from .following import follow_paths
from .navigation import plan
from .orders import PROGRESS_EVERY


def move(host: Host, charging: Sequence[int] = ()) -> Bools:
    """Move and turn everyone. Nothing pushes the `charging` rows aside. Returns which agents walked."""
    agents = host.agents
    bodies = agents.bodies
    walking = np.zeros(bodies.count, np.bool_)
    if not bodies.count:
        return walking
    ordered = agents.orders.token.nonzero()[0]
    separating = agents.schedule.separating(host.tick, bodies.alive)
    is_few = len(ordered) <= plain.FEW and len(separating) < crowding.FEW
    (_move_few if is_few else _move_many)(host, ordered, separating, walking, charging)
    collisions.turn(bodies)
    return walking


def _move_few(host: Host, ordered: Ints, separating: Ints, walking: Bools, charging: Sequence[int]) -> None:
    agents, tick, grounds = host.agents, host.tick, host.grounds()
    own, plan_at = agents.bodies.scalars, agents.orders.scalars.plan_at
    rows, due = [], []
    for row in ordered.tolist():
        if not (own.busy[row] or own.frozen[row]):
            rows.append(row)
            if plan_at[row] <= tick:
                due.append(row)
    if rows:
        plan(host, due)

    steps = plain_collisions.take_knockback(agents.bodies)
    walks = walking.data
    for row in rows:
        if step := plain.follow_path(agents, row, tick, grounds):
            walks[row] = True
            steps[row] = (steps[row][0] + step[0], steps[row][1] + step[1]) if row in steps else step
    if tick % PROGRESS_EVERY == 0:
        _check_progress(host, np.array(rows, np.int64), walking)
    plain_collisions.keep_apart(host, separating.tolist(), steps, walks, charging)
    plain_collisions.take_steps(agents.grid, agents.bodies, steps)


def _move_many(host: Host, ordered: Ints, separating: Ints, walking: Bools, charging: Sequence[int]) -> None:
    agents = host.agents
    bodies, orders = agents.bodies, agents.orders
    rows = ordered[~(bodies.busy | bodies.frozen)[ordered]]
    if len(rows):
        plan(host, rows[orders.plan_at[rows] <= host.tick])
    loose = collisions.loose_bodies(bodies, charging)
    knockback = collisions.take_knockback(bodies)
    is_throng = len(separating) > throng.SIZE
    if is_throng and orders.has_steps_for(host.tick):
        wanted = steps = throng.kept_steps(orders, loose, knockback)
        walking[rows] = ~orders.arrived[rows]
    else:
        wanted = _wanted_steps(host, rows, knockback, walking)
        steps = Vectors(wanted.x.copy(), wanted.y.copy())
        collisions.keep_apart(agents, separating, steps, walking, loose, is_throng)
        if is_throng and host.tick % 2 == 0:
            orders.keep_steps(*throng.for_two_ticks(wanted, steps, knockback), until=host.tick + 1)
            steps = throng.kept_steps(orders, loose, knockback)
    if host.tick % PROGRESS_EVERY == 0:
        _check_progress(host, rows, walking)
    collisions.keep_off_targets(host, separating, steps, wanted, walking, loose)
    collisions.take_steps(agents.grid, bodies, *steps)


def _wanted_steps(host: Host, rows: Ints, knockback: Vectors, walking: Bools) -> Vectors:
    """For every row. Marks those who are `walking`."""
    step_x, step_y = knockback.x.copy(), knockback.y.copy()
    if len(rows) > plain.FEW:
        wanted, walking[rows] = follow_paths(host, rows)
        step_x[rows] += wanted.x
        step_y[rows] += wanted.y
    else:
        grounds = host.grounds()
        for row in rows.tolist():
            if step := plain.follow_path(host.agents, row, host.tick, grounds):
                walking[row] = True
                step_x[row] += step[0]
                step_y[row] += step[1]
    return Vectors(step_x, step_y)


def _check_progress(host: Host, rows: Ints, walking: Bools) -> None:
    agents = host.agents
    for row in agents.orders.check_progress(rows, agents.bodies.x[rows], agents.bodies.y[rows], walking[rows]).tolist():
        agents.schedule.wake(row, host.tick)

"""Path following: turns each move order into this tick's step. plain.py has the same without arrays."""

import numpy as np

from ...senses import COMBAT, NOBODY
from ...space import BLOCKS_WALK, Bools, Floats, Grid, Ints, length
from ...space.geometry import TINY, any_true, directions
from ..ground import paces
from ..host import Host
from ..population import Agents
from .collisions import Vectors
from .goals import anchors
from .orders import ROUGHLY
from .plain import BERTH, BRINK, FEELER, SETTLED, TIGHT_BERTH, WATCH_WITHIN, WAYPOINT_REACHED

_SIDES = np.array([[1.0], [-1.0]])
_PROBES = np.array([1.0, 0.5]).reshape(2, 1, 1)  # How far out along a berth it looks for walls, as shares.


def follow_paths(host: Host, rows: Ints) -> tuple[Vectors, Bools]:
    """The step that each of these agents wants, in tiles, and whether it is still on its way."""
    agents, tick = host.agents, host.tick
    orders = agents.orders
    at = Vectors(agents.bodies.x[rows], agents.bodies.y[rows])
    anchor = Vectors(*anchors(agents.beliefs, rows, orders.follows[rows]))
    goal = Vectors(anchor.x + orders.goal_x[rows], anchor.y + orders.goal_y[rows])

    to_end = Vectors(goal.x + orders.nudge_x[rows] - at.x, goal.y + orders.nudge_y[rows] - at.y)
    walking = ~_check_arrival(host, rows, length(*to_end))

    # Seek: head for the goal itself if nothing is in the way, and else for the waypoint.
    direct = orders.direct[rows]
    heading_x, heading_y, left = directions(
        np.where(direct, to_end.x, orders.waypoint_x[rows] - at.x),
        np.where(direct, to_end.y, orders.waypoint_y[rows] - at.y),
    )
    orders.replan(rows[walking & ~direct & (left < WAYPOINT_REACHED)], by_tick=tick)
    heading = _avoid_target(agents, rows, at, Vectors(heading_x, heading_y), left, anchor, goal)

    _aim_heads(agents, rows, heading, walking)
    stride = np.minimum(orders.stride[rows] * paces(agents.grid, host.grounds(), *at), left) * walking
    return Vectors(heading.x * stride, heading.y * stride), walking


def _check_arrival(host: Host, rows: Ints, gap: Floats) -> Bools:
    orders = host.agents.orders
    within = orders.within[rows]
    roughly = within >= ROUGHLY
    # Ground that cannot be crossed counts towards stopping short, so it comes up to the edge of a wide pit.
    short = np.maximum(within - length(orders.nudge_x[rows], orders.nudge_y[rows]), np.minimum(within, BRINK))
    arrived: Bools = (gap <= short + orders.arrived[rows] * SETTLED) & (orders.direct[rows] | roughly)
    for row in orders.set_arrived(rows, arrived).tolist():
        host.agents.schedule.wake(row, host.tick)
    orders.put_off_plans(rows[arrived & roughly], until=host.tick + 2)
    return arrived


def _avoid_target(
    agents: Agents, rows: Ints, at: Vectors, heading: Vectors, left: Floats, anchor: Vectors, goal: Vectors
) -> Vectors:
    """One whose goal lies beyond its target goes round it, not through it."""
    beliefs, orders = agents.beliefs, agents.orders
    avoids = orders.follows[rows] != NOBODY
    # A fighter on its way to a fixed place keeps clear of its target too.
    passing = (~avoids & (beliefs.alert[rows] == COMBAT)).nonzero()[0]
    if len(passing):
        anchor.x[passing], anchor.y[passing] = anchors(beliefs, rows[passing], beliefs.target[rows[passing]])
        avoids[passing] = True
    if not any_true(avoids):
        return heading
    berth = np.minimum(length(goal.x - anchor.x, goal.y - anchor.y) * 0.9, BERTH) * avoids
    return _steer_round(agents.grid, at, heading, left, anchor, berth)


def _steer_round(grid: Grid, at: Vectors, heading: Vectors, left: Floats, target: Vectors, berth: Floats) -> Vectors:
    """Obstacle avoidance: bend a heading to the tangent of a circle round the target, if it would cut that circle."""
    x, y = heading
    to_x = target.x - at.x
    to_y = target.y - at.y
    ahead = to_x * x + to_y * y
    side = x * to_y - y * to_x
    rows = ((np.abs(side) < berth) & (ahead > 0) & (ahead < left)).nonzero()[0]
    if not len(rows):
        return heading

    # Where a wall leaves no room, it tries the other side, and then a tight berth on either.
    side, berth = side[rows], berth[rows]
    widths = np.concatenate([berth * _SIDES, np.minimum(berth, TIGHT_BERTH) * _SIDES]) * np.where(side > 0, -1.0, 1.0)
    probes = widths * _PROBES
    walls = grid.has_many(target.x[rows] - y[rows] * probes, target.y[rows] + x[rows] * probes, BLOCKS_WALK)
    has_room = ~walls.any(axis=0)
    width = widths[has_room.argmax(axis=0), np.arange(len(rows))]
    bends = has_room.any(axis=0) & (side * np.sign(width) > -np.abs(width))
    rows, width = rows[bends], width[bends]

    to_x, to_y, gap = directions(to_x[rows], to_y[rows])
    sin = np.copysign(np.minimum(np.abs(width) / np.maximum(gap, TINY), 1.0), width)
    cos = np.sqrt(1 - sin * sin)
    bent_x = to_x * cos - to_y * sin
    bent_y = to_x * sin + to_y * cos
    # A bend into a wall would only keep it from the gap that its path leads through.
    clear = ~grid.has_many(at.x[rows] + bent_x * FEELER, at.y[rows] + bent_y * FEELER, BLOCKS_WALK)
    x[rows[clear]] = bent_x[clear]
    y[rows[clear]] = bent_y[clear]
    return Vectors(x, y)


def _aim_heads(agents: Agents, rows: Ints, heading: Vectors, walking: Bools) -> None:
    """Walkers look where they are going. Watchers turn to their target once they are near it or have stopped."""
    bodies, beliefs = agents.bodies, agents.beliefs
    x, y = heading
    turning = walking
    watches = agents.orders.watches[rows]
    if any_true(watches):
        targets = beliefs.target[rows]
        target_x, target_y = anchors(beliefs, rows, targets)
        to_x, to_y, gap = directions(target_x - bodies.x[rows], target_y - bodies.y[rows])
        watching = watches & (targets != NOBODY) & (gap > 0.01)
        watching &= ~walking | (gap < WATCH_WITHIN) | beliefs.sensing.take(beliefs.places(targets, rows))
        x = np.where(watching, to_x, x)
        y = np.where(watching, to_y, y)
        turning = walking | watching
    turners = (turning & np.logical_or(x, y)).nonzero()[0]
    bodies.look_x[rows[turners]] = x[turners]
    bodies.look_y[rows[turners]] = y[turners]

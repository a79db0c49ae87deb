"""Path following for one agent at a time, in plain Python. Read this first.

following.py does the same arithmetic on arrays, and a test holds the two equal to the last bit. A numpy call costs as
much as a dozen lines of Python whatever its size, so for a few agents this is also the quicker way.
"""

from collections.abc import Sequence
from math import copysign, sqrt

from ...senses import COMBAT, NOBODY
from ...space import BLOCKS_WALK, Grid, Point, distance
from ...space.geometry import TINY
from ..bodies import Bodies
from ..ground import Ground, pace_at
from ..population import Agents
from .orders import ROUGHLY

FEW = 32  # Agents. For more, arrays are quicker.

# All in tiles.
SETTLED = 0.25  # Hysteresis: how far one who has arrived can drift before setting off again.
WAYPOINT_REACHED = 0.25
BRINK = 1.5  # How near it comes to the edge of a pit that lies between it and its goal.
BERTH = 1.8  # How wide it goes round its target.
TIGHT_BERTH = 0.8
FEELER = 0.8  # How far along a bent heading it looks for a wall.
WATCH_WITHIN = 6.0


def follow_path(agents: Agents, row: int, tick: int, grounds: Sequence[Ground]) -> Point | None:
    """The step that an agent wants, in tiles. None if it has arrived."""
    orders, bodies, beliefs = agents.orders.scalars, agents.bodies.scalars, agents.perception.beliefs.scalars
    at = x, y = bodies.x[row], bodies.y[row]
    goal_x, goal_y = orders.goal_x[row], orders.goal_y[row]
    follows = orders.follows[row]
    if follows != NOBODY:
        goal_x += beliefs.x[follows, row]
        goal_y += beliefs.y[follows, row]

    # Seek: head for the goal itself if nothing is in the way, and else for the waypoint.
    to_x, to_y = goal_x + orders.nudge_x[row] - x, goal_y + orders.nudge_y[row] - y
    left = sqrt(to_x * to_x + to_y * to_y)
    if (left <= orders.within[row] + SETTLED or orders.arrived[row]) and _has_arrived(agents, row, tick, left):
        _aim_head(agents, row, at, None)
        return None
    if not orders.direct[row]:
        to_x, to_y = orders.waypoint_x[row] - x, orders.waypoint_y[row] - y
        left = sqrt(to_x * to_x + to_y * to_y)
        if left < WAYPOINT_REACHED:
            agents.orders.replan(row, by_tick=tick)
    safe = left if left > TINY else TINY
    heading = to_x / safe, to_y / safe

    # A fighter on its way to a fixed place keeps clear of its target too.
    avoided = beliefs.target[row] if follows == NOBODY and beliefs.alert[row] == COMBAT else follows
    if avoided != NOBODY:
        target = beliefs.x[avoided, row], beliefs.y[avoided, row]
        heading = _steer_round(agents.grid, at, heading, left, target, (goal_x, goal_y))
    _aim_head(agents, row, at, heading)
    stride = orders.stride[row] * pace_at(agents.grid, grounds, at) if grounds else orders.stride[row]
    if stride > left:
        stride = left
    return heading[0] * stride, heading[1] * stride


def turn(bodies: Bodies, rows: list[int]) -> None:
    """Rotate each facing towards where it wants to look, by at most one tick's turn."""
    own = bodies.scalars
    for row in rows:
        if own.frozen[row]:
            continue
        x, y = own.facing_x[row], own.facing_y[row]
        to_x, to_y = own.look_x[row], own.look_y[row]
        cos = own.turn_cos[row]
        if x * to_x + y * to_y < cos:
            sin = -own.turn_sin[row] if x * to_y - y * to_x < 0 else own.turn_sin[row]
            to_x, to_y = x * cos - y * sin, x * sin + y * cos
        own.facing_x[row], own.facing_y[row] = to_x, to_y


def _toward(start: Point, end: Point) -> tuple[Point, float]:
    """A unit vector, or zero, and the distance."""
    x, y = end[0] - start[0], end[1] - start[1]
    gap = sqrt(x * x + y * y)
    safe = gap if gap > TINY else TINY
    return (x / safe, y / safe), gap


def _has_arrived(agents: Agents, row: int, tick: int, gap: float) -> bool:
    orders = agents.orders.scalars
    within, had_arrived = orders.within[row], orders.arrived[row]
    roughly = within >= ROUGHLY
    arrived = False
    if roughly or orders.direct[row]:
        # Ground that cannot be crossed counts towards stopping short, so it comes up to the edge of a wide pit.
        nudge_x, nudge_y = orders.nudge_x[row], orders.nudge_y[row]
        short = max(within - sqrt(nudge_x * nudge_x + nudge_y * nudge_y), within if within < BRINK else BRINK)
        arrived = gap <= short + had_arrived * SETTLED
    if arrived != had_arrived:
        orders.arrived[row] = arrived
        if arrived and not orders.stays[row]:
            agents.schedule.wake(row, tick)
    if arrived and roughly:
        agents.orders.put_off_plans(row, until=tick + 2)
    return arrived


def _steer_round(grid: Grid, at: Point, heading: Point, left: float, target: Point, goal: Point) -> Point:
    """Obstacle avoidance: bend a heading to the tangent of a circle round the target, if it would cut that circle."""
    x, y = heading
    to_x, to_y = target[0] - at[0], target[1] - at[1]
    ahead = to_x * x + to_y * y
    side = x * to_y - y * to_x
    if not (0 < ahead < left and -BERTH < side < BERTH):
        return heading
    berth = min(distance(target, goal) * 0.9, BERTH)
    if abs(side) >= berth:
        return heading

    # Where a wall leaves no room, it tries the other side, and then a tight berth on either.
    wide = -berth if side > 0 else berth
    tight = copysign(min(berth, TIGHT_BERTH), wide)
    for width in (wide, -wide, tight, -tight):
        half = width * 0.5
        at_edge = grid.has(target[0] - y * width, target[1] + x * width, BLOCKS_WALK)
        if not at_edge and not grid.has(target[0] - y * half, target[1] + x * half, BLOCKS_WALK):
            break
    else:
        return heading
    if (side if width > 0 else -side) <= -abs(width):
        return heading
    (to_x, to_y), gap = _toward(at, target)
    sin = copysign(min(abs(width) / max(gap, TINY), 1.0), width)
    cos = sqrt(1 - sin * sin)
    bent_x, bent_y = to_x * cos - to_y * sin, to_x * sin + to_y * cos
    # A bend into a wall would only keep it from the gap that its path leads through.
    if grid.has(at[0] + bent_x * FEELER, at[1] + bent_y * FEELER, BLOCKS_WALK):
        return heading
    return bent_x, bent_y


def _aim_head(agents: Agents, row: int, at: Point, heading: Point | None) -> None:
    """A walker looks where it is going. A watcher turns to its target once it is near it or has stopped."""
    beliefs = agents.perception.beliefs.scalars
    if agents.orders.scalars.watches[row] and (target := beliefs.target[row]) != NOBODY:
        x, y = beliefs.x[target, row] - at[0], beliefs.y[target, row] - at[1]
        gap = sqrt(x * x + y * y)
        if gap > 0.01 and (heading is None or gap < WATCH_WITHIN or beliefs.sensing[target, row]):
            heading = x / gap, y / gap
    if heading and (heading[0] or heading[1]):
        bodies = agents.bodies.scalars
        bodies.look_x[row], bodies.look_y[row] = heading

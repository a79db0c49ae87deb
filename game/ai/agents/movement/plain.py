"""Path following for one agent at a time, in plain Python. Read this first.

following.py and collisions.py do the same arithmetic on arrays, and a test holds the two equal to the last bit. A numpy
call costs as much as a dozen lines of Python whatever its size, so for a few agents this is also the quicker way.
"""

import math
from collections.abc import Sequence

from ...senses import COMBAT, NOBODY
from ...space import BLOCKS_WALK, Grid, Point, keep_off_walls
from ...space.geometry import TINY
from ..bodies import WALL_RADIUS, Bodies
from ..ground import Ground, pace_at
from ..population import Agents
from .goals import goal_of
from .orders import ROUGHLY

FEW = 20  # Agents. For more, arrays are quicker.

# All in tiles.
SETTLED = 0.25  # Hysteresis: how far one who has arrived can drift before setting off again.
WAYPOINT_REACHED = 0.25
BRINK = 1.5  # How near it comes to the edge of a pit that lies between it and its goal.
BERTH = 1.8  # How wide it goes round its target.
TIGHT_BERTH = 0.8
FEELER = 0.8  # How far along a bent heading it looks for a wall.
WATCH_WITHIN = 6.0
LONGEST_STEP = WALL_RADIUS * 0.95  # A longer one could jump into a wall.


def follow_path(agents: Agents, row: int, tick: int, grounds: Sequence[Ground]) -> Point | None:
    """The step that an agent wants, in tiles. None if it has arrived."""
    orders, beliefs = agents.orders, agents.beliefs
    at = agents.bodies.at(row)
    goal = goal_of(agents, row)
    nudge = orders.nudge_x.item(row), orders.nudge_y.item(row)

    # Seek: head for the goal itself if nothing is in the way, and else for the waypoint.
    heading, left = _toward(at, (goal[0] + nudge[0], goal[1] + nudge[1]))
    direct = orders.direct.item(row)
    if _has_arrived(agents, row, tick, left, nudge, direct):
        _aim_head(agents, row, at, None)
        return None
    if not direct:
        heading, left = _toward(at, (orders.waypoint_x.item(row), orders.waypoint_y.item(row)))
        if left < WAYPOINT_REACHED:
            orders.replan(row, by_tick=tick)

    # A fighter on its way to a fixed place keeps clear of its target too.
    avoided = orders.follows.item(row)
    if avoided == NOBODY and beliefs.alert.item(row) == COMBAT:
        avoided = beliefs.target.item(row)
    if avoided != NOBODY:
        heading = _steer_round(agents.grid, at, heading, left, beliefs.believed(row, avoided), goal)
    _aim_head(agents, row, at, heading)
    stride = min(orders.stride.item(row) * pace_at(agents.grid, grounds, at), left)
    return heading[0] * stride, heading[1] * stride


def take_step(grid: Grid, bodies: Bodies, row: int, x: float, y: float) -> None:
    """Move a body, sliding it along walls."""
    scale = LONGEST_STEP / max(math.sqrt(x * x + y * y), LONGEST_STEP)
    wanted = bodies.x.item(row) + x * scale, bodies.y.item(row) + y * scale
    bodies.place(row, keep_off_walls(grid, wanted, WALL_RADIUS))


def turn(bodies: Bodies, row: int) -> None:
    """Rotate a facing towards where it wants to look, by at most one tick's turn."""
    x, y = bodies.facing(row)
    to_x, to_y = bodies.look_x.item(row), bodies.look_y.item(row)
    cos, sin = bodies.turn_cos.item(row), bodies.turn_sin.item(row)
    if x * to_x + y * to_y < cos:
        sin = -sin if x * to_y - y * to_x < 0 else sin
        to_x, to_y = x * cos - y * sin, x * sin + y * cos
    bodies.facing_x[row], bodies.facing_y[row] = to_x, to_y


def _toward(start: Point, end: Point) -> tuple[Point, float]:
    """A unit vector, or zero, and the distance."""
    x, y = end[0] - start[0], end[1] - start[1]
    gap = math.sqrt(x * x + y * y)
    safe = gap if gap > TINY else TINY
    return (x / safe, y / safe), gap


def _has_arrived(agents: Agents, row: int, tick: int, gap: float, nudge: Point, direct: bool) -> bool:
    orders = agents.orders
    within, had_arrived = orders.within.item(row), orders.arrived.item(row)
    roughly = within >= ROUGHLY
    arrived = False
    if (direct or roughly) and gap <= within + SETTLED:
        # Ground that cannot be crossed counts towards stopping short, so it comes up to the edge of a wide pit.
        short = max(within - math.sqrt(nudge[0] * nudge[0] + nudge[1] * nudge[1]), min(within, BRINK))
        arrived = gap <= short + had_arrived * SETTLED
    if arrived != had_arrived:
        orders.arrived[row] = arrived
        if arrived and not orders.stays.item(row):
            agents.schedule.wake(row, tick)
    if arrived and roughly:
        orders.put_off_plans(row, until=tick + 2)
    return arrived


def _steer_round(grid: Grid, at: Point, heading: Point, left: float, target: Point, goal: Point) -> Point:
    """Obstacle avoidance: bend a heading to the tangent of a circle round the target, if it would cut that circle."""
    x, y = heading
    to_x, to_y = target[0] - at[0], target[1] - at[1]
    ahead = to_x * x + to_y * y
    side = x * to_y - y * to_x
    if not (0 < ahead < left and abs(side) < BERTH):
        return heading
    berth = min(_toward(target, goal)[1] * 0.9, BERTH)
    if abs(side) >= berth:
        return heading

    # Where a wall leaves no room, it tries the other side, and then a tight berth on either.
    wide, tight = (-size if side > 0 else size for size in (berth, min(berth, TIGHT_BERTH)))
    for width in (wide, -wide, tight, -tight):
        if not any(grid.has(target[0] - y * out, target[1] + x * out, BLOCKS_WALK) for out in (width, width * 0.5)):
            break
    else:
        return heading
    if (side if width > 0 else -side) <= -abs(width):
        return heading
    (to_x, to_y), gap = _toward(at, target)
    sin = math.copysign(min(abs(width) / max(gap, TINY), 1.0), width)
    cos = math.sqrt(1 - sin * sin)
    bent_x, bent_y = to_x * cos - to_y * sin, to_x * sin + to_y * cos
    # A bend into a wall would only keep it from the gap that its path leads through.
    if grid.has(at[0] + bent_x * FEELER, at[1] + bent_y * FEELER, BLOCKS_WALK):
        return heading
    return bent_x, bent_y


def _aim_head(agents: Agents, row: int, at: Point, heading: Point | None) -> None:
    """A walker looks where it is going. A watcher turns to its target once it is near it or has stopped."""
    if agents.orders.watches.item(row) and (target := agents.beliefs.target.item(row)) != NOBODY:
        toward, gap = _toward(at, agents.beliefs.believed(row, target))
        if gap > 0.01 and (heading is None or gap < WATCH_WITHIN or agents.beliefs.sensing.item(target, row)):
            heading = toward
    if heading and heading != (0.0, 0.0):
        agents.bodies.turn_toward(row, heading)

"""Act: every enemy's step and turn, as array code."""

import numpy as np

from game.ai.senses import COMBAT, NOBODY
from game.ai.space import BLOCKS_WALK, Bools, Floats, Grid, Ints, keep_many_off_walls, length, separation
from game.ai.space.geometry import TINY, directions
from game.sim.enemy.bodies import FAR, IDLE, STUNNED
from game.sim.player.move import PLAYER_RADIUS
from game.sim.routing import ROUGHLY, WALL_RADIUS, anchors, plan
from game.sim.world import Floor, World

STALLED = 3  # Checks in a row without progress, after which a move has failed.
_STALL_EVERY, _STALL_TILES = 30, 0.2
_LONGEST_STEP = WALL_RADIUS * 0.95  # A longer one could jump into a wall.
_SETTLED = 0.25  # How far one who has arrived can drift before setting off again.
_WAYPOINT_REACHED = 0.25
_BRINK = 1.5
_BERTH = 1.8  # How wide a flanker goes round its target.
_SQUEEZE, _SIDES = 0.8, np.array([[1.0], [-1.0]])
_PROBES = np.array([1.0, 0.5]).reshape(2, 1, 1)  # How far out along a berth it looks for walls.
_WATCH_TILES = 6.0
_SHOVE_DECAY = 0.8
_SIDESTEP = 0.02  # Tiles a tick.
_FAR_EVERY = 8
_GIANT = 0.6  # A radius.

_Pairs = tuple[Floats, Floats]


def move(world: World) -> None:
    floor = world.floor
    bodies = floor.bodies
    if not bodies.count:
        return
    step_x, step_y = bodies.shove_x.copy(), bodies.shove_y.copy()
    if step_x.any() or step_y.any():
        fading = (np.abs(step_x) + np.abs(step_y) > 0.005) * _SHOVE_DECAY
        bodies.shove_x, bodies.shove_y = step_x * fading, step_y * fading

    walking = np.zeros(bodies.count, np.bool_)
    rows = np.flatnonzero((bodies.move_token > 0) & ~(bodies.performing | bodies.frozen))
    if len(rows):
        x, y, walking[rows] = _walk(world, rows)
        step_x[rows] += x
        step_y[rows] += y
    _jostle(world, step_x, step_y, walking)
    _place(floor, step_x, step_y)
    _turn(floor)

    free = (bodies.pose_token == 0) & bodies.alive & (bodies.stunned_until <= world.tick)
    pose = np.where(free, np.where(walking, bodies.gait_pose, IDLE), bodies.pose)
    bodies.pose_since[(pose != bodies.pose) & (pose != STUNNED)] = world.tick
    bodies.pose = pose


def _walk(world: World, rows: Ints) -> tuple[Floats, Floats, Bools]:
    floor = world.floor
    bodies = floor.bodies
    x, y, follows = bodies.x[rows], bodies.y[rows], bodies.follows[rows]
    offset_x, offset_y, within, was_there = (
        bodies.goal_x[rows],
        bodies.goal_y[rows],
        bodies.within[rows],
        bodies.arrived[rows],
    )
    anchor_x, anchor_y = anchors(floor, rows, follows)
    goal_x, goal_y = anchor_x + offset_x, anchor_y + offset_y
    plan(world, rows, goal_x, goal_y)

    nudge_x, nudge_y = bodies.nudge_x[rows], bodies.nudge_y[rows]
    to_x, to_y, direct = goal_x + nudge_x - x, goal_y + nudge_y - y, bodies.direct[rows]
    # Ground that cannot be crossed counts towards stopping short, so it comes up to the edge of a wide pit.
    short = np.maximum(within - length(nudge_x, nudge_y), np.minimum(within, _BRINK))
    arrived = (length(to_x, to_y) <= short + was_there * _SETTLED) & (direct | (within >= ROUGHLY))
    bodies.arrived[rows] = arrived
    bodies.think_at[rows[arrived & ~was_there & ~bodies.stays[rows]]] = world.tick
    way_x, way_y, left = directions(
        np.where(direct, to_x, bodies.way_x[rows] - x), np.where(direct, to_y, bodies.way_y[rows] - y)
    )
    walking = ~arrived
    at_waypoint = rows[walking & ~direct & (left < _WAYPOINT_REACHED)]
    bodies.plan_at[at_waypoint] = np.minimum(bodies.plan_at[at_waypoint], world.tick)
    bodies.plan_at[rows[arrived & (within >= ROUGHLY)]] = world.tick + 2

    wary, beliefs = follows != NOBODY, floor.perception.beliefs
    if not wary.all():
        # A fighter on its way to a fixed place, such as a hive, keeps clear of its target too.
        passing = np.flatnonzero(~wary & (beliefs.alert[rows] == COMBAT))
        if len(passing):
            anchor_x[passing], anchor_y[passing] = anchors(floor, rows[passing], beliefs.target[rows[passing]])
            offset_x, offset_y, wary[passing] = goal_x - anchor_x, goal_y - anchor_y, True
    if wary.any():
        berth = np.minimum(length(offset_x, offset_y) * 0.9, _BERTH) * wary
        way_x, way_y = _go_round(floor.grid, (x, y), (way_x, way_y), left, (anchor_x, anchor_y), berth)
    _aim_heads(floor, rows, way_x, way_y, walking)
    if world.tick % _STALL_EVERY == 0:
        _check_progress(world, rows, walking)
    stride = np.minimum(bodies.stride[rows], left) * walking
    return way_x * stride, way_y * stride, walking


def _go_round(grid: Grid, at: _Pairs, heading: _Pairs, left: Floats, target: _Pairs, berth: Floats) -> _Pairs:
    """Bend a heading to the tangent of a circle round the target, if it would cut through that circle."""
    (x, y), to_x, to_y = heading, target[0] - at[0], target[1] - at[1]
    ahead, side = to_x * x + to_y * y, x * to_y - y * to_x
    rows = np.flatnonzero((np.abs(side) < berth) & (ahead > 0) & (ahead < left))
    if not len(rows):
        return x, y
    # Where a wall leaves no room, it tries the other side, and then a tight squeeze on either.
    side, berth = side[rows], berth[rows]
    widths = np.where(side > 0, -1.0, 1.0) * np.concatenate([berth * _SIDES, np.minimum(berth, _SQUEEZE) * _SIDES])
    probes = widths * _PROBES
    room = ~grid.have(target[0][rows] - y[rows] * probes, target[1][rows] + x[rows] * probes, BLOCKS_WALK).any(axis=0)
    width = widths[room.argmax(axis=0), np.arange(len(rows))]
    bends = room.any(axis=0) & (side * np.sign(width) > -np.abs(width))
    rows, width = rows[bends], width[bends]
    to_x, to_y, gap = directions(to_x[rows], to_y[rows])
    sin = np.copysign(np.minimum(np.abs(width) / np.maximum(gap, TINY), 1.0), width)
    cos = np.sqrt(1 - sin * sin)
    x[rows], y[rows] = to_x * cos - to_y * sin, to_x * sin + to_y * cos
    return x, y


def _aim_heads(floor: Floor, rows: Ints, way_x: Floats, way_y: Floats, walking: Bools) -> None:
    """Walkers look where they are going. Watchers turn to their target once they are near it or have stopped."""
    bodies = floor.bodies
    turning = walking
    if bodies.watches[rows].any():
        targets = floor.perception.beliefs.target[rows]
        target_x, target_y = anchors(floor, rows, targets)
        to_x, to_y, gap = directions(target_x - bodies.x[rows], target_y - bodies.y[rows])
        watching = bodies.watches[rows] & (targets != NOBODY) & (gap > 0.01)
        watching &= ~walking | (gap < _WATCH_TILES) | floor.perception.beliefs.sensing[targets, rows]
        way_x, way_y, turning = np.where(watching, to_x, way_x), np.where(watching, to_y, way_y), walking | watching
    turning = turning & ((way_x != 0) | (way_y != 0))
    bodies.look_x[rows[turning]], bodies.look_y[rows[turning]] = way_x[turning], way_y[turning]


def _check_progress(world: World, rows: Ints, walking: Bools) -> None:
    bodies = world.floor.bodies
    x, y = bodies.x[rows], bodies.y[rows]
    enough = np.minimum(bodies.stride[rows] * (_STALL_EVERY / 4), _STALL_TILES)
    stalled = walking & (length(x - bodies.mark_x[rows], y - bodies.mark_y[rows]) <= enough)
    bodies.stalls[rows] = (bodies.stalls[rows] + 1) * stalled
    bodies.mark_x[rows], bodies.mark_y[rows] = x, y
    bodies.think_at[rows[bodies.stalls[rows] == STALLED]] = world.tick


def _jostle(world: World, step_x: Floats, step_y: Floats, walking: Bools) -> None:
    bodies = world.floor.bodies
    charging = np.zeros(bodies.count, np.bool_)  # Nothing turns a charge aside.
    charging[[row for row, act in world.floor.performances.items() if act.phase == "charge"]] = True
    rows = np.flatnonzero(bodies.alive if world.tick % _FAR_EVERY == 0 else bodies.alive & (bodies.detail != FAR))
    if not len(rows):
        return
    x, y, radius, loose = bodies.x[rows], bodies.y[rows], bodies.radius[rows], ~(bodies.frozen | charging)[rows]
    # Those who stand give way to those who walk, so nobody corks a doorway.
    give = bodies.give[rows] * np.where(walking[rows] | bodies.performing[rows], 0.4, 1.0) * loose
    new_x, new_y = step_x[rows], step_y[rows]
    # A giant would cork any passage, so its allies pass between its legs.
    solid = slice(None) if radius.max() <= _GIANT else radius <= _GIANT
    new_x[solid], new_y[solid] = separation(*(part[solid] for part in (x, y, radius, give, new_x, new_y)))
    for player in world.players:
        if player.up:
            out_x, out_y = x + new_x - player.at[0], y + new_y - player.at[1]
            room = radius + PLAYER_RADIUS
            inside = np.flatnonzero(out_x * out_x + out_y * out_y < room * room)
            if len(inside):
                out_x, out_y, gap = directions(out_x[inside] + 1e-6, out_y[inside])
                # One who walks into a player dead centre would never slide off to either side.
                across = step_y[rows[inside]] * out_x - step_x[rows[inside]] * out_y
                aside = np.copysign(_SIDESTEP, across + 0.0) * (walking[rows[inside]] & (np.abs(across) < _SIDESTEP))
                new_x[inside] += out_x * (room[inside] - gap) - out_y * aside
                new_y[inside] += out_y * (room[inside] - gap) + out_x * aside
    step_x[rows], step_y[rows] = new_x * loose, new_y * loose


def _place(floor: Floor, step_x: Floats, step_y: Floats) -> None:
    bodies = floor.bodies
    rows = np.flatnonzero((step_x != 0) | (step_y != 0))
    if len(rows):
        x, y = step_x[rows], step_y[rows]
        scale = _LONGEST_STEP / np.maximum(length(x, y), _LONGEST_STEP)
        x, y = bodies.x[rows] + x * scale, bodies.y[rows] + y * scale
        bodies.x[rows], bodies.y[rows] = keep_many_off_walls(floor.grid, x, y, WALL_RADIUS)


def _turn(floor: Floor) -> None:
    bodies = floor.bodies
    rows = np.flatnonzero(((bodies.facing_x != bodies.look_x) | (bodies.facing_y != bodies.look_y)) & ~bodies.frozen)
    if len(rows):
        x, y, to_x, to_y = bodies.facing_x[rows], bodies.facing_y[rows], bodies.look_x[rows], bodies.look_y[rows]
        cos, sin = bodies.turn_cos[rows], bodies.turn_sin[rows]
        there = x * to_x + y * to_y >= cos
        sin = np.where(x * to_y - y * to_x < 0, -sin, sin)
        bodies.facing_x[rows] = np.where(there, to_x, x * cos - y * sin)
        bodies.facing_y[rows] = np.where(there, to_y, x * sin + y * cos)

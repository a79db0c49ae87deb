"""The one function that moves a player: for the host, and for a guest's prediction."""

from typing import NamedTuple

from game.ai.space import Grid, direction, distance, keep_off_walls
from game.ai.space.geometry import along
from game.records.input import DODGE, FULL_TILT, RUN, WALK, Input
from game.records.snapshot import Motion, Pace
from game.records.terrain import WATER
from game.records.units import TICKS_PER_SECOND, Point, tick_at
from game.sim.player.gear import Abilities, Perks

PLAYER_RADIUS = 0.3
_SECOND_WIND = 2 / 3  # The fatigue below which one who was winded can run again.


class Moved(NamedTuple):
    motion: Motion
    wanted: float  # Tiles that it would have gone with nothing in the way.
    gait: int  # A winded player walks, whatever was asked for.


def pace_of(body: Abilities, perks: Perks) -> Pace:
    sneak, walk, run, dodge = (
        speed / TICKS_PER_SECOND for speed in (body.sneak * perks.sneak_speed, body.walk, body.run, body.dodge)
    )
    return Pace(
        (sneak, walk, run),
        dodge,
        tick_at(body.dodge_time),
        tick_at(body.dodge_rest * perks.dodge_rest),
        tiring=1 / (body.stamina * perks.stamina * TICKS_PER_SECOND),
        recovery=1 / (body.stamina_rest * TICKS_PER_SECOND),
        wading=body.wading,
    )


def move_player(grid: Grid, motion: Motion, pace: Pace, given: Input) -> Moved:
    facing = direction((0, 0), (given.aim_x, given.aim_y), motion.facing)
    tilt: Point = (given.move_x, given.move_y)
    gait = WALK if given.gait == RUN and motion.winded else given.gait
    heading, stride = direction((0, 0), tilt), pace.strides[gait] * min(distance((0, 0), tilt) / FULL_TILT, 1.0)
    fatigue = (
        min(motion.fatigue + pace.tiring, 1.0) if gait == RUN and stride else max(motion.fatigue - pace.recovery, 0.0)
    )
    winded = fatigue >= 1 or (motion.winded and fatigue > _SECOND_WIND)
    dodge, rest, roll = max(motion.dodge - 1, 0), max(motion.rest - 1, 0), motion.roll
    if given.buttons & DODGE and not motion.dodge_held and not rest:
        dodge, rest, roll = pace.dodge_ticks, pace.dodge_ticks + pace.rest_ticks, heading if stride else facing
    if dodge:
        heading, stride = roll, pace.dodge_stride
    if grid.has(*motion.at, WATER):
        stride *= pace.wading
    at = keep_off_walls(grid, along(motion.at, heading, min(stride, PLAYER_RADIUS * 0.95)), PLAYER_RADIUS)
    return Moved(Motion(at, facing, dodge, rest, roll, bool(given.buttons & DODGE), fatigue, winded), stride, gait)

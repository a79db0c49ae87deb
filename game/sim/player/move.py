"""The one function that moves a player: for the host, and for a guest's prediction."""

import math
from typing import NamedTuple

from game.ai.space import Grid, direction, keep_off_walls
from game.ai.space.geometry import along
from game.records.input import DODGE, FULL_TILT, RUN, WALK, Input
from game.records.snapshot import Motion, Pace
from game.records.terrain import WATER
from game.records.units import TICKS_PER_SECOND, tick_at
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
    gait = WALK if given.gait == RUN and motion.winded else given.gait
    tilt = math.sqrt(given.move_x * given.move_x + given.move_y * given.move_y)
    heading = (given.move_x / tilt, given.move_y / tilt) if tilt else (0.0, 0.0)
    stride = pace.strides[gait] * (tilt / FULL_TILT if tilt < FULL_TILT else 1.0)

    if gait == RUN and stride:
        fatigue = min(motion.fatigue + pace.tiring, 1.0)
    else:
        fatigue = motion.fatigue - pace.recovery if motion.fatigue > pace.recovery else 0.0
    winded = fatigue >= 1 or (motion.winded and fatigue > _SECOND_WIND)

    dodge = motion.dodge - 1 if motion.dodge > 0 else 0
    rest = motion.rest - 1 if motion.rest > 0 else 0
    roll, is_held = motion.roll, bool(given.buttons & DODGE)
    if is_held and not motion.dodge_held and not rest:
        dodge, rest, roll = pace.dodge_ticks, pace.dodge_ticks + pace.rest_ticks, heading if stride else facing
    if dodge:
        heading, stride = roll, pace.dodge_stride

    if grid.has(*motion.at, WATER):
        stride *= pace.wading
    at = keep_off_walls(grid, along(motion.at, heading, min(stride, PLAYER_RADIUS * 0.95)), PLAYER_RADIUS)
    return Moved(Motion(at, facing, dodge, rest, roll, is_held, fatigue, winded), stride, gait)

"""What one player asks for on one tick. All integers, so that it records and travels exactly."""

from typing import Annotated

from msgspec import Meta, Struct

from game.records.units import MAX_MAP_SIDE, MILLI, Point

SNEAK, WALK, RUN = range(3)
GAITS = ("sneak", "walk", "run")

# Buttons. SHOOT repeats while held; USE (revive a friend) is held; the others act when pressed.
SHOOT, DODGE, STRIKE, THROW, SWAP, USE, PLACE = (1 << bit for bit in range(7))

FULL_TILT = 100
_AIM_LIMIT = MAX_MAP_SIDE * MILLI
_Tilt = Annotated[int, Meta(ge=-FULL_TILT, le=FULL_TILT)]
_Aim = Annotated[int, Meta(ge=-_AIM_LIMIT, le=_AIM_LIMIT)]


class Input(Struct, frozen=True, array_like=True):
    move_x: _Tilt = 0  # A longer move than FULL_TILT is shortened to it.
    move_y: _Tilt = 0
    aim_x: _Aim = 0  # From the player to the aim point, in thousandths of a tile. (0, 0) keeps the facing.
    aim_y: _Aim = 0
    gait: Annotated[int, Meta(ge=SNEAK, le=RUN)] = WALK
    buttons: Annotated[int, Meta(ge=0, lt=PLACE * 2)] = 0
    choice: Annotated[int, Meta(ge=0, le=3)] = 0  # Picks an offered upgrade, counting from 1.


def make_input(move: Point = (0, 0), aim: Point = (0, 0), gait: int = WALK, buttons: int = 0, choice: int = 0) -> Input:
    """Round a move (-1 to 1 on each axis) and an aim (tiles from the player) into an Input."""
    move_x, move_y = _limited(move[0] * FULL_TILT, FULL_TILT), _limited(move[1] * FULL_TILT, FULL_TILT)
    aim_x, aim_y = _limited(aim[0] * MILLI, _AIM_LIMIT), _limited(aim[1] * MILLI, _AIM_LIMIT)
    return Input(move_x, move_y, aim_x, aim_y, gait, buttons, choice)


def _limited(value: float, limit: int) -> int:
    whole = round(value)
    return limit if whole > limit else -limit if whole < -limit else whole

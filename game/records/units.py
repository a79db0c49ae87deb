"""Positions are in tiles with y down; time is in ticks."""

import math

from game.ai.clock import TICKS_PER_SECOND as TICKS_PER_SECOND

Point = tuple[float, float]

STATE_VERSION = 2  # Of the world's state. Its hashes and keyframes can be compared only within one version.
# Columns hold thousandths, so that they are integers and a trace has three decimals.
MILLI = 1000

MAX_PLAYERS = 4  # In co-op.
MAX_BODIES = 16  # Players in one world, counting scripted ones, dummies and those who have left.
MAX_SENTRIES = 64  # On one floor, wrecks included.
MAX_ENEMIES = 5000
MAX_MAP_SIDE = 512

# Every jump lasts as long, so that its height can be drawn from its pose alone.
JUMP_POSE = "jump"
JUMP_TICKS = 24


def tick_at(seconds: float) -> int:
    """The tick on which something timed at `seconds` happens; also a duration in ticks."""
    return max(1, round(TICKS_PER_SECOND * seconds))


def cell_of(at: Point) -> tuple[int, int]:
    """The column and row that a position lies in."""
    return math.floor(at[0]), math.floor(at[1])

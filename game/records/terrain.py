"""Levels and snapshots as a Grid: the one place that says what each kind of cell stops."""

import math
from collections.abc import Iterable

import numpy as np

from game.ai.space import BLOCKS_SIGHT, BLOCKS_WALK, DOOR, LOW, MUFFLES, Floats, Grid, Lamp, light_map
from game.ai.space import WALL as WALL_FLAGS
from game.records.level import FLOOR, HAZARDS, LOW_COVER, PIT, WALL, Level, Thing
from game.records.snapshot import Prop, Snapshot

TERRAIN_FLAGS = {FLOOR: 0, WALL: WALL_FLAGS, PIT: BLOCKS_WALK, LOW_COVER: BLOCKS_WALK | LOW}
# A closed door does not stop feet, because it opens for whoever comes near.
CLOSED_DOOR, OPEN_DOOR = DOOR | BLOCKS_SIGHT | MUFFLES, DOOR
CRATE = BLOCKS_WALK | BLOCKS_SIGHT
_DOOR_FLAGS = {"open": OPEN_DOOR, "closed": CLOSED_DOOR, "locked": WALL_FLAGS}

# Hazards take the bits that `game.ai.space` leaves free. They stay under whatever is put on the cell.
LOUD = 32
WATER = 64
DARK = 128
HAZARD_FLAGS = {"loud": LOUD, "water": WATER, "dark": DARK}
ANY_HAZARD = LOUD | WATER | DARK


def level_grid(level: Level) -> Grid:
    """The level at its start: doors and gates closed but not locked, and crates whole."""
    return _grid(level, (), level.things)


def snapshot_grid(level: Level, snapshot: Snapshot) -> Grid:
    """The level as it is now. Keep the result while `snapshot.props` and `snapshot.edits` stay the same."""
    return _grid(level, snapshot.edits, snapshot.props)


def lamps_among(things: Iterable[Thing | Prop]) -> tuple[Lamp, ...]:
    return tuple(Lamp(thing.at, thing.radius, thing.strength) for thing in things if thing.type == "light")


def light_on(grid: Grid, lamps: tuple[Lamp, ...], ambient: float) -> Floats:
    """How lit each cell is, by `grid.index`. No light reaches into darkness."""
    return grid.cached(
        BLOCKS_SIGHT | DARK,
        ("light outside darkness", lamps, ambient),
        lambda: np.where(grid.flat & DARK, 0.0, light_map(grid, lamps, ambient)),
    )


def flags_under(thing: Thing | Prop) -> int:
    """What a door, a gate or a crate does to its cell."""
    state = thing.state if isinstance(thing, Prop) else "closed"
    return CRATE if thing.type == "crate" else _DOOR_FLAGS.get(state, CLOSED_DOOR)


def _grid(level: Level, edits: Iterable[tuple[int, int, str]], things: Iterable[Thing | Prop]) -> Grid:
    flags = Grid.from_text(level.rows, TERRAIN_FLAGS).flags.copy()
    for column, row, mark in edits:
        flags[row, column] = TERRAIN_FLAGS[mark]
    for thing in things:
        column, row = math.floor(thing.at[0]), math.floor(thing.at[1])
        if thing.type in ("door", "gate", "crate") and 0 <= column < level.width and 0 <= row < level.height:
            flags[row, column] = flags[row, column] or flags_under(thing)
    if level.hazards:
        flags |= Grid.from_text(level.hazards, {HAZARDS[name]: flag for name, flag in HAZARD_FLAGS.items()}).flags
    return Grid(flags)

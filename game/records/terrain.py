"""Levels and snapshots as a Grid: the one place that says what each kind of cell stops."""

import math
from collections.abc import Iterable

from game.ai.space import BLOCKS_SIGHT, BLOCKS_WALK, DOOR, LOW, MUFFLES, Grid, Lamp
from game.ai.space import WALL as WALL_FLAGS
from game.records.level import FLOOR, LOW_COVER, PIT, WALL, Level, Thing
from game.records.snapshot import Prop, Snapshot

TERRAIN_FLAGS = {FLOOR: 0, WALL: WALL_FLAGS, PIT: BLOCKS_WALK, LOW_COVER: BLOCKS_WALK | LOW}
# A closed door does not stop feet, because it opens for whoever comes near.
CLOSED_DOOR, OPEN_DOOR = DOOR | BLOCKS_SIGHT | MUFFLES, DOOR
CRATE = BLOCKS_WALK | BLOCKS_SIGHT


def level_grid(level: Level) -> Grid:
    """The level at its start: doors closed and crates whole."""
    return _grid(level, (), level.things)


def snapshot_grid(level: Level, snapshot: Snapshot) -> Grid:
    """The level as it is now. Keep the result while `snapshot.props` and `snapshot.edits` stay the same."""
    return _grid(level, snapshot.edits, snapshot.props)


def lamps_among(things: Iterable[Thing | Prop]) -> tuple[Lamp, ...]:
    return tuple(Lamp(thing.at, thing.radius, thing.strength) for thing in things if thing.type == "light")


def _grid(level: Level, edits: Iterable[tuple[int, int, str]], things: Iterable[Thing | Prop]) -> Grid:
    flags = Grid.from_text(level.rows, TERRAIN_FLAGS).flags.copy()
    for column, row, mark in edits:
        flags[row, column] = TERRAIN_FLAGS[mark]
    for thing in things:
        column, row = math.floor(thing.at[0]), math.floor(thing.at[1])
        if thing.type in ("door", "crate") and 0 <= column < level.width and 0 <= row < level.height:
            is_open = isinstance(thing, Prop) and thing.state == "open"
            flags[row, column] = flags[row, column] or (
                CRATE if thing.type == "crate" else OPEN_DOOR if is_open else CLOSED_DOOR
            )
    return Grid(flags)

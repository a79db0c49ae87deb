"""Props: placing them, keeping the grid in step with them, and doors."""

import math

import numpy as np
from msgspec.structs import replace

from game.ai.agents.knowledge.clues import Clue
from game.ai.space import DOOR, Bools
from game.records.input import RUN, SNEAK
from game.records.level import Thing
from game.records.snapshot import Prop
from game.records.terrain import ANY_HAZARD, TERRAIN_FLAGS, flags_under, lamps_among
from game.records.units import Point, cell_of
from game.sim.world import Floor, World, rounded

PROP_TYPES = ("hive", "light", "door", "crate", "pickup", "exit", "ward", "gate")

_WARD_REACH = 1.4  # Tiles.
_DOOR_REACH = 1.15  # On each axis, from the door's centre. A body is never this near without the door being open.
_DOOR_STAYS = 90  # Ticks.
_DOOR_LEFT_OPEN = 1200  # Ticks, behind a player who runs.
_DOORS_EVERY = 2


def new_prop(world: World, thing: Thing) -> Prop:
    column, row = cell_of(thing.at)
    at = (column + 0.5, row + 0.5) if thing.type in ("door", "gate", "crate") else rounded(thing.at)
    if thing.type == "light":
        return Prop(world.new_id(), "light", at, radius=thing.radius, strength=thing.strength)
    if thing.type == "ward":
        return Prop(world.new_id(), "ward", at, "lit", radius=_WARD_REACH)
    if thing.type == "gate":
        return Prop(world.new_id(), "door", at, "closed")
    states = {"door": "closed", "exit": "open", "pickup": thing.kind or "health"}
    return Prop(world.new_id(), thing.type, at, states.get(thing.type, ""))


def swap_prop(world: World, old: Prop | None, new: Prop | None) -> None:
    """Add, change or remove a prop."""
    floor = world.floor
    kept = (new if prop is old else prop for prop in floor.props) if old else (*floor.props, new)
    floor.props = tuple(prop for prop in kept if prop)
    if old and old.type == "door" and not (new and new.state == "open"):
        floor.agents.clues.remove("door", old.at)
    changed = new or old
    if changed and changed.type in ("door", "crate"):
        refresh_cell(floor, *cell_of(changed.at))
    elif changed and changed.type == "light":
        floor.lamps = lamps_among(floor.props)


def prop_in(floor: Floor, cell: tuple[int, int], types: tuple[str, ...]) -> Prop | None:
    centre = cell[0] + 0.5, cell[1] + 0.5
    return next((prop for prop in floor.props if prop.at == centre and prop.type in types), None)


def refresh_cell(floor: Floor, column: int, row: int) -> None:
    if not floor.grid.index(column, row):
        return
    painted = (mark for x, y, mark in floor.edits if (x, y) == (column, row))
    flags = TERRAIN_FLAGS[next(painted, floor.level.rows[row][column])]
    if not flags and (prop := prop_in(floor, (column, row), ("door", "crate"))):
        flags = flags_under(prop)
    floor.grid.set(column, row, flags | floor.grid.flags.item(row, column) & ANY_HAZARD)


def work_doors(world: World) -> None:
    """A door opens for anyone beside it, and closes a while after they have gone.

    One that a player has opened is evidence until it closes, unless they eased it open at a sneak.
    """
    if world.tick % _DOORS_EVERY != 1:
        return
    floor, grid, bodies = world.floor, world.floor.grid, world.agents.bodies
    beside = grid.cached(DOOR, "beside doors", lambda: _beside_doors(floor))
    if beside is None:
        return
    rows = bodies.standing_on(grid, beside)
    for player in world.players:
        if player.present and beside[grid.index(*player.at)]:
            runs = player.gait == RUN and player.velocity != (0, 0)
            for column, row in _hold_doors(world, player.at, _DOOR_LEFT_OPEN if runs else _DOOR_STAYS):
                if player.gait != SNEAK:
                    floor.agents.clues.add(Clue("door", (column + 0.5, row + 0.5)))
    for row in rows:
        _hold_doors(world, bodies.at(row), _DOOR_STAYS)
    for cell in [cell for cell, tick in floor.doors_close_at.items() if tick <= world.tick]:
        del floor.doors_close_at[cell]
        _swing(world, cell, "closed")


def _hold_doors(world: World, at: Point, ticks: int) -> list[tuple[int, int]]:
    """Keep the doors beside a place open for so long. Returns their cells."""
    floor, (x, y) = world.floor, at
    columns = range(math.ceil(x - 0.5 - _DOOR_REACH), math.floor(x - 0.5 + _DOOR_REACH) + 1)
    rows = range(math.ceil(y - 0.5 - _DOOR_REACH), math.floor(y - 0.5 + _DOOR_REACH) + 1)
    cells = [(column, row) for column in columns for row in rows if floor.grid.has(column, row, DOOR)]
    for cell in cells:
        if cell not in floor.doors_close_at:
            _swing(world, cell, "open")
        floor.doors_close_at[cell] = world.tick + ticks
    return cells


def _beside_doors(floor: Floor) -> Bools | None:
    doors = (floor.grid.flat & DOOR) != 0
    if not doors.any():
        return None
    across = doors | np.roll(doors, 1) | np.roll(doors, -1)
    around: Bools = across | np.roll(across, floor.grid.stride) | np.roll(across, -floor.grid.stride)
    return around


def _swing(world: World, cell: tuple[int, int], state: str) -> None:
    if door := prop_in(world.floor, cell, ("door",)):
        swap_prop(world, door, replace(door, state=state))
        world.sound("door", None, door.at)

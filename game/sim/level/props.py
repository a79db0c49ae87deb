"""Props: placing them, keeping the grid in step with them, and doors."""

import math

import numpy as np
from msgspec.structs import replace

from game.ai.space import DOOR, Bools
from game.records.level import Thing
from game.records.snapshot import Prop
from game.records.terrain import ANY_HAZARD, TERRAIN_FLAGS, flags_under, lamps_among
from game.records.units import cell_of
from game.sim.world import Floor, World, rounded

PROP_TYPES = ("hive", "light", "door", "crate", "pickup", "exit", "ward", "gate")

_WARD_REACH = 1.4  # Tiles.
_DOOR_REACH = 1.15  # On each axis, from the door's centre. A body is never this near without the door being open.
_DOOR_STAYS = 90  # Ticks.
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
    """A door opens for anyone beside it, and closes a while after they have gone."""
    if world.tick % _DOORS_EVERY != 1:
        return
    floor, grid, bodies = world.floor, world.floor.grid, world.agents.bodies
    beside = grid.cached(DOOR, "beside doors", lambda: _beside_doors(floor))
    if beside is None:
        return
    rows = np.flatnonzero(beside[grid.indices(bodies.x, bodies.y)] & bodies.alive)
    places = [*zip(bodies.x[rows].tolist(), bodies.y[rows].tolist(), strict=True)]
    places += (player.at for player in world.players if player.present and beside[grid.index(*player.at)])
    for x, y in places:
        for column in range(math.ceil(x - 0.5 - _DOOR_REACH), math.floor(x - 0.5 + _DOOR_REACH) + 1):
            for row in range(math.ceil(y - 0.5 - _DOOR_REACH), math.floor(y - 0.5 + _DOOR_REACH) + 1):
                if grid.has(column, row, DOOR):
                    if (column, row) not in floor.doors_close_at:
                        _swing(world, (column, row), "open")
                    floor.doors_close_at[column, row] = world.tick + _DOOR_STAYS
    for cell in [cell for cell, tick in floor.doors_close_at.items() if tick <= world.tick]:
        del floor.doors_close_at[cell]
        _swing(world, cell, "closed")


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

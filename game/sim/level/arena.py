"""A boss behind gates. It sleeps until a player comes in or shoots it, and then nobody leaves."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.ai.space import BLOCKS_WALK, Bools, Grid, keep_off_walls, length, nearest_floor, regions
from game.records.level import Level
from game.records.terrain import TERRAIN_FLAGS
from game.records.units import Point, cell_of
from game.sim.level.props import prop_in, swap_prop
from game.sim.level.spawning import beside, level_start
from game.sim.level.wards import boss_rows, lit_wards
from game.sim.player.move import PLAYER_RADIUS
from game.sim.rules import Rules
from game.sim.world import Floor, World

_CLEAR_OF_GATES = 1.9  # Tiles.


def prepare_arena(world: World, rules: Rules) -> None:
    floor, bodies = world.floor, world.agents.bodies
    if not floor.level.all("gate"):
        return
    if lit_wards(floor):
        _lock_gates(world)
    labels, grid = _rooms_between_gates(floor), floor.grid
    outside = labels[grid.index(*level_start(floor))]
    awake = (row for row in boss_rows(world, rules) if not bodies.frozen[row])
    floor.sleepers = tuple(row for row in awake if labels[grid.index(*bodies.at(row))] != outside)
    bodies.frozen[list(floor.sleepers)] = True


def watch_arena(world: World) -> None:
    floor, bodies = world.floor, world.agents.bodies
    if not floor.sleepers:
        return
    inside = _well_inside(floor)
    names = [world.agents.names[row] for row in floor.sleepers]
    is_hit = any(event.type == "damage" and event.to in names for event in world.events)
    if not is_hit and not any(player.up and inside[floor.grid.index(*player.at)] for player in world.players):
        return
    bodies.frozen[list(floor.sleepers)] = False
    for row in floor.sleepers:
        world.agents.schedule.interrupt(row)
    floor.sleepers = ()
    floor.is_sealed = True
    _lock_gates(world)
    for slot, player in enumerate(world.players):
        if inside.any() and not inside[floor.grid.index(*player.at)]:
            player.motion = replace(player.motion, at=beside(floor, _nearest(floor.grid, inside, player.at), slot))
    world.emit("sealed", at=floor.level.all("gate")[0].at)


def _lock_gates(world: World) -> None:
    floor, bodies = world.floor, world.agents.bodies
    for cell in (cell_of(gate.at) for gate in floor.level.all("gate")):
        if door := prop_in(floor, cell, ("door",)):
            floor.doors_close_at.pop(cell, None)
            swap_prop(world, door, replace(door, state="locked"))
            world.sound("gate" if floor.is_sealed else "", None, door.at)
    for row in np.flatnonzero(floor.grid.has_many(bodies.x, bodies.y, BLOCKS_WALK)).tolist():
        clear = nearest_floor(floor.grid, bodies.at(row)) or bodies.at(row)
        bodies.place(row, keep_off_walls(floor.grid, clear, PLAYER_RADIUS))


def _rooms_between_gates(floor: Floor) -> NDArray[np.int32]:
    """A label for each cell, by `grid.index`, as if gates were walls and crates were broken."""
    return floor.grid.cached(0, "between gates", lambda: regions(_with_gates_shut(floor.level)))


def _with_gates_shut(level: Level) -> Grid:
    grid = Grid.from_text(level.rows, TERRAIN_FLAGS)
    for gate in level.all("gate"):
        grid.set(*cell_of(gate.at), BLOCKS_WALK)
    return grid


def _well_inside(floor: Floor) -> Bools:
    """The cells of the sleeping boss's room from which a gate can shut behind a player."""
    labels, grid = _rooms_between_gates(floor), floor.grid
    label = labels[grid.index(*floor.agents.bodies.at(floor.sleepers[0]))]

    def work_out() -> Bools:
        y, x = (part - 0.5 for part in np.divmod(np.arange(len(labels)), grid.stride))
        gaps = np.min([length(x - gate.at[0], y - gate.at[1]) for gate in floor.level.all("gate")], axis=0)
        cells: Bools = (labels == label) & (gaps > _CLEAR_OF_GATES)
        return cells

    return grid.cached(0, ("arena", int(label)), work_out)


def _nearest(grid: Grid, cells: Bools, at: Point) -> Point:
    y, x = (part - 0.5 for part in np.divmod(np.flatnonzero(cells), grid.stride))
    nearest = length(x - at[0], y - at[1]).argmin()
    return x.item(nearest), y.item(nearest)

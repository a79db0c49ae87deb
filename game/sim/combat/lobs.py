"""Lobbed shots. One flies over everyone to a place that is fixed when it is thrown, and bursts there."""

from game.ai.senses import NOBODY
from game.ai.space import BLOCKS_SIGHT, Grid, distance, line_clear
from game.ai.space.dijkstra import dijkstra_map
from game.ai.space.geometry import along, direction
from game.records.units import Point
from game.sim.combat.damage import damage, hit_prop, is_breakable
from game.sim.combat.victims import victims_near
from game.sim.enemy.state import Shell
from game.sim.player.move import PLAYER_RADIUS
from game.sim.rules import Rules
from game.sim.world import World

_CRATE_FACE = 0.75  # Tiles from a crate's centre to just outside its corner.


def can_lob(grid: Grid, start: Point, end: Point, reach: float) -> bool:
    """It goes over pits and low cover and round corners, but not through a wall or a closed door."""
    if distance(start, end) > reach:
        return False
    if line_clear(grid, start, end):
        return True
    return dijkstra_map(grid, start, reach, BLOCKS_SIGHT).distance(end) <= reach


def land_shells(world: World, rules: Rules) -> None:
    floor = world.floor
    for shell in floor.shells.copy():
        if shell.lands_on <= world.tick:
            floor.shells.remove(shell)
            _burst(world, rules, shell)


def _burst(world: World, rules: Rules, shell: Shell) -> None:
    """It hurts all who are inside the mark and not behind a wall, the thrower's allies too."""
    grid, thrower, centre = world.floor.grid, world.agents.entity(shell.row), shell.lands_at
    world.emit("blast", thrower.name, name=shell.cause, at=centre, radius=shell.radius)
    world.sound(shell.sound, thrower.name, centre)
    # A player whose centre is outside the mark is safe.
    for victim, at in victims_near(world, centre, shell.radius - PLAYER_RADIUS, shell.row, hurts_allies=True):
        if line_clear(grid, centre, at):
            damage(world, rules, thrower, victim, shell.damage, shell.cause, shell.thrown_from)
    for crate in filter(is_breakable, world.floor.props_of("crate")):
        face = along(crate.at, direction(crate.at, centre), _CRATE_FACE)
        if distance(centre, crate.at) <= shell.radius and line_clear(grid, centre, face):
            hit_prop(world, rules, crate, shell.damage, NOBODY)

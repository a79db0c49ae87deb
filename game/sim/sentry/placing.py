"""Putting a sentry down."""

from itertools import count

from game.ai.agents import Entity
from game.ai.problems import refuse
from game.ai.space import can_walk, keep_off_walls, nearest_floor
from game.ai.space.geometry import along
from game.records.units import MAX_SENTRIES, Point, tick_at
from game.sim.rules import Rules
from game.sim.sentry.state import SENTRY, SENTRY_RADIUS, Sentry
from game.sim.world import World

_ARMS_LENGTH = 0.9  # Tiles.


def place_sentry(world: World, rules: Rules, slot: int) -> None:
    """A player puts one down in front of them, or at their feet if something is in the way."""
    player = world.players[slot]
    if player.sentries <= 0 or len(world.floor.sentries) >= MAX_SENTRIES:
        return
    player.sentries -= 1
    ahead = along(player.at, player.motion.facing, _ARMS_LENGTH)
    at = ahead if can_walk(world.floor.grid, player.at, ahead, 0.0) else player.at
    add_sentry(world, rules, at, player.motion.facing, slot)
    world.sound("sentry_place", player.name, at)


def add_sentry(world: World, rules: Rules, at: Point, facing: Point, owner: int = 0) -> None:
    """They are called sentry1, sentry2 and so on. Raises BadInput past the limit."""
    floor = world.floor
    if len(floor.sentries) >= MAX_SENTRIES:
        raise refuse(f"a floor has room for {MAX_SENTRIES} sentries")
    taken = {*floor.agents.names, *(player.name for player in world.players)}
    taken |= {sentry.entity.name for sentry in floor.sentries}
    name = next(name for number in count(1) if (name := f"{SENTRY}{number}") not in taken)
    at = keep_off_walls(floor.grid, nearest_floor(floor.grid, at) or at, SENTRY_RADIUS)
    ready_at = world.tick + tick_at(rules.gear.sentry.unfold)
    floor.sentries.append(Sentry(Entity(SENTRY, len(floor.sentries), name), owner, at, facing, world.tick, ready_at))

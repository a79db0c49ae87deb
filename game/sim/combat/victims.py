"""Who stands where an enemy's attack lands."""

from typing import NamedTuple

from game.ai.agents import Entity
from game.ai.agents.entity import PLAYER
from game.ai.agents.line_of_fire import spared_by
from game.ai.space import distance
from game.records.units import Point
from game.sim.player.move import PLAYER_RADIUS
from game.sim.sentry.state import SENTRY_RADIUS
from game.sim.world import World


class Victim(NamedTuple):
    entity: Entity
    at: Point


def player_entity(world: World, slot: int) -> Entity:
    return Entity(PLAYER, slot, world.players[slot].name)


def entity_named(world: World, name: str | None) -> Entity | None:
    for slot, player in enumerate(world.players):
        if player.name == name:
            return player_entity(world, slot)
    for sentry in world.floor.sentries:
        if sentry.entity.name == name:
            return sentry.entity
    return world.agents.entity(world.agents.names.index(name)) if name in world.agents.names else None


def victims_near(world: World, at: Point, reach: float, attacker: int, hurts_allies: bool = False) -> list[Victim]:
    """All whose edge is within `reach` tiles of a point, but for the row `attacker` and those whom it spares."""
    found = []
    for slot, player in enumerate(world.players):
        if player.up and distance(at, player.at) <= reach + PLAYER_RADIUS:
            found.append(Victim(player_entity(world, slot), player.at))
    for sentry in world.floor.sentries:
        if sentry.health > 0 and distance(at, sentry.at) <= reach + SENTRY_RADIUS:
            found.append(Victim(sentry.entity, sentry.at))
    agents = world.floor.agents
    rows = [row for row in agents.bodies.within(at, reach) if row != attacker]
    if rows and not hurts_allies:
        spared = spared_by(agents, attacker)
        rows = [row for row in rows if not spared[row]]
    return found + [Victim(agents.entity(row), agents.bodies.at(row)) for row in rows]

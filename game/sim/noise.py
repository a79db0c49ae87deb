"""Noises: shown to the players as an event, and heard by the enemies."""

from game.ai import agents
from game.ai.senses import NOBODY
from game.records.units import Point
from game.sim.host import GameHost
from game.sim.rules import Rules
from game.sim.world import World


def make_noise(
    world: World, rules: Rules, name: str, at: Point, radius: float, slot: int, gives_away: bool = True
) -> None:
    """A noise by a player, or by NOBODY. A decoy or an impact does not give away who caused it."""
    if radius > 0:
        world.emit("noise", None if slot == NOBODY else world.players[slot].name, name=name, at=at, radius=radius)
        agents.make_noise(GameHost(world, rules), at, radius, slot if gives_away else NOBODY)

"""What the stairs give: a choice of upgrades, and more for a floor that was ghosted or cleared."""

from game.ai.rng import Rng, mix
from game.sim.player.pickups import add_ammunition
from game.sim.player.upgrades import give_upgrade, upgrades_to_offer
from game.sim.rules import Rules
from game.sim.world import World

_OFFERS = 3


def note_discovery(world: World) -> None:
    """A floor is ghosted until an enemy takes a player for its target."""
    if world.events and world.floor.is_ghosted:
        names = [player.name for player in world.players]
        world.floor.is_ghosted = not any(event.type == "noticed" and event.to in names for event in world.events)


def reward_floor(world: World, rules: Rules) -> None:
    floor, gear = world.floor, rules.gear
    if floor.is_ghosted:
        world.emit("earned", name="ghost", at=world.players[0].at)
        for slot in range(len(world.players)):
            give_upgrade(world, rules, slot, build="ghost")
    if not world.agents.bodies.alive.any():
        world.emit("earned", name="cleared", at=world.players[0].at)
        for player in world.players:
            player.health = min(round(player.health + gear.body.cleared_rest, 6), 1.0) if player.up else player.health
            add_ammunition(player, rules)
    for slot, player in enumerate(world.players):
        rng = Rng(mix(world.seed, floor.number, slot))
        player.offers = tuple(upgrades_to_offer(gear, player.upgrades, rng)[:_OFFERS])

"""Taking what lies on the floor."""

import math

from game.records.snapshot import Prop
from game.sim.level.props import swap_prop
from game.sim.player.upgrades import add_decoys, give_upgrade
from game.sim.rules import Rules
from game.sim.world import Player, World

_REACH = 0.7  # On each axis.
_DECOYS = 2
_REFILL = 0.5


def collect(world: World, rules: Rules, player: Player) -> None:
    x, y = player.at
    for prop in world.floor.props_of("pickup"):
        if abs(prop.at[0] - x) < _REACH and abs(prop.at[1] - y) < _REACH and _take(world, rules, player, prop):
            swap_prop(world, prop, None)
            world.emit("pickup", player.name, name=prop.state, at=prop.at)
            world.sound("heal" if prop.state == "health" else "pickup", player.name, prop.at)


def _take(world: World, rules: Rules, player: Player, pickup: Prop) -> bool:
    """What would be wasted is left for later."""
    item, weapons = pickup.state, rules.gear.weapons
    if item == "health":
        gained = min(rules.gear.body.health_pickup, 1 - player.health)
        player.health = round(player.health + gained, 6)
        return gained > 0
    if item == "decoy":
        return add_decoys(player, rules, _DECOYS)
    if item == "sentry":
        has_room = player.sentries < rules.gear.sentry.most
        player.sentries += has_room
        return has_room
    if item == "upgrade":
        for slot in range(len(world.players)):
            give_upgrade(world, rules, slot)
        return True
    if item in weapons:
        # Everyone gets a weapon, so that friends need not race for it.
        for taker in world.players:
            _add_rounds(taker, rules, item, 1.0)
        player.weapon = item
        return True
    return add_ammunition(player, rules)


def add_ammunition(player: Player, rules: Rules) -> bool:
    """Some rounds for each weapon that it has. False if there was no room for any."""
    gains = [_add_rounds(player, rules, name, _REFILL) for name in player.weapons]
    return any(gains)


def _add_rounds(player: Player, rules: Rules, name: str, share: float) -> bool:
    """A share of the rounds that the weapon is found with. False if there was no room for any."""
    weapon = rules.gear.weapons[name]
    if weapon.ammo is None:
        player.weapons[name] = -1
        return False
    held = max(player.weapons.get(name, 0), 0)
    gained = max(min(math.ceil(weapon.ammo * share * player.perks.ammo), weapon.capacity(player.perks) - held), 0)
    player.weapons[name] = held + gained
    return gained > 0

"""Taking what lies on the floor."""

from game.records.snapshot import Prop
from game.sim.level.props import swap_prop
from game.sim.rules import Rules
from game.sim.world import Player, World

_REACH = 0.7  # On each axis.
_DECOYS = 2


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
        player.decoys += _DECOYS
        return True
    if item in weapons:
        # Everyone gets a weapon, so that friends need not race for it.
        for taker in world.players:
            rounds = weapons[item].ammo
            taker.weapons[item] = -1 if rounds is None else max(taker.weapons.get(item, 0), 0) + rounds
        player.weapon = item
        return True
    limited = [(name, rounds) for name in player.weapons if (rounds := weapons[name].ammo) is not None]
    for name, rounds in limited:
        player.weapons[name] += (rounds + 1) // 2
    return bool(limited)

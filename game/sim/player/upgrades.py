"""Gaining upgrades, and what they do to a player's hits."""

from collections.abc import Sequence

from game.ai.rng import Rng, mix
from game.ai.senses import COMBAT, SEARCHING
from game.records.snapshot import Offer
from game.sim.player.gear import Gear
from game.sim.player.move import pace_of
from game.sim.rules import Rules
from game.sim.world import Player, World

_DARK = 0.3  # Less light than this is what the HUD calls dark.


def equip(player: Player, rules: Rules) -> None:
    """Work out again what depends on the rules and the player's upgrades."""
    gear = rules.gear
    player.perks = gear.perks(player.upgrades)
    player.pace = pace_of(gear.body, player.perks)
    endless = {name: -1 for name, weapon in gear.weapons.items() if weapon.ammo is None}
    player.weapons = {name: max(ammo, 0) for name, ammo in player.weapons.items() if name in gear.weapons} | endless
    player.weapon = player.weapon if player.weapon in player.weapons else next(iter(endless))
    player.offers = tuple(name for name in player.offers if name in gear.upgrades)


def upgrades_to_offer(gear: Gear, owned: Sequence[str], rng: Rng, build: str = "") -> list[str]:
    """Those not yet owned, shuffled. The first is of `build`, or else of the unfinished build that has most."""
    left = rng.shuffled([name for name in gear.upgrades if name not in owned])
    counts = gear.build_counts(owned)
    begun = [name for name in counts if name not in gear.completed(owned)]
    wanted = build or max(begun, key=counts.__getitem__, default=None)
    first = [name for name in left if gear.upgrades[name].build == wanted][:1]
    return first + [name for name in left if name not in first]


def offer_of(gear: Gear, owned: Sequence[str], name: str) -> Offer:
    upgrade = gear.upgrades[name]
    completes = [gear.builds[new] for new in gear.completed([*owned, name]) if new not in gear.completed(owned)]
    text = " ".join([upgrade.text, *(f"Completes {build.title}: {build.text}" for build in completes)])
    return Offer(name, upgrade.title, text, upgrade.build)


def give_upgrade(world: World, rules: Rules, slot: int, build: str = "") -> None:
    """One that is not chosen, but comes as a prize."""
    player = world.players[slot]
    rng = Rng(mix(world.seed, world.floor.number, slot, "prize"))
    for name in upgrades_to_offer(rules.gear, player.upgrades, rng, build)[:1]:
        offer = offer_of(rules.gear, player.upgrades, name)
        player.upgrades += (name,)
        equip(player, rules)
        world.emit("upgrade", player.name, name=f"{offer.title}: {offer.text}", at=player.at)
        world.sound("upgrade", player.name, player.at)


def damage_factor(world: World, slot: int, row: int) -> float:
    """What a player's upgrades multiply a hit on this enemy by."""
    player, beliefs = world.players[slot], world.agents.beliefs
    perks, alert = player.perks, beliefs.alert[row]
    is_stunned = world.agents.schedule.stunned_until[row] > world.tick
    is_busy = is_stunned or alert == SEARCHING or (alert == COMBAT and beliefs.target[row] != slot)
    light = world.floor.light().item(world.floor.grid.index(*player.at)) * perks.light  # Without the gun's own flash.
    factor = perks.damage
    factor *= perks.ambush if alert != COMBAT else 1.0
    factor *= perks.dark_damage if light < _DARK else 1.0
    factor *= perks.busy_damage if is_busy else 1.0
    return factor


def reward_kill(player: Player, rules: Rules, was_fighting: bool) -> None:
    if player.up:
        player.health = min(round(player.health + player.perks.kill_heal, 6), 1.0)
    if not was_fighting:
        add_decoys(player, rules, int(player.perks.kill_decoys))


def add_decoys(player: Player, rules: Rules, count: int) -> bool:
    """False if there was no room for any."""
    gained = max(min(count, rules.gear.body.most_decoys - player.decoys), 0)
    player.decoys += gained
    return gained > 0

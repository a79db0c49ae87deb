"""Damage and death, for enemies, players and props."""

import numpy as np
from msgspec.structs import replace

from game.ai.agents import report_stimulus
from game.ai.agents.sensing import reconsider_targets
from game.ai.senses import COMBAT, NOBODY, Stimulus
from game.ai.space import direction
from game.records.snapshot import Prop
from game.records.units import Point, tick_at
from game.sim.enemy.state import DYING, STUNNED
from game.sim.host import GameHost
from game.sim.level.props import swap_prop
from game.sim.noise import make_noise
from game.sim.player.upgrades import damage_factor, reward_kill
from game.sim.rules import Rules
from game.sim.world import World

_PROP_HEALTH = {"hive": 80.0, "crate": 20.0}
_BREAK_NOISE = 6.0
_KNOCK_BACK = 0.07  # Tiles a tick, for a body of mass 1.
_LEAST_HEALTH = 0.001  # Less would show as 0 in a trace, which means dead.


def _after(health: float, share: float) -> float:
    left = round(health - share, 6)
    return left if left >= _LEAST_HEALTH else 0.0


def hit_enemy(world: World, rules: Rules, row: int, points: float, slot: int, cause: str, origin: Point) -> None:
    """A player's shot or strike lands."""
    floor, perks = world.floor, world.players[slot].perks
    bodies = floor.agents.bodies
    was_alive, was_fighting = bodies.alive[row], floor.agents.beliefs.alert[row] == COMBAT
    points *= damage_factor(world, slot, row)
    points *= 2.0 if floor.agents.schedule.stunned_until[row] > world.tick else 1.0
    if not bodies.frozen[row]:
        x, y = direction(origin, bodies.at(row))
        bodies.knock_back(row, x * _KNOCK_BACK, y * _KNOCK_BACK)
    share = points / rules.kinds[floor.kinds[row]].body.health
    tells = NOBODY if perks.misdirect else slot
    where = origin if tells != NOBODY else bodies.at(row)
    hurt_enemy(world, rules, row, share, world.players[slot].name, cause, Stimulus("damage", where, tells))
    if was_alive and not bodies.alive[row]:
        reward_kill(world.players[slot], rules, was_fighting)


def hurt_enemy(world: World, rules: Rules, row: int, share: float, by: str | None, cause: str, felt: Stimulus) -> None:
    floor = world.floor
    bodies, look = floor.agents.bodies, rules.kinds[floor.kinds[row]].look
    if not bodies.alive[row]:
        return
    world.emit("damage", by, floor.agents.names[row], cause, bodies.at(row), min(share, 1.0))
    if not floor.traits.invulnerable[row]:
        bodies.health[row] = _after(bodies.health.item(row), share)
    if bodies.health[row] == 0:
        kill_enemy(world, rules, row, by, cause)
        return
    world.sound(look.hurt_sound, floor.agents.names[row], bodies.at(row))
    report_stimulus(GameHost(world, rules), Stimulus("damage", felt.at, felt.source, to=np.array([row]), amount=share))
    floor.agents.schedule.interrupt(row)


def kill_enemy(world: World, rules: Rules, row: int, by: str | None = None, cause: str = "") -> None:
    floor = world.floor
    bodies = floor.agents.bodies
    GameHost(world, rules).agent(row).die(by or "", cause)
    floor.animation.show(row, DYING, world.tick)
    world.emit("death", by, floor.agents.names[row], cause, bodies.at(row))
    world.sound(rules.kinds[floor.kinds[row]].look.death_sound, floor.agents.names[row], bodies.at(row))


def stun(world: World, rules: Rules, row: int, seconds: float) -> None:
    bodies = world.agents.bodies
    GameHost(world, rules).agent(row).halt()
    world.agents.schedule.stun(row, world.tick + tick_at(seconds))
    if resistance := rules.kinds[world.floor.kinds[row]].body.stun_resistance:
        world.floor.traits.resists_stun_until[row] = world.tick + tick_at(seconds + resistance)
    world.floor.animation.show(row, STUNNED, world.tick)
    world.sound("stun", world.agents.names[row], bodies.at(row))


def is_evading(world: World, slot: int) -> bool:
    """The first half of a dodge."""
    player = world.players[slot]
    return player.motion.dodge * 2 > player.pace.dodge_ticks


def hit_player(world: World, rules: Rules, slot: int, points: float, by: str, cause: str) -> bool:
    """An enemy's attack lands, unless it is dodged."""
    if is_evading(world, slot):
        return False
    hurt_player(world, rules, slot, points * world.players[slot].perks.damage_taken / rules.gear.body.health, by, cause)
    return True


def hurt_player(world: World, rules: Rules, slot: int, share: float, by: str | None, cause: str) -> None:
    player = world.players[slot]
    if not player.up:
        return
    world.emit("damage", by, player.name, cause, player.at, min(share, 1.0))
    if not player.invulnerable:
        player.health = _after(player.health, share)
    world.sound("hurt" if player.up else "player_die", player.name, player.at)
    if not player.up:
        player.pose, player.pose_since, player.velocity = "die", world.tick, (0.0, 0.0)
        world.emit("death", by, player.name, cause, player.at)
        reconsider_targets(GameHost(world, rules))


def is_breakable(prop: Prop) -> bool:
    return prop.type in _PROP_HEALTH and prop.health > 0


def hit_prop(world: World, rules: Rules, prop: Prop, points: float, slot: int) -> None:
    health = round(_after(prop.health, points / _PROP_HEALTH[prop.type]), 3)
    if health > 0:
        swap_prop(world, prop, replace(prop, health=health))
        return
    swap_prop(world, prop, replace(prop, health=0.0, state="dead") if prop.type == "hive" else None)
    world.emit("break", name=prop.type, at=prop.at)
    world.sound("hive_die" if prop.type == "hive" else "crate", None, prop.at)
    if slot != NOBODY:
        make_noise(world, rules, prop.type, prop.at, _BREAK_NOISE, slot, gives_away=False)

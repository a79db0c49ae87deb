"""Damage and death. Every attack on anyone goes through `damage`."""

from msgspec.structs import replace

from game.ai.agents import Entity, report_death, report_hit
from game.ai.agents.entity import ENEMY, PLAYER
from game.ai.agents.knowledge.factions import would_fight_back
from game.ai.agents.sensing import reconsider_targets
from game.ai.senses import COMBAT, NOBODY
from game.ai.space import direction
from game.records.snapshot import Prop
from game.records.units import Point, tick_at
from game.sim.enemy.state import DYING, STUNNED
from game.sim.host import GameHost
from game.sim.level.props import swap_prop
from game.sim.noise import make_noise
from game.sim.player.upgrades import damage_factor, reward_kill
from game.sim.rules import Rules
from game.sim.sentry.state import SENTRY
from game.sim.world import World

_PROP_HEALTH = {"hive": 80.0, "crate": 20.0}
_BREAK_NOISE = 6.0
_KNOCK_BACK = 0.07  # Tiles a tick, for a body of mass 1.
_LEAST_HEALTH = 0.001  # Less would show as 0 in a trace, which means dead.


def _after(health: float, share: float) -> float:
    left = round(health - share, 6)
    return left if left >= _LEAST_HEALTH else 0.0


def damage(
    world: World, rules: Rules, source: Entity, victim: Entity, points: float, cause: str, origin: Point | None = None
) -> bool:
    """An attack lands, whatever the factions. False if it is dodged. `origin` is by default where `source` is."""
    if victim.type == ENEMY:
        _hit_enemy(world, rules, source, victim.index, points, cause, origin or place_of(world, source))
        return True
    if victim.type == SENTRY:
        hurt_sentry(world, rules, victim.index, points / rules.gear.sentry.health, source.name, cause)
        return True
    if is_evading(world, victim.index):
        return False
    share = points * world.players[victim.index].perks.damage_taken / rules.gear.body.health
    hurt_player(world, rules, victim.index, share, source.name, cause)
    return True


def place_of(world: World, entity: Entity) -> Point:
    if entity.type == SENTRY:
        return world.floor.sentries[entity.index].at
    return world.agents.bodies.at(entity.index) if entity.type == ENEMY else world.players[entity.index].at


def _hit_enemy(world: World, rules: Rules, source: Entity, row: int, points: float, cause: str, origin: Point) -> None:
    floor = world.floor
    bodies = floor.agents.bodies
    if not bodies.alive[row]:
        return
    player = world.players[source.index] if source.type == PLAYER else None
    was_fighting = floor.agents.beliefs.alert[row] == COMBAT
    points *= damage_factor(world, source.index, row) if player else 1.0
    points *= 2.0 if floor.agents.schedule.stunned_until[row] > world.tick else 1.0
    if not bodies.frozen[row]:
        x, y = direction(origin, bodies.at(row))
        bodies.knock_back(row, x * _KNOCK_BACK, y * _KNOCK_BACK)
    share = points / rules.kinds[floor.kinds[row]].body.health
    if player and player.perks.misdirect:
        hurt_enemy(world, rules, row, share, source.name, cause)
    else:
        hurt_enemy(world, rules, row, share, source.name, cause, source, origin)
    if player and not bodies.alive[row]:
        reward_kill(player, rules, was_fighting)


def hurt_enemy(
    world: World,
    rules: Rules,
    row: int,
    share: float,
    by: str | None,
    cause: str,
    attacker: Entity | None = None,
    origin: Point | None = None,
) -> None:
    """It loses a share of its health. It can tell only of `attacker`, at `origin`, whatever the name `by`."""
    floor = world.floor
    bodies, look = floor.agents.bodies, rules.kinds[floor.kinds[row]].look
    if not bodies.alive[row]:
        return
    world.emit("damage", by, floor.agents.names[row], cause, bodies.at(row), min(share, 1.0))
    if not floor.traits.invulnerable[row]:
        bodies.health[row] = _after(bodies.health.item(row), share)
    if bodies.health[row] == 0:
        forgiven = attacker is not None and not would_fight_back(GameHost(world, rules), row, attacker)
        kill_enemy(world, rules, row, by, cause, forgiven=forgiven)
        return
    world.sound(look.hurt_sound, floor.agents.names[row], bodies.at(row))
    report_hit(GameHost(world, rules), row, share, attacker, origin or bodies.at(row))


def kill_enemy(
    world: World,
    rules: Rules,
    row: int,
    by: str | None = None,
    cause: str = "",
    unnoticed: bool = False,
    forgiven: bool = False,
) -> None:
    floor = world.floor
    bodies = floor.agents.bodies
    host = GameHost(world, rules)
    host.agent(row).die(by or "", cause, forgiven)
    floor.animation.show(row, DYING, world.tick)
    world.emit("death", by, floor.agents.names[row], cause, bodies.at(row))
    world.sound(rules.kinds[floor.kinds[row]].look.death_sound, floor.agents.names[row], bodies.at(row))
    if not unnoticed:
        report_death(host, row)
    elif (slot := host.target_slot(floor.agents.entity(row))) != NOBODY:
        reconsider_targets(host, slot)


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


def hurt_sentry(world: World, rules: Rules, index: int, share: float, by: str | None, cause: str) -> None:
    sentry = world.floor.sentries[index]
    if sentry.health <= 0:
        return
    name = sentry.entity.name
    world.emit("damage", by, name, cause, sentry.at, min(share, 1.0))
    sentry.health = _after(sentry.health, share)
    world.sound("impact" if sentry.health else "sentry_die", name, sentry.at)
    if not sentry.health:
        sentry.pose = "die"
        sentry.pose_since = world.tick
        world.emit("death", by, name, cause, sentry.at)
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

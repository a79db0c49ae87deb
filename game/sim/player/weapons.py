"""A player's gun, knife and decoys."""

import numpy as np

from game.ai.space import direction, distance, length, line_clear, unit_vector
from game.ai.space.geometry import along, dot, turned
from game.records.input import PLACE, RUN, SHOOT, STRIKE, SWAP, THROW, Input
from game.records.units import MILLI, TICKS_PER_SECOND, Point, tick_at
from game.sim.combat.damage import damage, hit_prop, is_breakable
from game.sim.combat.missiles import DECOY, fan
from game.sim.combat.victims import player_entity
from game.sim.noise import make_noise
from game.sim.rules import Rules
from game.sim.sentry.placing import place_sentry
from game.sim.world import Missile, Player, World

STRIKE_TICKS = 27
_FLASH_TICKS = 24
_STRIKE_ARC = unit_vector(70)[0]
_BEHIND = unit_vector(100)[0]  # From the enemy's facing to the player.
_THROW_SPEED = 14.0


def use_weapons(world: World, rules: Rules, slot: int, given: Input) -> None:
    player = world.players[slot]
    pressed = given.buttons & ~player.buttons
    if pressed & SWAP and len(player.weapons) > 1:
        names = list(player.weapons)
        player.weapon = names[(names.index(player.weapon) + 1) % len(names)]
        world.sound("swap", player.name, player.at)
    if pressed & STRIKE and world.tick >= player.strike_at:
        _strike(world, rules, slot)
    if pressed & THROW and player.decoys > 0:
        _throw(world, rules, slot, distance((0, 0), (given.aim_x, given.aim_y)) / MILLI)
    if pressed & PLACE:
        place_sentry(world, rules, slot)
    if given.buttons & SHOOT and world.tick >= player.shoot_at:
        _shoot(world, rules, slot)


def _shoot(world: World, rules: Rules, slot: int) -> None:
    player = world.players[slot]
    name, weapon = player.weapon, rules.gear.weapons[player.weapon]
    player.shoot_at = world.tick + tick_at(weapon.interval * player.perks.interval)
    if player.weapons[name] == 0:
        player.weapon = next((other for other, rounds in player.weapons.items() if rounds), name)
        world.sound("empty", player.name, player.at)
        return
    player.weapons[name] -= player.weapons[name] > 0
    if weapon.flash:
        player.flash_until = world.tick + _FLASH_TICKS
    for heading in fan(_aim(world, rules, player), weapon.count, weapon.spread):
        shot = Missile(
            world.new_id(), weapon.sprite, player.at, heading, weapon.speed / TICKS_PER_SECOND, weapon.range,
            weapon.damage, player.name, name, slot, player.at, weapon.impact_noise,
        )  # fmt: skip
        shot.pierce = weapon.pierce + int(player.perks.pierce)
        world.floor.missiles.append(shot)
    world.emit("shot", player.name, name=name, at=player.at)
    world.sound(weapon.sound or name, player.name, player.at)
    make_noise(world, rules, "shot", player.at, weapon.noise * player.perks.shot_noise, slot)


def _aim(world: World, rules: Rules, player: Player) -> Point:
    stray = int(rules.gear.body.run_stray * player.perks.stray)
    is_running = player.gait == RUN and player.velocity != (0, 0)
    if not stray or not (is_running or player.motion.winded):
        return player.motion.facing
    return turned(player.motion.facing, world.rng.below(2 * stray + 1) - stray)


def _throw(world: World, rules: Rules, slot: int, wanted: float) -> None:
    player, body = world.players[slot], rules.gear.body
    player.decoys -= 1
    longest = body.decoy_range * player.perks.reach
    reach = min(wanted or longest, longest)
    world.floor.missiles.append(
        Missile(
            world.new_id(), DECOY, player.at, player.motion.facing, _THROW_SPEED / TICKS_PER_SECOND, reach,
            0.0, player.name, DECOY, slot, player.at, body.decoy_noise * player.perks.decoy_noise,
        )
    )  # fmt: skip
    world.sound("throw", player.name, player.at)


def _strike(world: World, rules: Rules, slot: int) -> None:
    player, body, bodies = world.players[slot], rules.gear.body, world.agents.bodies
    player.strike_at = world.tick + STRIKE_TICKS
    row = _under_the_knife(world, player, body.strike_reach * player.perks.reach)
    behind = row is not None and dot(bodies.facing(row), direction(bodies.at(row), player.at)) < _BEHIND
    world.sound("backstab" if behind else "strike", player.name, player.at)
    if row is None:
        tip = along(player.at, player.motion.facing, body.strike_reach / 2)
        if prop := next((p for p in world.floor.props if is_breakable(p) and distance(p.at, tip) < 1), None):
            hit_prop(world, rules, prop, body.strike_damage, slot)
    elif behind:
        damage(world, rules, player_entity(world, slot), world.agents.entity(row), body.backstab_damage, "backstab")
        if not bodies.alive[row]:
            player.health = min(round(player.health + player.perks.backstab_heal, 6), 1.0)
    else:
        damage(world, rules, player_entity(world, slot), world.agents.entity(row), body.strike_damage, "strike")
        make_noise(world, rules, "strike", player.at, body.strike_noise, slot)


def _under_the_knife(world: World, player: Player, reach: float) -> int | None:
    bodies = world.agents.bodies
    gaps = length(bodies.x - player.at[0], bodies.y - player.at[1]) - bodies.radius
    near = np.flatnonzero(bodies.alive & (gaps <= reach))
    for row in near[np.argsort(gaps[near], kind="stable")].tolist():
        ahead = dot(player.motion.facing, direction(player.at, bodies.at(row), player.motion.facing))
        if ahead >= _STRIKE_ARC and line_clear(world.floor.grid, player.at, bodies.at(row)):
            return int(row)
    return None

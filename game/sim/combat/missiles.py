"""Shots and decoys in flight."""

import numpy as np

from game.ai.agents import Entity, report_shot
from game.ai.agents.bodies import Bodies
from game.ai.agents.knowledge.factions import faction_of
from game.ai.agents.line_of_fire import SHOT_RADIUS, on_line, spared_by
from game.ai.senses import NOBODY
from game.ai.space import BLOCKS_SIGHT, distance, length, line_clear
from game.ai.space.geometry import along, turned
from game.records.units import Point, cell_of
from game.sim.combat.damage import damage, hit_prop, is_breakable, stun
from game.sim.combat.victims import entity_named, victims_near
from game.sim.host import GameHost
from game.sim.level.props import prop_in
from game.sim.noise import make_noise
from game.sim.rules import Rules
from game.sim.world import Missile, World

DECOY = "decoy"
_HIVE_RADIUS = 0.55
_STUN_REACH = 2.5
_HALVINGS = 5  # In the search for where a step meets a wall.


def fan(heading: Point, count: int, spread: float) -> list[Point]:
    return [turned(heading, (index - (count - 1) / 2) * spread) for index in range(count)]


def fly(world: World, rules: Rules) -> None:
    if world.floor.missiles:
        world.floor.missiles = [missile for missile in world.floor.missiles if _advance(world, rules, missile)]


def _advance(world: World, rules: Rules, missile: Missile) -> bool:
    """Whether it is still flying."""
    wanted = min(missile.stride, missile.left)
    reach = _clear_reach(world, missile, wanted)
    end = along(missile.at, missile.heading, reach)
    if missile.sprite != DECOY and (_hit_foes if missile.slot == NOBODY else _hit_enemies)(
        world, rules, missile, reach
    ):
        world.emit("impact", missile.by, name=missile.sprite, at=end)
        return False
    if missile.damage and (missile.slot != NOBODY or world.agents.rivals.holders):
        host = GameHost(world, rules)
        report_shot(host, missile.at, missile.heading, reach, faction_of(host, _source(world, missile)))
    missile.at, missile.left = end, missile.left - reach
    if reach == wanted and missile.left > 1e-9:
        return True
    _land(world, rules, missile)
    return False


def _clear_reach(world: World, missile: Missile, wanted: float) -> float:
    grid, clear, blocked = world.floor.grid, 0.0, wanted
    if line_clear(grid, missile.at, along(missile.at, missile.heading, wanted)):
        return wanted
    for _ in range(_HALVINGS):
        middle = (clear + blocked) / 2
        is_clear = line_clear(grid, missile.at, along(missile.at, missile.heading, middle))
        clear, blocked = (middle, blocked) if is_clear else (clear, middle)
    return clear


def _source(world: World, missile: Missile) -> Entity:
    if missile.careful_of != NOBODY:
        return world.agents.entity(missile.careful_of)
    source = entity_named(world, missile.by)
    assert source, "nobody's name is ever dropped"
    return source


def _hit_foes(world: World, rules: Rules, missile: Missile, reach: float) -> bool:
    """An enemy's shot."""
    end = along(missile.at, missile.heading, reach)
    if _meets_an_ally(world, missile, end):
        return True
    source = _source(world, missile)
    for victim in victims_near(world, end, SHOT_RADIUS, source.index):
        if damage(world, rules, source, victim.entity, missile.damage, missile.cause, missile.origin):
            return True
    return False


def _meets_an_ally(world: World, missile: Missile, at: Point) -> bool:
    if missile.careful_of == NOBODY:
        return False
    touched = [row for row in world.agents.bodies.within(at, 0.0) if row != missile.careful_of]
    return bool(touched and spared_by(world.agents, missile.careful_of)[touched].any())


def _rows_hit(bodies: Bodies, missile: Missile, reach: float) -> list[int]:
    """Those whom it touches in this tick, nearest first."""
    near = bodies.within(missile.at, reach + 2 * SHOT_RADIUS)
    if not near:
        return near
    touched, ahead = on_line(bodies.x[near], bodies.y[near], bodies.radius[near], missile.at, missile.heading, reach)
    hits = zip(ahead.tolist(), near, touched.tolist(), strict=True)
    return [row for tiles, row, is_touched in sorted(hits) if is_touched and tiles >= 0]


def _hit_enemies(world: World, rules: Rules, missile: Missile, reach: float) -> bool:
    for row in _rows_hit(world.agents.bodies, missile, reach):
        if row not in missile.passed:
            missile.passed += (row,)
            damage(
                world,
                rules,
                _source(world, missile),
                world.agents.entity(row),
                missile.damage,
                missile.cause,
                missile.origin,
            )
            if len(missile.passed) > missile.pierce:
                return True
    end = along(missile.at, missile.heading, reach)
    for hive in world.floor.props_of("hive"):
        if is_breakable(hive) and distance(hive.at, end) < _HIVE_RADIUS < distance(hive.at, missile.origin):
            hit_prop(world, rules, hive, missile.damage, missile.slot)
            return True
    return False


def _land(world: World, rules: Rules, missile: Missile) -> None:
    floor = world.floor
    world.emit("impact", missile.by, name=missile.sprite, at=missile.at)
    if missile.slot == NOBODY:
        return
    beyond = along(missile.at, missile.heading, 0.1)
    if (
        missile.damage
        and floor.grid.has(*beyond, BLOCKS_SIGHT)
        and (crate := prop_in(floor, cell_of(beyond), ("crate",)))
    ):
        hit_prop(world, rules, crate, missile.damage, missile.slot)
    name = DECOY if missile.sprite == DECOY else "impact"
    world.sound(name, missile.by, missile.at)
    make_noise(world, rules, name, missile.at, missile.noise, missile.slot, gives_away=False)
    seconds = world.players[missile.slot].perks.decoy_stun
    if name == DECOY and seconds:
        gaps = length(floor.agents.bodies.x - missile.at[0], floor.agents.bodies.y - missile.at[1])
        open_to_it = floor.agents.bodies.alive & (floor.traits.resists_stun_until <= world.tick)
        for row in np.flatnonzero(open_to_it & (gaps < _STUN_REACH)).tolist():
            if line_clear(floor.grid, missile.at, floor.agents.bodies.at(row)):
                stun(world, rules, row, seconds)

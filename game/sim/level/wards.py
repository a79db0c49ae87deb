"""What a floor asks for. A ward breaks when someone stands by it unhurt: by stealth, or after a fight.

Someone who is hunted or out of breath takes far longer and sets off an alarm, so running to it solves nothing.
"""

import numpy as np
from msgspec.structs import replace

from game.ai.agents import report_stimulus
from game.ai.senses import Stimulus
from game.ai.space import distance, length, line_clear
from game.records.snapshot import Prop
from game.records.units import TICKS_PER_SECOND
from game.sim.host import GameHost
from game.sim.level.props import swap_prop
from game.sim.rules import Rules
from game.sim.world import Floor, World

_STAGES = 12  # A ward's health is shown in so many steps, since each change of a prop is recorded and sent.
_OUT_OF_BREATH = 0.5  # Fatigue.
_RING_EVERY = 30  # Ticks.


def lit_wards(floor: Floor) -> list[Prop]:
    return [ward for ward in floor.props_of("ward") if ward.state == "lit"]


def boss_rows(world: World, rules: Rules) -> list[int]:
    return [row for row, kind in enumerate(world.floor.kinds) if rules.kinds[kind].spawn.boss]


def lock_stairs(world: World, rules: Rules) -> None:
    if lit_wards(world.floor) or boss_rows(world, rules):
        for stairs in world.floor.props_of("exit"):
            swap_prop(world, stairs, replace(stairs, state="locked"))


def work_wards(world: World, rules: Rules) -> None:
    floor = world.floor
    for ward in lit_wards(floor):
        # Friends take turns, and do not add up.
        pace = 0.0
        for slot, player in enumerate(world.players):
            if distance(player.at, ward.at) <= ward.radius:
                pace = max(pace, _work_at(world, rules, ward, slot))
        done = floor.ward_progress[ward.id] = floor.ward_progress.get(ward.id, 0.0) + pace if pace else 0.0
        health = round(1 - int(done * _STAGES) / _STAGES, 3) if done else 1.0
        if done >= 1:
            _break(world, rules, ward)
        elif health != ward.health:
            swap_prop(world, ward, replace(ward, health=health))
            world.sound("ward" if health < 1 else "empty", None, ward.at)


def _work_at(world: World, rules: Rules, ward: Prop, slot: int) -> float:
    """The share of a ward that one player beside it breaks on this tick."""
    player, body = world.players[slot], rules.gear.body
    if not player.up or not line_clear(world.floor.grid, player.at, ward.at):
        return 0.0
    seconds = body.ward_time
    if _is_hurried(world, slot):
        seconds = body.hurried_ward_time
        if world.tick % _RING_EVERY == 0:
            _ring(world, rules, ward, slot)
    is_hit = any(event.type == "damage" and event.to == player.name for event in world.events)
    return 0.0 if is_hit else player.perks.ward_speed / (seconds * TICKS_PER_SECOND)


def _is_hurried(world: World, slot: int) -> bool:
    beliefs = world.agents.beliefs
    is_hunted = (world.agents.bodies.alive & (beliefs.target == slot)).any()
    return bool(is_hunted) or world.players[slot].motion.fatigue > _OUT_OF_BREATH


def _ring(world: World, rules: Rules, ward: Prop, slot: int) -> None:
    """An alarm that no wall muffles."""
    player, bodies, radius = world.players[slot], world.agents.bodies, rules.gear.body.ward_alarm
    world.emit("noise", player.name, name="ward", at=ward.at, radius=radius)
    world.sound("decoy", None, ward.at)
    near = length(bodies.x - ward.at[0], bodies.y - ward.at[1]) <= radius
    if len(rows := np.flatnonzero(bodies.alive & ~bodies.frozen & near)):
        report_stimulus(GameHost(world, rules), Stimulus("alarm", ward.at, slot, to=rows, where=player.at))


def _break(world: World, rules: Rules, ward: Prop) -> None:
    floor = world.floor
    swap_prop(world, ward, replace(ward, state="dead", health=0.0))
    world.emit("break", name="ward", at=ward.at)
    world.sound("ward_break", None, ward.at)
    if lit_wards(floor):
        return
    gates = [door for door in floor.props_of("door") if door.state == "locked" and not floor.is_sealed]
    exits = [] if boss_rows(world, rules) else floor.props_of("exit")
    for way in gates + exits:
        swap_prop(world, way, replace(way, state="closed" if way.type == "door" else "open"))
    if gates or exits:
        world.emit("unlock", name="exit" if exits else "gate", at=ward.at)

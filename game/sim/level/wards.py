"""What a floor asks for. A ward breaks when someone stands by it unhurt: by stealth, or after a fight."""

from msgspec.structs import replace

from game.ai.space import distance, line_clear
from game.records.snapshot import Prop
from game.records.units import TICKS_PER_SECOND
from game.sim.level.props import swap_prop
from game.sim.rules import Rules
from game.sim.world import Floor, World

_STAGES = 12  # A ward's health is shown in so many steps, since each change of a prop is recorded and sent.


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
        pace = _pace_of_breaking(world, rules, ward)
        done = floor.ward_progress[ward.id] = floor.ward_progress.get(ward.id, 0.0) + pace if pace else 0.0
        health = round(1 - int(done * _STAGES) / _STAGES, 3)
        if done >= 1:
            _break(world, rules, ward)
        elif health != ward.health:
            swap_prop(world, ward, replace(ward, health=health))
            world.sound("ward" if health < 1 else "empty", None, ward.at)


def _pace_of_breaking(world: World, rules: Rules, ward: Prop) -> float:
    """The share of the work that this tick does. Friends take turns, and do not add up."""
    pace = 0.0
    for player in world.players:
        is_beside = player.up and distance(player.at, ward.at) <= ward.radius
        if is_beside and line_clear(world.floor.grid, player.at, ward.at):
            is_hit = any(event.type == "damage" and event.to == player.name for event in world.events)
            pace = max(
                pace, 0.0 if is_hit else player.perks.ward_speed / (rules.gear.body.ward_time * TICKS_PER_SECOND)
            )
    return pace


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

"""Sense: joins the world to `game.ai.senses`, and wakes the trees of those whose beliefs changed."""

import numpy as np

from game.ai.senses import ALERTS, COMBAT, NOBODY, SUSPICIOUS, UNAWARE, PerceptionEvent, SenseInput, Stimulus, Target
from game.ai.space import Ints, length
from game.records.input import SNEAK
from game.records.units import TICKS_PER_SECOND, Point
from game.sim.enemy.bodies import FAR, MIDDLE, NEAR, Entity
from game.sim.journal import note
from game.sim.player.move import PLAYER_RADIUS
from game.sim.rules import Rules
from game.sim.world import World

_NEAR_TILES, _MIDDLE_TILES = 16.0, 32.0
_CROWD = 128
_DETAIL_EVERY = 8  # Ticks.
_CHECK_EVERY = np.array([4, 12, 32]) / TICKS_PER_SECOND  # By level of detail.
_TOUCH_SLACK = 0.06
_TOUCH_EVERY = 0.25  # Seconds, while contact lasts.


def sense(world: World, rules: Rules) -> None:
    floor, around = world.floor, surroundings(world)
    if not floor.bodies.count:
        return
    if world.tick % _DETAIL_EVERY == 1:
        assign_detail(world)
    for slot, player in enumerate(world.players):
        if player.up:
            hunters = np.flatnonzero(floor.bodies.hunts == slot)
            if len(hunters):
                absorb(world, rules, floor.perception.reveal(world.now, around, hunters, slot))
            _touch(world, rules, slot)
    absorb(world, rules, floor.perception.update(world.now, around))


def surroundings(world: World) -> SenseInput:
    bodies = world.floor.bodies
    targets = [
        Target(
            player.at,
            player.velocity,
            player.motion.facing,
            player.light,
            crouched=player.gait == SNEAK,
            present=player.up,
            conspicuous=player.perks.still if player.velocity == (0, 0) else 1.0,
        )
        for player in world.players
    ]
    return SenseInput(world.floor.grid, bodies.x, bodies.y, bodies.facing_x, bodies.facing_y, targets)


def assign_detail(world: World) -> None:
    """Enemies far from every player check, think and plan less often."""
    bodies, beliefs = world.floor.bodies, world.floor.perception.beliefs
    gaps = np.full(bodies.count, np.inf)
    for player in world.players:
        if player.present:
            gaps = np.minimum(gaps, length(bodies.x - player.at[0], bodies.y - player.at[1]))
    # A kind that sees further than most stays sharp for as far as it sees.
    near = np.maximum(world.floor.perception.profiles.reach[beliefs.profile] + 2, _NEAR_TILES)
    detail = np.where(gaps < near, NEAR, np.where(gaps < _MIDDLE_TILES, MIDDLE, FAR))
    nearer = detail < bodies.detail
    beliefs.next_check[nearer], bodies.think_at[nearer] = 0.0, np.minimum(bodies.think_at[nearer], world.tick)
    bodies.news |= detail != bodies.detail
    bodies.detail, beliefs.interval = detail, _CHECK_EVERY[detail]
    fighting = (beliefs.alert == COMBAT) & (detail == NEAR)
    if np.count_nonzero(fighting) > _CROWD:
        beliefs.interval[fighting] *= 2  # They have nothing left to be quick about noticing.


def stimulate(world: World, rules: Rules, stimulus: Stimulus, told_by: int = NOBODY) -> None:
    """`told_by` is the ally that it comes from, whose own belief is then the cause."""
    if world.floor.bodies.count:
        cause = 0 if told_by == NOBODY else world.floor.minds[told_by].causes.get("target", 0)
        absorb(
            world, rules, world.floor.perception.notice(world.now, surroundings(world), stimulus), cause, sudden=True
        )


def make_noise(
    world: World, rules: Rules, name: str, at: Point, radius: float, slot: int, gives_away: bool = True
) -> None:
    """A noise by a player, or by NOBODY. A decoy or an impact does not give away who caused it."""
    if radius <= 0:
        return
    world.tell("noise", None if slot == NOBODY else world.players[slot].name, name=name, at=at, radius=radius)
    stimulate(world, rules, Stimulus("noise", at, slot if gives_away else NOBODY, radius))
    wake(world, np.flatnonzero(world.floor.perception.beliefs.noise_at == world.now))


def reconsider_all(world: World, rules: Rules) -> None:
    """A player is down or gone: nobody waits for a check to let go."""
    floor = world.floor
    rows = np.flatnonzero(floor.bodies.alive)
    absorb(world, rules, floor.perception.reconsider(world.now, surroundings(world), rows))


def wake(world: World, rows: Ints | int) -> None:
    """These trees tick as soon as possible, whatever the budget."""
    world.floor.bodies.think_now[rows] = world.floor.bodies.news[rows] = True


def absorb(world: World, rules: Rules, changes: list[PerceptionEvent], cause: int = 0, sudden: bool = False) -> None:
    """`sudden` changes come from a stimulus, and not from a check."""
    floor = world.floor
    bodies, beliefs = floor.bodies, floor.perception.beliefs
    for row, what, detector, slot, at in sorted(changes, key=lambda change: change.what == "alert"):
        who = "" if slot == NOBODY else world.players[slot].name
        bodies.news[row] = True
        if what in ("sensed", "lost", "lead"):
            thought = note(world, row, what, detector, who, at, cause=cause or None)
            # A noise that gives nobody away must not take the credit from a sighting that is under way.
            if what == "sensed" and (not sudden or beliefs.known[slot, row]):
                floor.minds[row].sensed[slot] = thought, detector
            if what != "lead" and beliefs.alert[row] == COMBAT and detector != "damage":
                bodies.think_at[row] = min(bodies.think_at[row], world.tick)
                continue
        elif what == "target":
            _note_target(world, row, slot)
        else:
            _note_alert(world, rules, row)
        # What a far enemy sees for itself can wait its turn in a crowd.
        bodies.think_now[row] |= sudden or bodies.detail[row] == NEAR
        bodies.think_at[row] = min(bodies.think_at[row], world.tick)


def _note_target(world: World, row: int, slot: int) -> None:
    floor = world.floor
    if world.tick > 1:
        floor.drop_claim(row)
    else:  # A scenario may have given it a point to start with.
        floor.show_claim(row)
    floor.leave_queues(row)
    if slot == NOBODY:
        old = floor.minds[row].brain.board.get("target")
        is_down = isinstance(old, Entity) and not world.players[old.index].up
        note(world, row, "target", detail=f"{old} is down or gone" if is_down else "the trail went cold")
        return
    known, name = floor.perception.beliefs.known[:, row], world.players[slot].name
    sums = ""
    if known.sum() > 1:
        each = zip(world.players, known, floor.perception.sums(np.array([row]))[:, 0], strict=True)
        sums = ", ".join(f"{player.name} {total:.2f}" for player, is_known, total in each if is_known)
    thought, detector = floor.minds[row].sensed.get(slot, (0, ""))
    note(world, row, "target", name, sums, cause=thought)
    world.tell("noticed", floor.names[row], name, detector, floor.bodies.at(row))


def _note_alert(world: World, rules: Rules, row: int) -> None:
    floor = world.floor
    alert, mind = floor.perception.beliefs.alert.item(row), floor.minds[row]
    note(world, row, "alert", ALERTS[alert], cause=0 if alert == UNAWARE else None)
    if alert == SUSPICIOUS and mind.brain.board.get("alert") == "unaware":
        world.sound(rules.kinds[floor.kinds[row]].look.suspicious_sound, floor.names[row], floor.bodies.at(row))
    if alert == COMBAT:
        world.sound(rules.kinds[floor.kinds[row]].look.combat_sound, floor.names[row], floor.bodies.at(row))


def _touch(world: World, rules: Rules, slot: int) -> None:
    bodies, beliefs, at = world.floor.bodies, world.floor.perception.beliefs, world.players[slot].at
    rows = np.flatnonzero(length(bodies.x - at[0], bodies.y - at[1]) < bodies.radius + (PLAYER_RADIUS + _TOUCH_SLACK))
    if len(rows):
        lasting = beliefs.known[slot][rows] & (world.tick % round(_TOUCH_EVERY * TICKS_PER_SECOND) != 0)
        rows = rows[bodies.alive[rows] & ~lasting]
    if len(rows):
        stimulate(world, rules, Stimulus("touch", at, slot, to=rows))

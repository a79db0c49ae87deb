"""What a sentry does on each tick: pick the nearest enemy in line, turn to it, and fire."""

import numpy as np

from game.ai.agents import make_noise
from game.ai.agents.knowledge.factions import slot_for
from game.ai.senses import NOBODY
from game.ai.space import direction, length, lines_clear, unit_vector
from game.ai.space.geometry import dot, turned
from game.records.units import TICKS_PER_SECOND, tick_at
from game.sim.host import GameHost
from game.sim.player.gear import SentryStats
from game.sim.sentry.state import Sentry
from game.sim.world import Missile

_PICK_EVERY = 6  # Ticks.
_RECOIL = 12  # Ticks.
_SHOT_SPEED = 30.0  # Tiles a second.
_OVERSHOOT = 2.0  # Tiles that a shot flies beyond the sentry's range.


def work_sentries(host: GameHost) -> None:
    world, stats = host.world, host.rules.gear.sentry
    for sentry in world.floor.sentries if world.players else ():
        if sentry.health <= 0 or (sentry.pose == "unfold" and world.tick < sentry.shoot_at):
            continue
        if sentry.pose == "unfold" or world.tick >= sentry.pose_since + _RECOIL:
            sentry.pose = "idle"
        if world.tick % _PICK_EVERY == 0:
            sentry.quarry = _nearest_in_line(host, sentry, stats.range)
        has_quarry = sentry.quarry != NOBODY and host.agents.bodies.alive[sentry.quarry]
        if has_quarry and _turn_to_quarry(host, sentry, stats) and world.tick >= sentry.shoot_at:
            _fire(host, sentry, stats)


def _nearest_in_line(host: GameHost, sentry: Sentry, reach: float) -> int:
    bodies = host.agents.bodies
    gaps = length(bodies.x - sentry.at[0], bodies.y - sentry.at[1])
    rows = np.flatnonzero(bodies.alive & (gaps <= reach))
    rows = rows[lines_clear(host.agents.grid, *sentry.at, bodies.x[rows], bodies.y[rows])]
    return rows.item(gaps[rows].argmin()) if len(rows) else NOBODY


def _turn_to_quarry(host: GameHost, sentry: Sentry, stats: SentryStats) -> bool:
    """Whether it now points there."""
    wanted = direction(sentry.at, host.agents.bodies.at(sentry.quarry), sentry.facing)
    step = stats.turn / TICKS_PER_SECOND
    if dot(sentry.facing, wanted) >= unit_vector(step)[0]:
        sentry.facing = wanted
        return True
    is_clockwise = sentry.facing[0] * wanted[1] - sentry.facing[1] * wanted[0] >= 0
    sentry.facing = turned(sentry.facing, step if is_clockwise else -step)
    return False


def _fire(host: GameHost, sentry: Sentry, stats: SentryStats) -> None:
    world, name = host.world, sentry.entity.name
    sentry.shoot_at = world.tick + tick_at(stats.interval)
    sentry.pose = "attack"
    sentry.pose_since = world.tick
    shot = Missile(
        world.new_id(), "bullet", sentry.at, sentry.facing, _SHOT_SPEED / TICKS_PER_SECOND, stats.range + _OVERSHOOT,
        stats.damage, name, "sentry", sentry.owner, sentry.at,
    )  # fmt: skip
    world.floor.missiles.append(shot)
    world.emit("shot", name, name="sentry", at=sentry.at)
    world.sound("sentry_shot", name, sentry.at)
    if stats.noise > 0:
        world.emit("noise", name, name="shot", at=sentry.at, radius=stats.noise)
        make_noise(host, sentry.at, stats.noise, slot_for(host, sentry.entity))

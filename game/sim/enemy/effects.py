"""What each type of action does when its wind-up ends."""

import numpy as np

from game.ai.senses import NOBODY, Stimulus
from game.ai.space import (
    BLOCKS_SIGHT,
    Ints,
    direction,
    distance,
    keep_off_walls,
    line_clear,
    nearest_floor,
    sound_distances,
    unit_vector,
)
from game.ai.space.geometry import along, dot, turned
from game.records.setup import EnemyStart
from game.records.units import MAX_ENEMIES, TICKS_PER_SECOND, Point, cell_of, tick_at
from game.sim.combat.damage import hit_player, hit_prop, stun
from game.sim.combat.missiles import fan, on_line
from game.sim.enemy.agent import Agent
from game.sim.enemy.bodies import ActiveAbility, Entity
from game.sim.enemy.kinds import Ability, Alarm, Charge, Heal, Melee, Projectile, Summon
from game.sim.level.props import prop_in
from game.sim.level.spawning import add_enemies
from game.sim.player.move import PLAYER_RADIUS
from game.sim.routing import WALL_RADIUS
from game.sim.sensing import stimulate, wake
from game.sim.world import Missile

_FRESH = 0.3  # Seconds.
_ALLY_MARGIN = 0.15
_CRASH = 0.995  # A charging step cut to less than this share has met a wall. A charge never slides along one.


def is_possible(agent: Agent, action: Ability) -> bool:
    return _room_to_summon(agent, action) > 0 if isinstance(action, Summon) else True


def can_aim(agent: Agent, action: Ability, aim: Entity | Point | None) -> bool:
    point = agent.where(aim)
    if isinstance(action, Melee | Projectile | Charge) and point is None:
        return False
    if isinstance(action, Projectile) and point:
        return not (action.careful and ally_in_line(agent, direction(agent.at, point), distance(agent.at, point)))
    if isinstance(action, Heal):
        if action.whom == "other" and not (isinstance(aim, Entity) and aim.type == "enemy"):
            return False
        return aim is None or (point is not None and distance(agent.at, point) <= action.reach)
    return True


def ally_in_line(agent: Agent, heading: Point, reach: float) -> bool:
    bodies = agent.bodies
    touched, ahead = on_line(bodies.x, bodies.y, bodies.radius + _ALLY_MARGIN, agent.at, heading, reach)
    return bool((touched & bodies.alive & (ahead > 0) & (ahead < reach)).any())


def take_effect(agent: Agent, action: Ability, performance: ActiveAbility) -> bool:
    """False if what it was aimed at has gone, or an ally has stepped in the way."""
    if isinstance(action, Projectile | Heal) and not can_aim(agent, action, performance.aim):
        return False
    match action:
        case Melee():
            _swing(agent, action, performance)
        case Projectile():
            _fire(agent, action, performance)
        case Heal():
            _heal(agent, action, performance)
        case Summon():
            _summon(agent, action)
        case Alarm():
            _raise_alarm(agent, action, performance.name)
    return True


def _swing(agent: Agent, action: Melee, performance: ActiveAbility) -> None:
    for slot, player in enumerate(agent.world.players):
        if player.up and distance(agent.at, player.at) <= action.reach:
            ahead = dot(performance.heading, direction(agent.at, player.at, performance.heading)) + 1e-9
            if ahead >= unit_vector(action.arc / 2)[0] and line_clear(agent.floor.grid, agent.at, player.at):
                hit_player(agent.world, agent.rules, slot, action.damage, agent.name, performance.name)


def _fire(agent: Agent, action: Projectile, performance: ActiveAbility) -> None:
    world, stride = agent.world, action.speed / TICKS_PER_SECOND
    for heading in fan(performance.heading, action.count, action.spread):
        agent.floor.missiles.append(
            Missile(
                world.new_id(), action.sprite, agent.at, heading, stride, action.range, action.damage,
                agent.name, performance.name, NOBODY, agent.at, careful_of=agent.row if action.careful else NOBODY,
            )
        )  # fmt: skip
    world.tell("shot", agent.name, name=performance.name, at=agent.at)


def charge(agent: Agent, action: Charge, performance: ActiveAbility) -> bool:
    """One step down the lane. False once it has hit something."""
    world, rules, grid, bodies = agent.world, agent.rules, agent.floor.grid, agent.bodies
    start, stride = agent.at, action.speed / TICKS_PER_SECOND
    end = keep_off_walls(grid, along(start, performance.heading, stride), WALL_RADIUS)
    bodies.x[agent.row], bodies.y[agent.row] = end
    for slot, player in enumerate(world.players):
        touching = player.up and distance(end, player.at) <= agent.kind.body.radius + PLAYER_RADIUS + 0.05
        if touching and hit_player(world, rules, slot, action.damage, agent.name, performance.name):
            return False
    if dot((end[0] - start[0], end[1] - start[1]), performance.heading) > stride * _CRASH:
        return True
    ahead = [along(end, turned(performance.heading, turn), WALL_RADIUS * 2) for turn in (0, 45, -45)]
    if obstacle := next((point for point in ahead if grid.has(*point, BLOCKS_SIGHT)), None):
        if crate := prop_in(agent.floor, cell_of(obstacle), ("crate",)):
            hit_prop(world, rules, crate, 1e6, NOBODY)
        world.tell("impact", agent.name, name=performance.name, at=end)
        if action.stun:
            stun(world, rules, agent.row, action.stun)
    return False


def _heal(agent: Agent, action: Heal, performance: ActiveAbility) -> None:
    bodies = agent.bodies
    row = performance.aim.index if action.whom == "other" and isinstance(performance.aim, Entity) else agent.row
    gained = min(action.amount, 1 - bodies.health.item(row))
    bodies.health[row] = round(bodies.health.item(row) + gained, 6)
    agent.world.tell("heal", agent.name, agent.floor.names[row], performance.name, bodies.at(row), gained)
    wake(agent.world, row)


def _room_to_summon(agent: Agent, action: Summon) -> int:
    alive = np.count_nonzero(agent.bodies.alive & (agent.bodies.summoner == agent.row))
    return min(action.count, action.most - int(alive), MAX_ENEMIES - agent.bodies.count)


def _summon(agent: Agent, action: Summon) -> None:
    grid, facing, count = agent.floor.grid, agent.bodies.facing(agent.row), _room_to_summon(agent, action)
    around = (along(agent.at, turned(facing, 90 + 360 * index / count), 1.5) for index in range(count))
    starts = [EnemyStart(action.kind, at=nearest_floor(grid, at, joined_to=agent.at), facing=facing) for at in around]
    rows = np.array(add_enemies(agent.world, agent.rules, starts), np.int64)
    agent.bodies.summoner[rows] = agent.row
    _pass_on(agent, rows)


def _raise_alarm(agent: Agent, action: Alarm, name: str) -> None:
    world, bodies = agent.world, agent.bodies
    world.tell("alarm", agent.name, name=name, at=agent.at, radius=action.radius)
    slot = agent.beliefs.target.item(agent.row)
    # Those whose own news is as fresh have nothing to learn, and a crowd is mostly those.
    sensed_at = agent.beliefs.sensed_at[slot]
    informed = agent.beliefs.known[slot] & (sensed_at > sensed_at[agent.row] - _FRESH) & (not action.order)
    informed[agent.row] = True
    rows = np.flatnonzero(bodies.alive & ~informed)
    if not len(rows):
        return
    gaps = sound_distances(agent.floor.grid, agent.at, bodies.x[rows], bodies.y[rows], action.radius)
    rows = rows[gaps <= action.radius]
    _pass_on(agent, rows)
    if action.order:
        for row in rows.tolist():
            mind = agent.floor.minds[row]
            mind.order, mind.order_until = action.order, world.tick + tick_at(action.order_for)
        wake(world, rows)


def _pass_on(agent: Agent, rows: Ints) -> None:
    beliefs, slot = agent.beliefs, agent.beliefs.target.item(agent.row)
    if slot != NOBODY and len(rows):
        age = agent.world.now - beliefs.sensed_at.item(slot, agent.row)
        news = Stimulus("alarm", agent.at, slot, to=rows, where=beliefs.believed(agent.row, slot), age=age)
        stimulate(agent.world, agent.rules, news, told_by=agent.row)

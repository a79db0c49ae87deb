"""What each type of action does when its wind-up ends."""

import numpy as np

from game.ai.agents import Entity, report_stimulus
from game.ai.agents.bodies import WALL_RADIUS
from game.ai.agents.entity import ENEMY
from game.ai.agents.line_of_fire import ally_in_line, spared_by
from game.ai.agents.movement.plain_collisions import LONGEST_STEP
from game.ai.senses import NOBODY, Stimulus
from game.ai.space import (
    BLOCKS_SIGHT,
    Ints,
    can_walk,
    direction,
    distance,
    keep_off_walls,
    length,
    line_clear,
    nearest_floor,
    sound_distances,
    unit_vector,
)
from game.ai.space.geometry import along, dot, turned
from game.records.setup import EnemyStart
from game.records.units import MAX_ENEMIES, TICKS_PER_SECOND, Point, cell_of, tick_at
from game.sim.combat.damage import damage, hit_prop, stun
from game.sim.combat.lobs import can_lob
from game.sim.combat.missiles import fan
from game.sim.combat.victims import victims_near
from game.sim.enemy.agent import EnemyAgent
from game.sim.enemy.kinds import Ability, Alarm, Charge, Heal, Jump, Lob, Melee, Projectile, Smash, Summon
from game.sim.enemy.state import ActiveAbility, Shell
from game.sim.level.props import prop_in
from game.sim.level.spawning import add_enemies
from game.sim.player.move import PLAYER_RADIUS
from game.sim.world import Missile

_FRESH = 0.3  # Seconds.
_SMASH_POINTS = 10.0  # Of a crate's health, for each blow.
_TOUCHING = 0.05  # Tiles between two edges.
_IN_THE_WAY = 0.3  # The cosine of the angle from a charge's heading. An ally further round is only brushed.
_JUMP_CLEARANCE = 0.15  # Tiles to either side.
_CRASH = 0.995  # A charging step cut to less than this share has met a wall. A charge never slides along one.


def is_possible(agent: EnemyAgent, action: Ability) -> bool:
    return _room_to_summon(agent, action) > 0 if isinstance(action, Summon) else True


def can_aim(agent: EnemyAgent, action: Ability, aim: Entity | Point | None) -> bool:
    point = agent.where(aim)
    if isinstance(action, Melee | Projectile | Lob | Charge | Jump) and point is None:
        return False
    if isinstance(action, Lob) and point:
        return not why_no_lob(agent, action, point)
    if isinstance(action, Jump) and point:
        return not why_no_jump(agent, action, point)
    if isinstance(action, Projectile) and point:
        return not (action.careful and ally_in_line(agent.agents, agent.row, point))
    if isinstance(action, Heal):
        if is_disturbed(agent, action, aim):
            return False
        if action.whom == "other" and not (isinstance(aim, Entity) and aim.type == "enemy"):
            return False
        return aim is None or (point is not None and distance(agent.at, point) <= action.reach)
    return True


def why_no_lob(agent: EnemyAgent, action: Lob, point: Point) -> str:
    """Empty if it can throw there."""
    if distance(agent.at, point) <= action.radius:
        return "it is too near to throw"
    if not can_lob(agent.floor.grid, agent.at, point, action.range):
        return f"no flight of {action.range:g} tiles leads there"
    bodies = agent.agents.bodies
    in_blast = length(bodies.x - point[0], bodies.y - point[1]) <= action.radius
    allies = np.count_nonzero(in_blast & spared_by(agent.agents, agent.row))
    return f"{allies} allies would be in the blast" if allies > action.risks else ""


def why_no_jump(agent: EnemyAgent, action: Jump, point: Point) -> str:
    """Empty if it can jump there. It needs floor all the way, since a hit or a change of plan may bring it down."""
    if (gap := distance(agent.at, point)) > action.range:
        return f"{gap:.1f} tiles away; it jumps {action.range:g}"
    return "" if can_walk(agent.floor.grid, agent.at, point, _JUMP_CLEARANCE) else "there is no clear floor all the way"


def is_walled_off(agent: EnemyAgent, action: Ability, aim: Entity | Point | None) -> bool:
    """Whether a wall would stop this attack short of what it is aimed at."""
    point, grid = agent.where(aim), agent.floor.grid
    if point is None or not isinstance(action, Melee | Projectile | Charge) or grid.has(*point, BLOCKS_SIGHT):
        return False
    return not line_clear(grid, agent.at, point)


def is_disturbed(agent: EnemyAgent, action: Ability, aim: Entity | Point | None) -> bool:
    """Whether it is under too much fire to stand and heal at a hive or an ally."""
    if not isinstance(action, Heal) or aim is None:
        return False
    return bool(agent.world.now - agent.agents.bodies.hit_at[agent.row] < action.calm)


def take_effect(agent: EnemyAgent, action: Ability, active: ActiveAbility) -> bool:
    """False if what it was aimed at has gone, or an ally has stepped in the way."""
    if isinstance(action, Projectile | Lob | Heal) and not can_aim(agent, action, active.aim):
        return False
    match action:
        case Melee():
            _swing(agent, action, active)
        case Projectile():
            _fire(agent, action, active)
        case Lob():
            _throw(agent, action, active)
        case Heal():
            _heal(agent, action, active)
        case Summon():
            _summon(agent, action)
        case Alarm():
            _raise_alarm(agent, action, active.name)
        case Smash():
            _smash(agent, active)
    return True


def _smash(agent: EnemyAgent, active: ActiveAbility) -> None:
    point = agent.where(active.aim)
    if point and (crate := prop_in(agent.floor, cell_of(point), ("crate",))):
        hit_prop(agent.world, agent.rules, crate, _SMASH_POINTS, NOBODY)


def _swing(agent: EnemyAgent, action: Melee, active: ActiveAbility) -> None:
    # The reach is to a player's centre, and so a little further to that of anyone larger.
    for victim, at in victims_near(agent.world, agent.at, action.reach - PLAYER_RADIUS, agent.row):
        ahead = dot(active.heading, direction(agent.at, at, active.heading)) + 1e-9
        if ahead >= unit_vector(action.arc / 2)[0] and line_clear(agent.floor.grid, agent.at, at):
            damage(agent.world, agent.rules, agent.entity, victim, action.damage, active.name)


def _fire(agent: EnemyAgent, action: Projectile, active: ActiveAbility) -> None:
    world, stride = agent.world, action.speed / TICKS_PER_SECOND
    for heading in fan(active.heading, action.count, action.spread):
        if action.inaccuracy:
            heading = turned(heading, round(world.rng.between(-action.inaccuracy, action.inaccuracy), 1))
        agent.floor.missiles.append(
            Missile(
                world.new_id(), action.sprite, agent.at, heading, stride, action.range, action.damage,
                agent.name, active.name, NOBODY, agent.at, careful_of=agent.row if action.careful else NOBODY,
            )
        )  # fmt: skip
    world.emit("shot", agent.name, name=active.name, at=agent.at)
    active.fired += 1


def _throw(agent: EnemyAgent, action: Lob, active: ActiveAbility) -> None:
    world = agent.world
    shell = Shell(
        id=world.new_id(),
        row=agent.row,
        cause=active.name,
        sprite=action.sprite,
        sound=action.blast_sound,
        damage=action.damage,
        radius=action.radius,
        thrown_from=agent.at,
        lands_at=agent.where(active.aim) or agent.at,
        thrown_on=world.tick,
        lands_on=world.tick + tick_at(action.flight),
    )
    agent.floor.shells.append(shell)
    world.emit("shot", agent.name, name=active.name, at=agent.at)


def charge(agent: EnemyAgent, action: Charge, active: ActiveAbility) -> bool:
    """One step down the lane. False once it has hit something."""
    world, rules, grid, bodies = agent.world, agent.rules, agent.floor.grid, agent.agents.bodies
    start, stride = agent.at, action.speed / TICKS_PER_SECOND
    end = keep_off_walls(grid, along(start, active.heading, stride), WALL_RADIUS)
    bodies.place(agent.row, end)
    if _runs_into_foe(agent, action, active):
        return False
    if dot((end[0] - start[0], end[1] - start[1]), active.heading) > stride * _CRASH:
        return True
    ahead = [along(end, turned(active.heading, turn), WALL_RADIUS * 2) for turn in (0, 45, -45)]
    if obstacle := next((point for point in ahead if grid.has(*point, BLOCKS_SIGHT)), None):
        if crate := prop_in(agent.floor, cell_of(obstacle), ("crate",)):
            hit_prop(world, rules, crate, 1e6, NOBODY)
        world.emit("impact", agent.name, name=active.name, at=end)
        if action.stun:
            stun(world, rules, agent.row, action.stun)
    return False


def _runs_into_foe(agent: EnemyAgent, action: Charge, active: ActiveAbility) -> bool:
    """A charge hurts whoever is in the way. It runs over allies, and stops at anyone else."""
    spared = spared_by(agent.agents, agent.row)
    reach = agent.kind.body.radius + _TOUCHING
    for victim, at in victims_near(agent.world, agent.at, reach, agent.row, hurts_allies=True):
        if victim.type != ENEMY or not spared[victim.index]:
            if damage(agent.world, agent.rules, agent.entity, victim, action.damage, active.name):
                return True
        elif victim not in active.trampled and dot(active.heading, direction(agent.at, at)) > _IN_THE_WAY:
            active.trampled += (victim,)
            damage(agent.world, agent.rules, agent.entity, victim, action.damage, active.name)
    return False


def jump(agent: EnemyAgent, active: ActiveAbility) -> None:
    """One tick in the air. It steers for a point that moves, such as one that a query chose around its target."""
    landing = agent.where(active.aim) or agent.at
    stride = distance(agent.at, landing) / max(active.until - agent.world.tick + 1, 1)
    for _ in range(2):  # In halves, each too short to carry it into a wall.
        ahead = along(agent.at, direction(agent.at, landing), min(stride / 2, LONGEST_STEP))
        agent.agents.bodies.place(agent.row, keep_off_walls(agent.floor.grid, ahead, WALL_RADIUS))


def _heal(agent: EnemyAgent, action: Heal, active: ActiveAbility) -> None:
    bodies = agent.agents.bodies
    row = active.aim.index if action.whom == "other" and isinstance(active.aim, Entity) else agent.row
    gained = min(action.amount, 1 - bodies.health.item(row))
    bodies.health[row] = round(bodies.health.item(row) + gained, 6)
    agent.world.emit("heal", agent.name, agent.agents.names[row], active.name, bodies.at(row), gained)
    agent.agents.schedule.interrupt(row)


def _room_to_summon(agent: EnemyAgent, action: Summon) -> int:
    alive = np.count_nonzero(agent.agents.bodies.alive & (agent.floor.traits.summoner == agent.row))
    return min(action.count, action.most - int(alive), MAX_ENEMIES - agent.agents.bodies.count)


def _summon(agent: EnemyAgent, action: Summon) -> None:
    grid, facing, count = agent.floor.grid, agent.facing, _room_to_summon(agent, action)
    around = (along(agent.at, turned(facing, 90 + 360 * index / count), 1.5) for index in range(count))
    starts = [EnemyStart(action.kind, at=nearest_floor(grid, at, joined_to=agent.at), facing=facing) for at in around]
    rows = np.array(add_enemies(agent.world, agent.rules, starts), np.int64)
    agent.floor.traits.summoner[rows] = agent.row
    _pass_on(agent, rows)


def _raise_alarm(agent: EnemyAgent, action: Alarm, name: str) -> None:
    world, bodies = agent.world, agent.agents.bodies
    world.emit("alarm", agent.name, name=name, at=agent.at, radius=action.radius)
    slot = agent.beliefs.target.item(agent.row)
    # Those whose own news is as fresh have nothing to learn, and a crowd is mostly those.
    sensed_at = agent.beliefs.sensed_at[slot]
    informed = agent.beliefs.known[slot] & (sensed_at > sensed_at[agent.row] - _FRESH) & (not action.order)
    informed[agent.row] = True
    rows = np.flatnonzero(bodies.allies(agent.row) & ~informed)
    if not len(rows):
        return
    gaps = sound_distances(agent.floor.grid, agent.at, bodies.x[rows], bodies.y[rows], action.radius)
    rows = rows[gaps <= action.radius]
    _pass_on(agent, rows)
    if action.order:
        for row in rows.tolist():
            mind = agent.agents.minds[row]
            mind.order, mind.order_until = action.order, world.tick + tick_at(action.order_for)
        agent.agents.schedule.interrupt(rows)


def _pass_on(agent: EnemyAgent, rows: Ints) -> None:
    beliefs, slot = agent.beliefs, agent.beliefs.target.item(agent.row)
    if slot != NOBODY and len(rows):
        age = agent.world.now - beliefs.sensed_at.item(slot, agent.row)
        news = Stimulus("alarm", agent.at, slot, to=rows, where=beliefs.believed(agent.row, slot), age=age)
        report_stimulus(agent.host, news, told_by=agent.row)

"""The course of a kind's named actions: wind-up, effect, recovery."""

from game.ai.agents import Entity
from game.ai.agents.bodies import WALL_RADIUS
from game.ai.senses import NOBODY
from game.ai.space import direction, distance, keep_off_walls, line_clear
from game.ai.space.geometry import along
from game.records.units import JUMP_POSE, JUMP_TICKS, TICKS_PER_SECOND, Point, tick_at
from game.sim.enemy import effects
from game.sim.enemy.agent import EnemyAgent
from game.sim.enemy.kinds import Ability, Attack, Charge, Heal, Jump, Lob, Melee, Projectile, Smash
from game.sim.enemy.state import ActiveAbility
from game.sim.host import GameHost
from game.sim.world import World

_LUNGE_STOPS_AT = 0.75  # Tiles from what it is aimed at.
_COMMITTED = 8  # For the last ticks of a wind-up the aim is fixed, so a late sidestep works.
_TRACKING = (Melee, Projectile, Lob)  # They follow their aim until then.

SMASH = "break a crate"
_SMASH = Smash(windup=0.45, recover=0.25, cooldown=0.0, sound="slam")


def is_ready(agent: EnemyAgent, name: str) -> bool:
    action = agent.kind.actions[name]
    rested = agent.mind.ready_at.get(name, 0) <= agent.world.tick
    return rested and not (agent.frozen and isinstance(action, Attack)) and effects.is_possible(agent, action)


def why_unready(agent: EnemyAgent, name: str) -> str:
    """Empty if it `is_ready`."""
    if is_ready(agent, name):
        return ""
    if (left := agent.mind.ready_at.get(name, 0) - agent.world.tick) > 0:
        return f"it cools down for {left / TICKS_PER_SECOND:.1f} s more"
    return "it is frozen" if effects.is_possible(agent, agent.kind.actions[name]) else "it has summoned all that it may"


def can_begin(agent: EnemyAgent, name: str, aim: Entity | Point | None) -> bool:
    action = agent.kind.actions[name]
    return (
        is_ready(agent, name) and effects.can_aim(agent, action, aim) and not effects.is_walled_off(agent, action, aim)
    )


def why_refused(agent: EnemyAgent, name: str, aim: Entity | Point | None) -> str:
    """Empty if it `can_begin`."""
    action, point = agent.kind.actions[name], agent.where(aim)
    if unready := why_unready(agent, name):
        return unready
    if effects.can_aim(agent, action, aim):
        return "a wall is in the way" if effects.is_walled_off(agent, action, aim) else ""
    if effects.is_disturbed(agent, action, aim):
        return "it is under fire"
    if point is None:
        return "it has nothing to aim at"
    if isinstance(action, Heal):
        return f"{distance(agent.at, point):.1f} tiles away; it heals {action.whom} within {action.reach:g}"
    if isinstance(action, Lob):
        return effects.why_no_lob(agent, action, point)
    if isinstance(action, Jump):
        return effects.why_no_jump(agent, action, point)
    return "an ally is in the way"


def begin(agent: EnemyAgent, name: str, aim: Entity | Point | None) -> int:
    """Start the wind-up. Returns its token, or 0 if the action cannot be done now."""
    world, action, point = agent.world, agent.kind.actions[name], agent.where(aim)
    heading = direction(agent.at, point or agent.at, agent.facing)
    if not can_begin(agent, name, aim):
        return 0
    token = world.new_id()
    agent.floor.abilities[agent.row] = ActiveAbility(name, token, aim, heading, world.tick + tick_at(action.windup))
    agent.agents.bodies.busy[agent.row] = True
    agent.hold_pose(action.windup_pose, token)
    if isinstance(action, Attack):
        lane = action.range if isinstance(action, Charge) else None
        world.emit(
            "windup", agent.name, name=name, at=point or along(agent.at, heading, 1), amount=action.windup, radius=lane
        )
    world.sound(action.windup_sound, agent.name, agent.at)
    return token


def smash(agent: EnemyAgent, crate: Point) -> bool:
    """Begin a blow at a crate, unless it is busy. No node owns the blow, so it lands even if the move is halted."""
    world = agent.world
    if agent.frozen or agent.row in agent.floor.abilities:
        return False
    token, heading = world.new_id(), direction(agent.at, crate)
    agent.floor.abilities[agent.row] = ActiveAbility(SMASH, token, crate, heading, world.tick + tick_at(_SMASH.windup))
    agent.agents.bodies.busy[agent.row] = True
    agent.hold_pose(_SMASH.windup_pose, token)
    return True


def finish(agent: EnemyAgent, token: int) -> None:
    active = agent.floor.abilities.get(agent.row)
    if active and active.token == token:
        del agent.floor.abilities[agent.row]
        agent.agents.bodies.busy[agent.row] = False
        agent.release_pose(token)
        if isinstance(agent.kind.actions.get(active.name), Attack):
            agent.agents.return_attack_tokens(agent.row)


def rushing_rows(world: World) -> list[int]:
    """Those in a charge or a jump, whom nothing pushes aside."""
    return [row for row, active in world.floor.abilities.items() if active.phase in ("charge", "jump")]


def advance_abilities(host: GameHost) -> None:
    world = host.world
    for row, active in list(world.floor.abilities.items()):
        if world.floor.abilities.get(row) is active and active.phase not in ("done", "failed"):
            agent = host.agent(row)
            action = _ability(agent, active.name)
            active.phase = _advance(agent, action, active) if action else "failed"
            if active.phase in ("done", "failed"):
                agent.agents.schedule.wake_now(row)
                if active.name == SMASH:
                    finish(agent, active.token)


def _ability(agent: EnemyAgent, name: str) -> Ability | None:
    if name != SMASH:
        return agent.kind.actions.get(name)
    # Death or a stun ends other abilities by halting their nodes.
    agents = agent.agents
    able = agents.bodies.alive[agent.row] and agents.schedule.stunned_until[agent.row] <= agent.world.tick
    return _SMASH if able else None


def _advance(agent: EnemyAgent, action: Ability, active: ActiveAbility) -> str:
    """The phase that it is in after this tick."""
    tick = agent.world.tick
    if active.phase == "recover":
        return "done" if tick >= active.until else "recover"
    if active.phase == "charge":
        charging = isinstance(action, Charge) and effects.charge(agent, action, active) and tick < active.until
        return "charge" if charging else _recover(agent, action, active)
    if active.phase == "jump":
        effects.jump(agent, active)
        return "jump" if tick < active.until else _recover(agent, action, active)
    if active.phase == "burst":
        return _go_on_firing(agent, action, active)
    if effects.is_disturbed(agent, action, active.aim):
        return "failed"
    if tick < active.until:
        _wind_up(agent, action, active)
        return "windup"

    if not effects.take_effect(agent, action, active):
        return "failed"
    agent.mind.ready_at[active.name] = tick + tick_at(action.cooldown)
    agent.world.sound(action.sound, agent.name, agent.at)
    if isinstance(action, Charge):
        agent.hold_pose("run", active.token)
        active.until = tick + tick_at(action.range / action.speed)
        return "charge"
    if isinstance(action, Jump):
        agent.hold_pose(JUMP_POSE, active.token)
        active.until = tick + JUMP_TICKS
        return "jump"
    return _after_effect(agent, action, active)


def _go_on_firing(agent: EnemyAgent, action: Ability, active: ActiveAbility) -> str:
    """The later shots of a burst need no wind-up. It ends early if a wall or an ally gets in the way."""
    if agent.world.tick < active.until:
        return "burst"
    active.heading = direction(agent.at, agent.where(active.aim) or agent.at, active.heading)
    agent.agents.bodies.turn_toward(agent.row, active.heading)
    if effects.is_walled_off(agent, action, active.aim) or not effects.take_effect(agent, action, active):
        return _recover(agent, action, active)
    agent.world.sound(action.sound, agent.name, agent.at)
    return _after_effect(agent, action, active)


def _after_effect(agent: EnemyAgent, action: Ability, active: ActiveAbility) -> str:
    if isinstance(action, Projectile) and active.fired < action.burst:
        agent.hold_pose(action.pose, active.token)
        active.until = agent.world.tick + tick_at(action.burst_gap)
        return "burst"
    return _recover(agent, action, active)


def _wind_up(agent: EnemyAgent, action: Ability, active: ActiveAbility) -> None:
    point, bodies, row, at = agent.where(active.aim), agent.agents.bodies, agent.row, agent.at
    tracks = isinstance(action, _TRACKING) and agent.world.tick < active.until - _COMMITTED
    if point and tracks:
        active.heading = direction(at, _led(agent, action, active.aim, point), active.heading)
    bodies.turn_toward(row, active.heading)
    if point and isinstance(action, Melee) and action.lunge and distance(at, point) > _LUNGE_STOPS_AT:
        ahead = along(at, active.heading, action.lunge / TICKS_PER_SECOND)
        bodies.place(row, keep_off_walls(agent.floor.grid, ahead, WALL_RADIUS))


def _led(agent: EnemyAgent, action: Ability, aim: Entity | Point | None, point: Point) -> Point:
    """Target leading: where one who keeps going as it was last seen to go will be when a shot arrives."""
    if not isinstance(action, Projectile) or not action.lead or not isinstance(aim, Entity):
        return point
    if (slot := agent.host.target_slot(aim)) == NOBODY:
        return point
    heading = agent.beliefs.heading_x.item(slot, agent.row), agent.beliefs.heading_y.item(slot, agent.row)
    seconds = _COMMITTED / TICKS_PER_SECOND + distance(agent.at, point) / action.speed
    ahead = along(point, heading, action.lead * seconds)
    return ahead if line_clear(agent.floor.grid, agent.at, ahead) else point


def _recover(agent: EnemyAgent, action: Ability, active: ActiveAbility) -> str:
    if agent.floor.abilities.get(agent.row) is not active:
        return "recover"  # It stunned itself, and its tree was halted.
    if action.pose != action.windup_pose or isinstance(action, Jump):
        agent.hold_pose(action.pose, active.token)
    active.until = agent.world.tick + tick_at(action.recover)
    return "recover"

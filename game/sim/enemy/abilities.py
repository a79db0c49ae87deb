"""The course of a kind's named actions: wind-up, effect, recovery."""

from game.ai.space import direction, distance, keep_off_walls
from game.ai.space.geometry import along
from game.records.units import TICKS_PER_SECOND, Point, tick_at
from game.sim.enemy import effects
from game.sim.enemy.agent import Agent
from game.sim.enemy.bodies import ActiveAbility, Entity
from game.sim.enemy.kinds import Ability, Attack, Charge, Melee, Projectile
from game.sim.routing import WALL_RADIUS
from game.sim.rules import Rules
from game.sim.world import World

_LUNGE_STOPS_AT = 0.75  # Tiles from what it is aimed at.
_COMMITTED = 8  # For the last ticks of a wind-up the aim is fixed, so a late sidestep works.


def is_ready(agent: Agent, name: str) -> bool:
    action = agent.kind.actions[name]
    rested = agent.mind.ready_at.get(name, 0) <= agent.world.tick
    return rested and not (agent.frozen and isinstance(action, Attack)) and effects.is_possible(agent, action)


def begin(agent: Agent, name: str, aim: Entity | Point | None) -> int:
    """Start the wind-up. Returns its token, or 0 if the action cannot be done now."""
    world, action, point = agent.world, agent.kind.actions[name], agent.where(aim)
    heading = direction(agent.at, point or agent.at, agent.bodies.facing(agent.row))
    if not is_ready(agent, name) or not effects.can_aim(agent, action, aim):
        return 0
    token = world.new_id()
    agent.floor.performances[agent.row] = ActiveAbility(name, token, aim, heading, world.tick + tick_at(action.windup))
    agent.bodies.performing[agent.row] = True
    agent.hold_pose(action.windup_pose, token)
    if isinstance(action, Attack):
        lane = action.range if isinstance(action, Charge) else None
        world.tell(
            "windup", agent.name, name=name, at=point or along(agent.at, heading, 1), amount=action.windup, radius=lane
        )
    world.sound(action.windup_sound, agent.name, agent.at)
    return token


def finish(agent: Agent, token: int) -> None:
    performance = agent.floor.performances.get(agent.row)
    if performance and performance.token == token:
        del agent.floor.performances[agent.row]
        agent.bodies.performing[agent.row] = False
        agent.release_pose(token)
        if isinstance(agent.kind.actions.get(performance.name), Attack):
            agent.floor.leave_queues(agent.row)


def perform(world: World, rules: Rules) -> None:
    for row, performance in list(world.floor.performances.items()):
        if world.floor.performances.get(row) is performance and performance.phase not in ("done", "failed"):
            agent = Agent(world, rules, row)
            action = agent.kind.actions.get(performance.name)
            performance.phase = _advance(agent, action, performance) if action else "failed"
            if performance.phase in ("done", "failed"):
                agent.bodies.think_now[row] = True


def _advance(agent: Agent, action: Ability, performance: ActiveAbility) -> str:
    """The phase that it is in after this tick."""
    tick = agent.world.tick
    if performance.phase == "recover":
        return "done" if tick >= performance.until else "recover"
    if performance.phase == "charge":
        charging = (
            isinstance(action, Charge) and effects.charge(agent, action, performance) and tick < performance.until
        )
        return "charge" if charging else _recover(agent, action, performance)
    if tick < performance.until:
        _wind_up(agent, action, performance)
        return "windup"

    if not effects.take_effect(agent, action, performance):
        return "failed"
    agent.mind.ready_at[performance.name] = tick + tick_at(action.cooldown)
    agent.world.sound(action.sound, agent.name, agent.at)
    if isinstance(action, Charge):
        agent.hold_pose("run", performance.token)
        performance.until = tick + tick_at(action.range / action.speed)
        return "charge"
    return _recover(agent, action, performance)


def _wind_up(agent: Agent, action: Ability, performance: ActiveAbility) -> None:
    point, bodies, row = agent.where(performance.aim), agent.bodies, agent.row
    tracks = isinstance(action, Melee | Projectile) and agent.world.tick < performance.until - _COMMITTED
    if point and tracks:
        performance.heading = direction(agent.at, point, performance.heading)
    bodies.look_x[row], bodies.look_y[row] = performance.heading
    if point and isinstance(action, Melee) and action.lunge and distance(agent.at, point) > _LUNGE_STOPS_AT:
        ahead = along(agent.at, performance.heading, action.lunge / TICKS_PER_SECOND)
        bodies.x[row], bodies.y[row] = keep_off_walls(agent.floor.grid, ahead, WALL_RADIUS)


def _recover(agent: Agent, action: Ability, performance: ActiveAbility) -> str:
    if agent.floor.performances.get(agent.row) is not performance:
        return "recover"  # It stunned itself, and its tree was halted.
    if action.pose != action.windup_pose:
        agent.hold_pose(action.pose, performance.token)
    performance.until = agent.world.tick + tick_at(action.recover)
    return "recover"

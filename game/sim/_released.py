"""What a plugin of an earlier release reaches through `brain.agent`. It keeps working; new code does not use it."""

from typing import Any

from game.ai.agents import AGENT_KEYS as GAME_KEYS
from game.ai.agents import AGENT_NODES, Entity, report_stimulus
from game.ai.agents.bodies import WALL_RADIUS, Bodies
from game.ai.agents.population import Mind
from game.ai.agents.schedule import FAR, MIDDLE, NEAR
from game.ai.compat import forwarding, renamed, renamed_members
from game.ai.senses import NOBODY, Stimulus
from game.ai.space import Point
from game.sim.combat import damage
from game.sim.combat.victims import entity_named, player_entity
from game.sim.enemy import nodes
from game.sim.enemy.agent import EnemyAgent
from game.sim.enemy.state import DYING, IDLE, POSES, RUNNING, STUNNED, WALKING
from game.sim.enemy.state import ActiveAbility as Performance
from game.sim.host import GameHost
from game.sim.noise import make_noise
from game.sim.rules import Rules
from game.sim.world import Floor, World

__all__ = ["Agent", "Bodies", "Entity", "Mind", "Performance"]
__all__ += ["GAME_KEYS", "WALL_RADIUS", "make_noise", "note", "stimulate", "wake"]
__all__ += ["DYING", "FAR", "IDLE", "MIDDLE", "NEAR", "POSES", "RUNNING", "STUNNED", "WALKING"]


class _AnyEnemyAgent(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, EnemyAgent)


class Agent(EnemyAgent, metaclass=_AnyEnemyAgent):
    def __init__(self, world: World, rules: Rules, row: int) -> None:
        super().__init__(GameHost(world, rules), row, world, rules)


class _AllColumns:
    """The columns of several owners, as the one table that they were."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor

    def __getattr__(self, name: str) -> Any:
        return getattr(self.floor.agents.bodies, name)

    @property
    def holding(self) -> Any:
        held = self.floor.agents.bodies.alive & False
        held[self.floor.agents.claims.scheduler.reserved().queriers] = True
        return held


def stimulate(world: World, rules: Rules, stimulus: Stimulus, told_by: int = NOBODY) -> None:
    report_stimulus(GameHost(world, rules), stimulus, told_by)


def wake(world: World, rows: Any) -> None:
    world.agents.schedule.interrupt(rows)


def note(world: World, *arguments: Any, **keywords: Any) -> int:
    return world.agents.journal.write(*arguments, **keywords)


def hit_player(world: World, rules: Rules, slot: int, points: float, by: str, cause: str) -> bool:
    victim = player_entity(world, slot)
    return damage.damage(world, rules, entity_named(world, by) or victim, victim, points, cause)


def hit_enemy(world: World, rules: Rules, row: int, points: float, slot: int, cause: str, origin: Point) -> None:
    damage.damage(world, rules, player_entity(world, slot), world.agents.entity(row), points, cause, origin)


_COLUMNS = {
    "agents.bodies": "x y facing_x facing_y look_x look_y health alive frozen hunts radius "
    "give=inverse_mass shove_x=knockback_x shove_y=knockback_y performing=busy",
    "agents.schedule": "detail=lod think_at=due_at think_every=interval think_now=urgent news=blackboard_dirty "
    "stunned_until",
    "agents.orders": "move_token=token follows goal_x goal_y within stride watches stays shuns_light nudge_x nudge_y "
    "way_x=waypoint_x way_y=waypoint_y direct plan_at arrived stalls mark_x=checked_x mark_y=checked_y",
    "animation": "pose pose_since=since pose_token=token",
    "traits": "invulnerable summoner",
}
for _owner, _names in _COLUMNS.items():
    for _old, _, _new in (name.partition("=") for name in _names.split()):
        setattr(_AllColumns, _old, forwarding(f"floor.{_owner}.{_new or _old}"))

setattr(Floor, "bodies", property(_AllColumns))  # noqa: B010
renamed_members(
    Floor,
    perception="agents.perception",
    names="agents.names",
    minds="agents.minds",
    desk="agents.claims.scheduler",
    turns="agents.attack_tokens",
    performances="abilities",
    drop_claim="agents.claims.forget",
    release_claim="agents.claims.scheduler.release",
    leave_queues="agents.return_attack_tokens",
)
renamed_members(World, tell="emit", dice="rng", thoughts="agents.journal.thoughts")
renamed_members(EnemyAgent, bodies="floor.bodies", carry_on="tick_again")
renamed("game.sim.enemy.kinds", Kind="EnemyKind", Action="Ability")
vars(nodes).update(AGENT_NODES)
vars(damage).update(hit_player=hit_player, hit_enemy=hit_enemy)

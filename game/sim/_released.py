"""What a plugin of an earlier release reaches through `brain.agent`. It keeps working; new code does not use it."""

from typing import Any

from game.ai.agents import AGENT_NODES, Entity
from game.ai.agents.bodies import Bodies
from game.ai.agents.population import Mind
from game.ai.agents.schedule import FAR, MIDDLE, NEAR
from game.ai.compat import forwarding, renamed, renamed_members
from game.sim.enemy import nodes
from game.sim.enemy.agent import EnemyAgent
from game.sim.enemy.state import DYING, IDLE, POSES, RUNNING, STUNNED, WALKING
from game.sim.enemy.state import ActiveAbility as Performance
from game.sim.host import GameHost
from game.sim.rules import Rules
from game.sim.world import Floor, World

__all__ = ["Agent", "Bodies", "Entity", "Mind", "Performance"]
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

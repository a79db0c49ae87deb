"""Moving, in a game that has crates."""

from game.ai.agents import Entity, MoveStyle
from game.ai.agents.nodes import moving
from game.ai.behavior import FAILURE, RUNNING, Brain, Condition, NodeState, Status, ports
from game.ai.behavior.registry import replaceable
from game.ai.space import distance, line_clear
from game.sim.enemy import abilities
from game.sim.enemy.agent import EnemyAgent
from game.sim.enemy.breaching import Breach, find_breach, may_shut_out

_ARMS_LENGTH = 1.7  # Tiles from a crate's centre.


class MoveTo(moving.MoveTo):
    """Goes to a point or an entity, round walls, following the key as it changes. It breaks crates that shut it out.

    Succeeds once it is as near as the ground allows. Fails if the key is unset or the way stays blocked.
    """

    breach = NodeState[Breach | None](None)

    def start(self, brain: Brain[EnemyAgent]) -> Status:  # type: ignore[override]
        self.breach.set(brain, None)
        status = super().start(brain)  # type: ignore[arg-type]
        return self.update(brain) if status is RUNNING and self._find_breach(brain) else status

    def update(self, brain: Brain[EnemyAgent]) -> Status:  # type: ignore[override]
        agent, token = brain.agent, self.token.get(brain)
        breach = self._find_breach(brain)
        if breach != self.breach.get(brain):
            self.breach.set(brain, breach)
            agent.stop_moving(token)  # It sets off again below, for the crate or for its goal.
        if breach is None:
            return super().update(brain)  # type: ignore[arg-type]

        gait = self.gait.get(brain)
        progress = agent.keep_moving(token, breach.stand, gait, by=self)
        if progress == "stopped":
            agent.resume_move(token, breach.stand, MoveStyle(gait, within=0.3), by=self)
        if distance(agent.at, breach.crate) <= _ARMS_LENGTH and abilities.smash(agent, breach.crate):
            agent.note("action", self.index, abilities.SMASH, at=breach.crate)
        return FAILURE if progress == "blocked" else RUNNING

    def _find_breach(self, brain: Brain[EnemyAgent]) -> Breach | None:
        agent, grid = brain.agent, brain.agent.agents.grid
        if not may_shut_out(grid):
            return None
        goal = agent.where(self.goal.get(brain))
        breach = goal and find_breach(grid, agent.at, goal)
        if goal and breach and distance(agent.at, goal) <= self.within.get(brain) and line_clear(grid, agent.at, goal):
            return None
        return breach or None


@replaceable
class IsShutOut(Condition[EnemyAgent]):
    """Succeeds if the only ways to a point or an entity lead through crates. Fails if the key is unset."""

    of = ports.place(Entity, "Where to.").may_be_unset()

    def holds(self, brain: Brain[EnemyAgent]) -> bool:
        agent, place = brain.agent, self.of.get(brain)
        grid = agent.agents.grid
        goal = agent.where(place) if may_shut_out(grid) else None
        return goal is not None and find_breach(grid, agent.at, goal) is not None

"""Moving, in a game that has crates."""

from game.ai.agents import Entity, MoveStyle
from game.ai.agents.nodes import moving
from game.ai.behavior import FAILURE, RUNNING, SUCCESS, Brain, Condition, NodeState, Status, ports
from game.ai.behavior.registry import replaceable
from game.ai.space import Point, distance, line_clear
from game.sim.enemy import abilities
from game.sim.enemy.agent import EnemyAgent
from game.sim.enemy.breaching import Breach, find_breach, is_shut_out, may_shut_out

_ARMS_LENGTH = 1.7  # Tiles from a crate's centre.


class MoveTo(moving.MoveTo):
    """Goes to a point or an entity, round walls, following the key as it changes. It breaks crates that shut it out.

    Succeeds once it is as near as the ground allows. Fails if the key is unset or the way stays blocked.
    """

    breach = NodeState[Breach | None](None)

    def start(self, brain: Brain[EnemyAgent]) -> Status:  # type: ignore[override]
        self.breach.set(brain, None)
        status = super().start(brain)  # type: ignore[arg-type]
        return self.update(brain) if status is RUNNING and self._behind_crates(brain) else status

    def update(self, brain: Brain[EnemyAgent]) -> Status:  # type: ignore[override]
        agent, token, chosen = brain.agent, self.token.get(brain), self.breach.get(brain)
        goal = self._behind_crates(brain)
        breach = find_breach(agent.floor, agent.at, goal, chosen) if goal else None
        if breach != chosen:
            self.breach.set(brain, breach)
            agent.stop_moving(token)  # It sets off again below, for the crate or for its goal.
        if breach is None:
            # While the search for a crate goes on, it comes as near as it can, but that is not arriving.
            status = super().update(brain)  # type: ignore[arg-type]
            return RUNNING if goal and status is SUCCESS else status

        gait = self.gait.get(brain)
        progress = agent.keep_moving(token, breach.stand, gait, by=self)
        if progress == "stopped":
            agent.resume_move(token, breach.stand, MoveStyle(gait, within=0.3), by=self)
        if distance(agent.at, breach.crate) <= _ARMS_LENGTH and abilities.smash(agent, breach.crate):
            agent.note("action", self.index, abilities.SMASH, at=breach.crate)
        return FAILURE if progress == "blocked" else RUNNING

    def _behind_crates(self, brain: Brain[EnemyAgent]) -> Point | None:
        """Where its goal is, if it has to break a crate to get near enough."""
        agent, grid = brain.agent, brain.agent.agents.grid
        goal = agent.where(self.goal.get(brain)) if may_shut_out(grid) else None
        if goal is None or not is_shut_out(grid, agent.at, goal):
            return None
        is_near_enough = distance(agent.at, goal) <= self.within.get(brain) and line_clear(grid, agent.at, goal)
        return None if is_near_enough else goal


@replaceable
class IsShutOut(Condition[EnemyAgent]):
    """Succeeds if the only ways to a point or an entity lead through crates. Fails if the key is unset."""

    of = ports.place(Entity, "Where to.").may_be_unset()

    def holds(self, brain: Brain[EnemyAgent]) -> bool:
        agent, place = brain.agent, self.of.get(brain)
        grid = agent.agents.grid
        goal = agent.where(place) if may_shut_out(grid) else None
        return goal is not None and is_shut_out(grid, agent.at, goal)

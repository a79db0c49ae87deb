"""The one attack of an `EnemyType`, as tree nodes."""

from typing import Any

from ..agents import Agent
from ..behavior import FAILURE, RUNNING, SUCCESS, Action, Brain, Condition, NodeState, Status
from ..clock import TICKS_PER_SECOND
from ..senses import NOBODY
from .host import SpriteHost

_RECOVERY = 0.25  # Seconds for which it stands after a blow.


def _host(agent: Agent) -> SpriteHost:
    assert isinstance(agent.host, SpriteHost)
    return agent.host


def _wait_left(agent: Agent) -> float:
    return (agent.mind.ready_at.get("attack", 0) - agent.host.tick) / TICKS_PER_SECOND


class CanAttack(Condition[Agent]):
    """Succeeds if its type has an attack, and that has cooled down."""

    def holds(self, brain: Brain[Agent]) -> bool:
        return _host(brain.agent).type_of(brain.agent.row).attack is not None and _wait_left(brain.agent) <= 0

    def explain(self, brain: Brain[Any]) -> str:
        if _host(brain.agent).type_of(brain.agent.row).attack is None:
            return "its EnemyType has no attack"
        return f"{max(_wait_left(brain.agent), 0):.1f} s of its cooldown are left"


class Attack(Action[Agent]):
    """Lunges at its target while it winds up. If the target is then within reach, the type's function is called."""

    until = NodeState(0.0)
    struck = NodeState(False)

    def start(self, brain: Brain[Agent]) -> Status:
        agent, host = brain.agent, _host(brain.agent)
        if agent.beliefs.target[agent.row] == NOBODY:
            return FAILURE
        agent.agents.bodies.busy[agent.row] = True
        host.lunging[agent.row] = self.index
        self.struck.set(brain, False)
        self.until.set(brain, brain.deadline(host.type_of(agent.row).windup))
        agent.note("action", self.index, "attack", at=agent.beliefs.last_known(agent.row))
        return self.update(brain)

    def update(self, brain: Brain[Agent]) -> Status:
        agent, host = brain.agent, _host(brain.agent)
        if not brain.reached(self.until.get(brain)):
            return RUNNING
        if self.struck.get(brain):
            return SUCCESS
        host.lunging.pop(agent.row, None)
        host.strike(agent.row)
        agent.mind.ready_at["attack"] = host.tick + round(host.type_of(agent.row).cooldown * TICKS_PER_SECOND)
        self.struck.set(brain, True)
        self.until.set(brain, brain.deadline(_RECOVERY))
        return self.update(brain)

    def end(self, brain: Brain[Agent], result: Status) -> None:
        agent, host = brain.agent, _host(brain.agent)
        if host.lunging.get(agent.row, self.index) == self.index:
            host.lunging.pop(agent.row, None)
            agent.agents.bodies.busy[agent.row] = False
            agent.agents.return_attack_tokens(agent.row)
        agent.tick_again = True

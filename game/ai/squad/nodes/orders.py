"""Nodes by which a squad gives out roles."""

from typing import Any

from ...agents import Entity
from ...agents.asking import outline_of
from ...behavior import FAILURE, RUNNING, SUCCESS, Action, Brain, Decorator, Fault, Status, ports
from ...behavior.registry import replaceable
from ...params import normalise_key
from ...why.sentences import because
from ...why.wording import branch_name, path_to
from ..agent import SquadAgent
from ..roles import PREFERENCES, able_to_play
from ..state import RoleRequest


def squad_agent(brain: Brain[Any]) -> SquadAgent:
    if not isinstance(brain.agent, SquadAgent):
        raise Fault("this node belongs in a squad's tree")
    return brain.agent


@replaceable
class AssignRole(Decorator):
    """Gives members a role for as long as its child runs. If a holder dies, the role is handed on.

    Only those whose trees have a `HasRole` for it can get it. Fails if too few can.
    """

    role = ports.text("The role's name.")
    share = ports.number("How much of the squad. At 1, all who have no other role.", 1, low=0, high=1)
    least = ports.integer("The fewest that will do.", 1, low=0, high=64)
    most = ports.integer("The most that get it, if `share` is under 1.", 8, low=1, high=64)
    prefer = ports.choice("Who suits it best.", tuple(PREFERENCES), "soonest")
    to = ports.place(Entity, "What `prefer` measures to. Left out, the target.").optional()
    route = ports.anything("A route from `FindFlank`, for its holders' `FollowRoute`.").optional()

    def tick(self, brain: Brain[Any]) -> Status:
        try:
            if brain.status[self.index] is not RUNNING and not self._request(brain):
                return self.finish(brain, FAILURE)
        except Fault as error:
            return self.fail(brain, error)
        result = self.children[0].tick(brain)
        if result is not RUNNING:
            return self.finish(brain, result)
        brain.status[self.index] = RUNNING
        return RUNNING

    def finish(self, brain: Brain[Any], result: Status) -> Status:
        if isinstance(brain.agent, SquadAgent):
            brain.agent.squad.requests.pop(self.index, None)
        return super().finish(brain, result)

    def _request(self, brain: Brain[Any]) -> bool:
        agent = squad_agent(brain)
        squad = agent.squad
        role = normalise_key(self.role.get(brain))
        if len(able_to_play(agent.host, squad, role)) < self.least.get(brain):
            return False
        share = self.share.get(brain)
        count = min(max(int(share * len(squad.fighters) + 0.5), self.least.get(brain)), self.most.get(brain))
        route = self.route.get(brain) or ()
        if not isinstance(route, tuple) or not all(type(point) is tuple for point in route):
            raise Fault("route is not a route")
        near = agent.where(self.to.get(brain))
        order = self._write_order(brain, agent)
        squad.requests[self.index] = RoleRequest(
            role, None if share == 1 else count, self.prefer.get(brain), near, route, order
        )
        return True

    def _write_order(self, brain: Brain[Any], agent: SquadAgent) -> int:
        outline = outline_of(brain.tree)
        branch = f"'{branch_name(outline, [self.index])}' ({self.info.file}:{self.info.line})"
        found = "".join(f"; {finding}" for finding in agent.findings)
        agent.findings.clear()
        journal = agent.agents.journal
        reason = f"{branch}{because(outline, path_to(outline, self.index))}{found}"
        return journal.write(agent.row, "order", agent.squad.name, reason)


@replaceable
class WaitForRole(Action[Any]):
    """Runs until every holder of a role has reported that it is ready."""

    role = ports.text("The role's name.")

    def update(self, brain: Brain[Any]) -> Status:
        squad = squad_agent(brain).squad
        holders = squad.holders(normalise_key(self.role.get(brain)))
        return SUCCESS if holders and all(squad.roles[row].done for row in holders) else RUNNING

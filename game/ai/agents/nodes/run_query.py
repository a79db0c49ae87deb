"""Running a query from a tree."""

from ...behavior import FAILURE, RUNNING, SUCCESS, Action, Brain, NodeState, Status, ports
from ...query import QueryResult
from ..agent import Agent
from ..claims import RunningQuery
from ..entity import Entity


class RunQuery(Action[Agent]):
    """Picks a point with a query and writes it to a key. Fails if there is none.

    The answer comes on a later tick. A point around the target follows the target.
    """

    query = ports.text("A file in `queries/`, without `.toml`.", catalogue="query")
    into = ports.point("The key for the point. It is unset while there is none.").output().optional()
    entity = ports.entity(Entity, "The key for the point's entity, if it has one.").output().optional()
    claim = ports.switch("Keep others off the point, until a move there fails or the enemy heads elsewhere.", True)
    repeat = ports.switch("Keep running, and holding the claim; update the keys whenever the answer changes.", False)
    reposition = ports.switch("Take a new bearing, and another point than the one held.", False)
    set = ports.bindings("Values for this run, such as `distance.preferred={spread}; points.rings=3`.")
    running = NodeState[RunningQuery | None](None)

    def start(self, brain: Brain[Agent]) -> Status:
        if self.repeat.get(brain):
            self._write(brain, None)  # Or a sibling would set off for the point of an earlier run.
        return self._ask(brain, self.reposition.get(brain))

    def update(self, brain: Brain[Agent]) -> Status:
        agent, query = brain.agent, self.running.get(brain)
        assert query is not None
        standing = agent.agents.claims.standing_token(agent.row, query)
        if standing is None:  # Its target has changed, and the claim has gone with it.
            self._write(brain, None)
            return self._ask(brain)
        if query.repeat and query.values and tuple(self.set.get(brain).items()) != query.values:
            return self._ask(brain)
        if standing != query.token:  # Another node has asked since.
            return RUNNING if query.repeat else FAILURE

        result = agent.query_result(query, by=self)
        if result is not None:
            self._write(brain, result)
        if result is None or query.repeat:
            return RUNNING
        return SUCCESS if result.at else FAILURE

    def end(self, brain: Brain[Agent], result: Status) -> None:
        if query := self.running.get(brain):
            brain.agent.stop_query(query, keep_claim=result is SUCCESS)
            self.running.set(brain, None)

    def explain(self, brain: Brain[Agent]) -> str:
        results = [note.detail for note in brain.agent.notes if note.what == "query" and note.node == self.index]
        return results[-1] if results else "another node has asked a query since"

    def _ask(self, brain: Brain[Agent], reposition: bool = False) -> Status:
        agent = brain.agent
        if earlier := self.running.get(brain):
            agent.agents.claims.ignore_result(agent.row, earlier)
        query = agent.run_query(
            self.query.get(brain),
            claim=self.claim.get(brain),
            repeat=self.repeat.get(brain),
            reposition=reposition,
            values=self.set.get(brain),
        )
        self.running.set(brain, query)
        return RUNNING

    def _write(self, brain: Brain[Agent], result: QueryResult | None) -> None:
        self.into.set(brain, result.at if result else None)
        self.entity.set(brain, result.entity if result and isinstance(result.entity, Entity) else None)

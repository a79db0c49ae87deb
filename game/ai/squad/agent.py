"""A squad as its tree's nodes see it."""

from collections.abc import Hashable, Mapping

from ..agents import Agent, RunningQuery
from ..agents.entity import Place
from ..agents.journal import query_reason
from ..behavior import Fault, Node
from ..query import QueryResult
from ..space import Point
from .host import SquadHost
from .state import Squad


class SquadAgent(Agent):
    """`brain.agent` in a squad's tree. It stands where the spokesman stands, and believes what that one believes."""

    __slots__ = ("findings", "squad")

    host: SquadHost

    def __init__(self, host: SquadHost, squad: Squad) -> None:
        super().__init__(host, squad.spokesman)
        self.squad = squad
        self.findings: list[str] = []  # What its nodes have worked out on this tick, to explain an order.

    def where(self, place: Place | None) -> Point | None:
        """The target is where the member with the freshest news of it says."""
        if self.squad.track and place == self.host.target_entity(self.squad.target):
            return self.beliefs.believed(self.best_informed(), self.squad.target)
        return super().where(place)

    def best_informed(self) -> int:
        return max(self.squad.fighters, key=self.beliefs.sensed_at[self.squad.target].tolist().__getitem__)

    def run_query(
        self,
        name: str,
        *,
        claim: bool = True,
        repeat: bool = False,
        reposition: bool = False,
        values: Mapping[str, Hashable] | None = None,
    ) -> RunningQuery:
        """A squad claims nothing: its members do, when they go there."""
        return super().run_query(name, claim=False, repeat=repeat, reposition=reposition, values=values)

    def query_result(self, query: RunningQuery, by: Node | None = None) -> QueryResult | None:
        result = self.agents.claims.read_result(self.row, query)
        if result is None:
            self.tick_again = self.agents.claims.is_awaited(self.row, query)
        elif result.cause == "fault":
            raise Fault(result.reason)
        elif result.at:
            self.findings.append(f"its query '{result.query}' chose a point ({query_reason(result)})")
        return result

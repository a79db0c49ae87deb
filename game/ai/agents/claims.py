"""Which point each agent has claimed. Nothing else asks for a claim, or frees one.

A pack spreads out because each member reserves the point that its query picked, and the others' queries keep off it.
A claim is taken when the query is answered. It is freed when:

    the node that repeats the query ends      stop_query
    a move to the point fails or is halted    abandon
    the agent sets off for somewhere else     leave_for
    it changes its target, is stunned or dies forget

The reservations themselves lie in the `QueryScheduler`, which fills each in as it answers the request.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..query import QueryResult, QueryScheduler, Reservation
from ..senses import NOBODY
from ..space import Point
from .entity import Place


class RunningQuery(NamedTuple):
    """What a node keeps of a query that it has started."""

    token: int
    name: str
    claim: bool
    repeat: bool
    values: tuple[tuple[str, Hashable], ...]


class ChosenPoint(NamedTuple):
    """The point that a tree was last given. A blackboard holds only `at`; this says how it moves on from there."""

    at: Point
    follows: int  # The target that it moves with, or NOBODY.
    offset: Point  # From that target, or from the map's origin.
    claim: int  # The token of a claim that lasts only as long as the move there, or 0.


@dataclass(slots=True)
class Claims:
    scheduler: QueryScheduler = field(default_factory=QueryScheduler)
    results: dict[tuple[int, int], QueryResult | None] = field(default_factory=dict)  # By row and token. None: awaited.
    chosen: dict[int, ChosenPoint] = field(default_factory=dict)
    promised: dict[int, tuple[Reservation, float]] = field(default_factory=dict)

    def start_query(self, row: int, query: RunningQuery, reposition: bool, low_priority: bool) -> None:
        self.results[row, query.token] = None
        self.scheduler.request(
            row,
            query.name,
            query.token,
            claim=query.claim,
            repeat=query.repeat,
            values=dict(query.values),
            fresh=reposition,
            low_priority=low_priority,
        )

    def standing_token(self, row: int, query: RunningQuery) -> int | None:
        """The token of the request that now stands in this one's place: its own, a later one's, or None."""
        return self.scheduler.token_of(row, query.name, query.claim)

    def deliver(self, result: QueryResult) -> bool:
        """Keep a result for its node. Returns whether it is news: a re-run that changes nothing is not."""
        key = result.querier, result.token
        moves_on = bool(result.anchor) and not result.follows_target  # Only a re-run tells the tree where it is now.
        is_news = result.changed or moves_on or result.cause == "fault" or key in self.results
        if is_news:
            self.results[key] = result
        return is_news

    def is_awaited(self, row: int, query: RunningQuery) -> bool:
        return (row, query.token) in self.results

    def read_result(self, row: int, query: RunningQuery) -> QueryResult | None:
        """The result that a node has not read yet, if there is one."""
        result = self.results.get((row, query.token))
        if result is not None:
            del self.results[row, query.token]
        return result

    def take_result(self, row: int, query: RunningQuery, target: int) -> QueryResult | None:
        """Read a result, and make its point the chosen one."""
        result = self.read_result(row, query)
        if result is None:
            return None

        # A point that was only looked up must not hide a claimed one, or no move would ever free that claim.
        old = self.chosen.get(row)
        hidden_claim = old.claim if old and not query.claim else 0
        if hidden_claim and result.follows_target:
            self.scheduler.release(row, hidden_claim)
        if result.at and (result.follows_target or not hidden_claim):
            follows, offset = (target, result.offset) if result.follows_target else (NOBODY, result.at)
            claim = query.token if query.claim and not query.repeat else 0
            self.chosen[row] = ChosenPoint(result.at, follows, offset, claim)
        return result

    def ignore_result(self, row: int, query: RunningQuery) -> None:
        self.results.pop((row, query.token), None)

    def stop_query(self, row: int, query: RunningQuery, keep_claim: bool) -> None:
        self.ignore_result(row, query)
        if keep_claim and query.claim:
            self.scheduler.stop(row, query.token)
        else:
            self.scheduler.release(row, query.token)

    def chosen_at(self, row: int, place: Place | None) -> ChosenPoint | None:
        """The agent's chosen point, if that is what a value from its blackboard is."""
        chosen = self.chosen.get(row)
        return chosen if chosen and chosen.at == place else None

    def leave_for(self, row: int, goal: Place) -> None:
        chosen = self.chosen.get(row)
        if chosen and chosen.claim and chosen.at != goal:
            self.scheduler.release(row, chosen.claim)
            del self.chosen[row]

    def abandon(self, row: int, goal: Place) -> None:
        chosen = self.chosen_at(row, goal)
        if chosen and chosen.claim:
            self.scheduler.release(row, chosen.claim)

    def ban(self, row: int, at: Point) -> None:
        """Keep its queries off a point that it failed to reach, for a while."""
        self.scheduler.ban(row, at)

    def forget(self, row: int) -> None:
        """A query that repeats will claim another point."""
        self.scheduler.release_all(row)
        self.chosen.pop(row, None)

    def forget_target(self, slot: int) -> None:
        """Free the points that moved with a target that is gone."""
        for row in [row for row, chosen in self.chosen.items() if chosen.follows == slot]:
            self.forget(row)

    def promise(self, row: int, reservation: Reservation, spacing: float) -> None:
        """Restore a saved scene: the agent gets this point as soon as it has a target for the point to follow."""
        self.promised[row] = reservation, spacing

    def change_target(self, row: int) -> None:
        self.forget(row)
        if row in self.promised:
            self.scheduler.grant(row, *self.promised.pop(row))

    def rerun_all(self) -> None:
        """The map or the queries have changed."""
        self.scheduler.rerun_all()

"""One step's query work: sorts waiting requests into batches and runs them until the budget is spent."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...params import BadValue
from ...problems import suggestion
from ...space import Point
from ..batch import all_alike
from ..evaluate import Sheet
from ..parsing import with_values
from ..query import Query
from ..results import Cause, QueryResult, answer_all, why_nothing
from ..select import Chooser
from ..world import GROUP_CONTEXTS, QueryWorld
from .costs import PAIRS_IN_A_POINT, costs_of
from .request import QueryRequest, Reservation
from .reservations import Crowd

_BUDGET_FOR_A_LOOK = 100  # No request costs less, so no more than budget / this are worth a look.
_WORTH_A_BATCH = 5  # So many askers with one centre get a batch of their own.

Chain = list[tuple[str, Query]]


class BatchResult(NamedTuple):
    tickets: list[QueryRequest]
    holds: Sequence[Reservation | None]
    spacing: float  # Of their claims.
    depth: int  # How many fallbacks they went through.


class BatchRunner:
    def __init__(
        self,
        scene: QueryWorld,
        queries: Mapping[str, Query],
        claims: Mapping[int, bytes],
        bans: Mapping[int, Sequence[Point]],
        budget: int,
    ) -> None:
        self.scene, self.queries, self.bans, self.budget = scene, queries, bans, budget
        self.crowd = Crowd(scene, claims)
        self.answers: list[QueryResult] = []
        self._served: list[BatchResult] = []

    def serve(self, waiting: Iterable[QueryRequest]) -> list[BatchResult]:
        """The oldest request goes first, and takes along those that can share its batch."""
        self._served = []
        groups: dict[Hashable, list[QueryRequest]] = {}
        for ticket in islice(waiting, max(self.budget // _BUDGET_FOR_A_LOOK, 0 if self.answers else 1)):
            groups.setdefault((ticket.query, ticket.values, ticket.claim), []).append(ticket)
        for tickets in groups.values():
            try:
                chain = self._chain(tickets[0])
            except BadValue as error:
                self._fail(tickets, tickets[0].query, "fault", [str(error)] * len(tickets), 0)
                continue
            for batch, shared in self._by_centre(chain[0][1], tickets):
                affordable = self._affordable(chain, batch, shared)
                if affordable:
                    self._run(chain, 0, affordable)
                if len(affordable) < len(batch):
                    return self._served
        return self._served

    def _chain(self, ticket: QueryRequest) -> Chain:
        if ticket.query not in self.queries:
            raise BadValue((), f"unknown query '{ticket.query}'{suggestion(ticket.query, self.queries)}")
        chain = {ticket.query: with_values(self.queries[ticket.query], dict(ticket.values))}
        following = chain[ticket.query].settings.fallback
        while following in self.queries and following not in chain:
            chain[following] = self.queries[following]
            following = chain[following].settings.fallback
        return list(chain.items())

    def _by_centre(self, query: Query, tickets: list[QueryRequest]) -> list[tuple[list[QueryRequest], bool]]:
        """Batches, each with whether its askers share their points."""
        around = query.generators[0].around
        if around == "self" or around in GROUP_CONTEXTS or len(tickets) == 1:
            return [(tickets, False)]
        x, y, *_ = self.scene.context(around, np.array([ticket.asker for ticket in tickets], np.int64))
        if not x.size or (all_alike(x) and all_alike(y)):
            return [(tickets, True)]
        centres = list(zip(x[:, 0].tolist(), y[:, 0].tolist(), strict=True))
        counts: dict[Point, int] = {}
        for centre in centres:
            counts[centre] = counts.get(centre, 0) + 1
        batches: dict[Point | None, list[QueryRequest]] = {}
        for centre, ticket in zip(centres, tickets, strict=True):
            batches.setdefault(centre if counts[centre] >= _WORTH_A_BATCH else None, []).append(ticket)
        return [(batch, centre is not None) for centre, batch in batches.items()]

    def _affordable(self, chain: Chain, tickets: list[QueryRequest], shared: bool) -> list[QueryRequest]:
        """An asker is expected to need as many fallbacks as it did last time."""
        opening, each = [0], [0]
        for _, query in chain:
            batch, layout, asker = costs_of(query)
            together = shared and query.generators[0].around == chain[0][1].generators[0].around
            opening.append(opening[-1] + batch + (layout if together else 0))
            each.append(each[-1] + asker + (0 if together else layout))
        if opening[-1] + each[-1] * len(tickets) <= self.budget:
            return tickets
        spent = deepest = 0
        for count, ticket in enumerate(tickets):
            depth = ticket.depth + 1 if ticket.depth < len(chain) else len(chain)
            if depth > deepest:
                spent, deepest = spent + opening[depth] - opening[deepest], depth
            spent += each[depth]
            if spent > self.budget and (count or self.answers):
                return tickets[:count]
        return tickets

    def _run(self, chain: Chain, depth: int, tickets: list[QueryRequest]) -> None:
        name, query = chain[depth]
        costs = costs_of(query)
        self.budget -= costs.batch + costs.asker * len(tickets)
        try:
            sheet = Sheet(name, query, self.scene, tickets, self.bans)
        except BadValue as error:
            self._fail(tickets, name, "fault", [str(error)] * len(tickets), depth)
            return
        chooser = Chooser(sheet, self.crowd)
        answers, holds, rows = answer_all(chooser)
        unanswered = [tickets[row] for row in rows]
        if answers:
            left_out = set(rows)
            answered = [ticket for row, ticket in enumerate(tickets) if row not in left_out] if rows else tickets
            self.answers += answers
            self._served.append(BatchResult(answered, holds, query.settings.claim_spacing, depth))
        self.budget -= costs.layout * len(sheet.points.x) + chooser.pairs // PAIRS_IN_A_POINT
        if unanswered and depth + 1 < len(chain):
            self._run(chain, depth + 1, unanswered)
        elif unanswered:
            self._fail(unanswered, name, "nothing", [why_nothing(sheet, row) for row in rows], depth)

    def _fail(self, tickets: list[QueryRequest], query: str, cause: Cause, reasons: list[str], depth: int) -> None:
        for ticket, reason in zip(tickets, reasons, strict=True):
            self.answers.append(QueryResult(ticket.asker, ticket.token, query, cause, bool(ticket.hold), reason=reason))
        self._served.append(BatchResult(tickets, [None] * len(tickets), 0.0, depth))
        if losers := [ticket.asker for ticket in tickets if ticket.claim and ticket.hold]:
            self.crowd.give_up(losers)

"""One step's query work: sorts waiting requests into batches and runs them until the budget is spent.

This is the time slicing. Requests for one query share a batch, since numpy's cost is mostly for each call.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...params import BadValue, as_known
from ...problems import suggestion
from ...space import Point
from ..arrays import all_alike
from ..evaluate import Bans, evaluate
from ..keys import with_values
from ..query import Query
from ..results import Cause, QueryResult, results_of, why_nothing
from ..select import PointSelector
from ..world import QueryWorld, SidedWorld, seen_by
from .claim_table import ClaimTable
from .costs import PAIRS_IN_A_POINT, costs_of
from .request import QueryRequest, Reservation
from .reserved import ReservedPoints

_BUDGET_FOR_A_LOOK = 100  # No request costs less, so no more than budget / this are worth a look.
_WORTH_A_BATCH = 5  # So many queriers with one centre get a batch of their own.

Chain = list[tuple[str, Query]]  # A query and its fallbacks, with their names.


class BatchResult(NamedTuple):
    requests: list[QueryRequest]
    reservations: Sequence[Reservation | None]
    spacing: float  # Of their claims.
    depth: int  # How many fallbacks they went through.


class BatchRunner:
    """Lives for one step."""

    def __init__(
        self, world: QueryWorld, queries: Mapping[str, Query], reserved: ReservedPoints, bans: Bans, budget: int
    ) -> None:
        self.world = world  # As the side that is being served sees it.
        self.queries = queries
        self.bans = bans
        self.budget = budget
        self.table = ClaimTable(world, reserved)
        self._whole = world
        self._reserved = reserved
        self._tables = {id(world): self.table}
        self.results: list[QueryResult] = []
        self._served: list[BatchResult] = []

    def serve(self, waiting: Iterable[QueryRequest]) -> list[BatchResult]:
        """The oldest request goes first, and takes along those that can share its batch."""
        self._served = []
        groups: dict[Hashable, list[QueryRequest]] = {}
        has_sides = isinstance(self._whole, SidedWorld)
        for request in islice(waiting, max(self.budget // _BUDGET_FOR_A_LOOK, 0 if self.results else 1)):
            side = id(seen_by(self._whole, request.querier)) if has_sides else 0
            groups.setdefault((request.query, request.values, request.claim, side), []).append(request)
        for requests in groups.values():
            self.world = seen_by(self._whole, requests[0].querier)
            if id(self.world) not in self._tables:
                self._tables[id(self.world)] = ClaimTable(self.world, self._reserved)
            self.table = self._tables[id(self.world)]
            try:
                chain = self._chain(requests[0])
                batches = self._by_centre(chain[0][1], requests)
            except BadValue as error:
                self._fail(requests, requests[0].query, "fault", [str(error)] * len(requests), 0)
                continue
            for batch, shared in batches:
                affordable = self._affordable(chain, batch, shared)
                if affordable:
                    self._run(chain, 0, affordable)
                if len(affordable) < len(batch):
                    return self._served
        return self._served

    def _chain(self, request: QueryRequest) -> Chain:
        if request.query not in self.queries:
            raise BadValue((), f"unknown query '{request.query}'{suggestion(request.query, self.queries)}")
        chain = {request.query: with_values(self.queries[request.query], dict(request.values))}
        following = as_known(chain[request.query].settings.fallback, self.queries)
        while following in self.queries and following not in chain:
            chain[following] = self.queries[following]
            following = as_known(chain[following].settings.fallback, self.queries)
        return list(chain.items())

    def _by_centre(self, query: Query, requests: list[QueryRequest]) -> list[tuple[list[QueryRequest], bool]]:
        """Batches, each with whether its queriers share their points."""
        around = query.generators[0].around
        if around == "self" or query.contexts.is_group(around) or len(requests) == 1:
            return [(requests, False)]
        x, y, *_ = query.contexts.locate(
            around, self.world, np.array([request.querier for request in requests], np.int64)
        )
        if not x.size or (all_alike(x) and all_alike(y)):
            return [(requests, True)]
        centres = list(zip(x[:, 0].tolist(), y[:, 0].tolist(), strict=True))
        counts = Counter(centres)
        batches: dict[Point | None, list[QueryRequest]] = {}
        for centre, request in zip(centres, requests, strict=True):
            batches.setdefault(centre if counts[centre] >= _WORTH_A_BATCH else None, []).append(request)
        return [(batch, centre is not None) for centre, batch in batches.items()]

    def _affordable(self, chain: Chain, requests: list[QueryRequest], shared: bool) -> list[QueryRequest]:
        """A querier is expected to need as many fallbacks as it did last time."""
        opening = [0]  # By depth: the cost of the batches down to there.
        each = [0]  # By depth: what a querier adds to that.
        for _, query in chain:
            batch, point_set, querier = costs_of(query)
            together = shared and query.generators[0].around == chain[0][1].generators[0].around
            opening.append(opening[-1] + batch + (point_set if together else 0))
            each.append(each[-1] + querier + (0 if together else point_set))
        if opening[-1] + each[-1] * len(requests) <= self.budget:
            return requests
        spent = deepest = 0
        for count, request in enumerate(requests):
            depth = request.depth + 1 if request.depth < len(chain) else len(chain)
            if depth > deepest:
                spent += opening[depth] - opening[deepest]
                deepest = depth
            spent += each[depth]
            if spent > self.budget and (count or self.results):
                return requests[:count]
        return requests

    def _run(self, chain: Chain, depth: int, requests: list[QueryRequest]) -> None:
        """Evaluate, select and report. Those who get no point go on to the fallback."""
        name, query = chain[depth]
        costs = costs_of(query)
        self.budget -= costs.batch + costs.querier * len(requests)
        try:
            scored = evaluate(name, query, self.world, requests, self.bans)
            selector = PointSelector(scored, self.table)
            selections = selector.select_all()
        except BadValue as error:
            self._fail(requests, name, "fault", [str(error)] * len(requests), depth)
            return
        self.budget -= costs.point_set * len(scored.points.x) + selector.pairs // PAIRS_IN_A_POINT

        answered = results_of(scored, selections) if any(selection.at for selection in selections) else {}
        self.results += [result for result, _ in answered.values()]
        reservations = [reservation for _, reservation in answered.values()]
        spacing = query.settings.claim_spacing
        self._served.append(BatchResult([requests[row] for row in answered], reservations, spacing, depth))

        if len(answered) == len(requests):
            return
        rows = [row for row in range(len(requests)) if row not in answered]
        unanswered = [requests[row] for row in rows]
        if depth + 1 < len(chain):
            self._run(chain, depth + 1, unanswered)
        else:
            self._fail(unanswered, name, "nothing", [why_nothing(scored, row) for row in rows], depth)

    def _fail(self, requests: list[QueryRequest], query: str, cause: Cause, reasons: list[str], depth: int) -> None:
        for request, reason in zip(requests, reasons, strict=True):
            changed = request.reservation is not None
            self.results.append(QueryResult(request.querier, request.token, query, cause, changed, reason=reason))
            if request.claim and changed:
                self.table.give_up(request.querier)
        self._served.append(BatchResult(requests, [None] * len(requests), 0.0, depth))

"""Scores one query for one querier, point by point, and changes nothing."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...space import Floats, Point
from ..evaluate import ScoredPoints, evaluate
from ..keys import with_values
from ..query import Query
from ..scheduling.claim_table import ClaimTable
from ..scheduling.request import QueryRequest
from ..scheduling.scheduler import QueryScheduler
from ..select import PointSelector, Selection
from ..winner import hundredths, tie_distances
from ..world import QueryWorld, seen_by


@dataclass(frozen=True, slots=True)
class ScoredPoint:
    """One point of an Explanation."""

    at: Point
    entity: Hashable
    rejected: str | None  # "off the map", "blocked", "unreachable", "banned", or a filter's name.
    scores: dict[str, float]  # Unweighted, by test name.
    total: float | None  # None if rejected.
    holder: int | None  # Another querier whose claim takes this point.


@dataclass(frozen=True, slots=True)
class Explanation:
    """Every point of one query for one querier. `best` and `held` are indices into `points`."""

    query: Query
    origin: Point  # Where the querier stands.
    points: tuple[ScoredPoint, ...]
    best: int | None  # What the scheduler would choose, before any fallback.
    held: int | None  # The querier's own point.
    leaving: bool = False  # Whether it has been asked to give that up.


def explain(
    query: Query, world: QueryWorld, querier: int, scheduler: QueryScheduler | None = None, name: str | None = None
) -> Explanation:
    """With a scheduler, this counts others' claims, and the querier's bans, held point and bearing.

    `name` is the query's name in requests, and makes the values of the querier's request apply too. Without it, the
    query is taken for the one that gave the querier its claim. Raises BadValue where the result would be a fault.
    """
    return explanation_of(rehearse(query, world, querier, scheduler, name, thorough=True))


class Rehearsal(NamedTuple):
    scored: ScoredPoints
    selection: Selection
    holders: dict[int, int]  # By column. Only a thorough rehearsal looks for them.


def rehearse(
    query: Query,
    world: QueryWorld,
    querier: int,
    scheduler: QueryScheduler | None,
    name: str | None,
    thorough: bool = False,
) -> Rehearsal:
    """The scheduler's own evaluation and selection, with nothing written back."""
    world = seen_by(world, querier)
    scheduler = scheduler or QueryScheduler()
    request = _request(scheduler, querier, name)
    if name == request.query:
        query = with_values(query, dict(request.values))
    name = name or (request.reservation.query if request.reservation else request.query)
    bans = {querier: [ban.at for ban in scheduler.bans.get(querier, ()) if ban.until > scheduler.tick]}
    scored = evaluate(name, query, world, [request], bans, thorough)
    selector = PointSelector(scored, ClaimTable(world, scheduler.reserved()))
    selection = selector.select(0, thorough)
    return Rehearsal(scored, selection, selector.mask.holders(querier) if thorough and selector.mask else {})


def explanation_of(rehearsal: Rehearsal) -> Explanation:
    scored, selection, holders = rehearsal
    width = scored.points.x.shape[1]
    by_test = {test: np.broadcast_to(score[0], width) for test, score in scored.scores.items()}
    failures = [(why, failed[0]) for why, failed in scored.rejections]
    sums = scored.sums[0]
    if claim_scores := selection.claim_scores:
        by_test |= claim_scores.scores
        failures += claim_scores.failures.items()
        sums = claim_scores.sums
    scores = {test: (np.round(by_test[test], 8) + 0.0).tolist() for test, _ in scored.query.tests if test in by_test}
    totals = (hundredths(sums) / 100 + 0.0).tolist()
    reasons: dict[int, str] = {}
    for why, failed in reversed(failures):  # So that a point is left with its first reason.
        reasons |= dict.fromkeys(np.flatnonzero(failed).tolist(), why)
    columns = np.flatnonzero(scored.points.present[0]).tolist()
    points = tuple(
        ScoredPoint(
            scored.points.at(0, column),
            scored.points.entity(0, column),
            reasons.get(column),
            {test: values[column] for test, values in scores.items()},
            None if column in reasons else totals[column],
            holders.get(column),
        )
        for column in columns
    )
    best, held = (columns.index(column) if column >= 0 else None for column in (selection.column, scored.held[0]))
    origin = scored.batch.queriers.x.item(), scored.batch.queriers.y.item()
    return Explanation(scored.query, origin, points, best, held, scored.batch.requests[0].fresh)


def _request(scheduler: QueryScheduler, querier: int, name: str | None) -> QueryRequest:
    for channel in sorted(scheduler.channels):
        if request := scheduler.requests.get((querier, channel)):
            held = request.reservation
            if name in (None, request.query) or (request.resumes and held and held.query == name):
                return request
    return QueryRequest(querier, name or "", salt=scheduler.serial + 1)


def tie_distances_of(seen: Explanation, indices: Sequence[int]) -> Floats:
    """What breaks ties between some of its points."""
    offsets = np.array([seen.points[index].at for index in indices], np.float64).reshape(-1, 2) - seen.origin
    return tie_distances(offsets[:, 0], offsets[:, 1])

"""Scores one query for one querier, point by point, and changes nothing."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from ...space import Point
from ..evaluate import Sheet, hundredths
from ..parsing import with_values
from ..query import Query
from ..scheduling.request import QueryRequest
from ..scheduling.reservations import Crowd
from ..scheduling.scheduler import QueryScheduler
from ..select import Chooser
from ..world import QueryWorld


@dataclass(frozen=True, slots=True)
class ScoredPoint:
    at: Point
    entity: Hashable
    rejected: str | None  # "off the map", "blocked", "unreachable", "banned", or a filter's name.
    scores: dict[str, float]  # Unweighted, by test name.
    total: float | None  # None if rejected.
    holder: int | None  # Another querier whose claim takes this point.


@dataclass(frozen=True, slots=True)
class Explanation:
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

    `name` is the query's name at the scheduler. Without it, the query is taken for the one that gave the querier its
    claim. With it, the values of the querier's request apply too. Raises BadValue where the scheduler would answer
    with a fault.
    """
    return explanation_of(*rehearse(query, world, querier, scheduler, name, thorough=True))


def explanation_of(chooser: Chooser, chosen: int) -> Explanation:
    querier = chooser.requests[0].querier
    sheet, width = chooser.sheet, chooser.sheet.points.x.shape[1]
    query = sheet.query
    columns = np.flatnonzero(sheet.points.present[0]).tolist()
    by_test = {test: np.broadcast_to(score[0], width) for test, score in sheet.scores.items()} | chooser.spaced.scores
    scores = {test: (np.round(by_test[test], 8) + 0.0).tolist() for test, _ in query.tests if test in by_test}
    sums = sheet.sums[0]
    for test, spacing in query.spacings:
        sums = sums + chooser.spaced.scores.get(test, 0.0) * spacing.weight
    totals = (hundredths(sums) / 100 + 0.0).tolist()
    reasons: dict[int, str] = {}
    for why, failed in [*((why, mask[0]) for why, mask in sheet.rejections), *chooser.spaced.failures.items()][::-1]:
        reasons |= dict.fromkeys(np.flatnonzero(failed).tolist(), why)
    holders: dict[int, int] = {}
    if chooser.layout:
        for owner, covered in sorted(chooser.layout.covered.items(), reverse=True):
            if owner != querier:
                holders |= dict.fromkeys(covered, owner)
    points = tuple(
        ScoredPoint(
            sheet.at(0, column),
            sheet.points.entity(0, column),
            reasons.get(column),
            {test: values[column] for test, values in scores.items()},
            None if column in reasons else totals[column],
            holders.get(column),
        )
        for column in columns
    )
    best, held = (columns.index(column) if column >= 0 else None for column in (chosen, sheet.held[0]))
    origin = sheet.batch.queriers.x.item(), sheet.batch.queriers.y.item()
    return Explanation(query, origin, points, best, held, sheet.batch.requests[0].fresh)


def rehearse(
    query: Query,
    world: QueryWorld,
    querier: int,
    scheduler: QueryScheduler | None,
    name: str | None,
    thorough: bool = False,
) -> tuple[Chooser, int]:
    """The scheduler's own scoring and choosing, with nothing written back."""
    scheduler = scheduler or QueryScheduler()
    request = _request(scheduler, querier, name)
    if name == request.query:
        query = with_values(query, dict(request.values))
    name = name or (request.reservation.query if request.reservation else request.query)
    bans = {querier: [ban.at for ban in scheduler.bans.get(querier, ()) if ban.until > scheduler.tick]}
    chooser = Chooser(Sheet(name, query, world, [request], bans, thorough), Crowd(world, scheduler.reserved()))
    return chooser, chooser.choose(0, thorough)


def _request(scheduler: QueryScheduler, querier: int, name: str | None) -> QueryRequest:
    own = [request for channel in sorted(scheduler.channels) if (request := scheduler.requests.get((querier, channel)))]
    for request in own:
        if name in (None, request.query) or (
            request.resumes and request.reservation and request.reservation.query == name
        ):
            return request
    return QueryRequest(querier, name or "", salt=scheduler.serial + 1)

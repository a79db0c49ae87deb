"""Scores one query for one asker, point by point, and changes nothing."""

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
    holder: int | None  # Another asker whose claim takes this point.


@dataclass(frozen=True, slots=True)
class Explanation:
    query: Query
    origin: Point  # Where the asker stands.
    points: tuple[ScoredPoint, ...]
    best: int | None  # What the desk would choose, before any fallback.
    held: int | None  # The asker's own point.
    leaving: bool = False  # Whether it has been asked to give that up.


def explain(
    query: Query, scene: QueryWorld, asker: int, desk: QueryScheduler | None = None, name: str | None = None
) -> Explanation:
    """With a desk, this counts others' claims, and the asker's bans, held point and bearing.

    `name` is the query's name at the desk. Without it, the query is taken for the one that gave the asker its claim.
    With it, the values of the asker's request apply too. Raises BadValue where the desk would answer with a fault.
    """
    return explanation_of(*rehearse(query, scene, asker, desk, name, thorough=True))


def explanation_of(chooser: Chooser, chosen: int) -> Explanation:
    asker = chooser.tickets[0].asker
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
            if owner != asker:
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
    origin = sheet.batch.askers.x.item(), sheet.batch.askers.y.item()
    return Explanation(query, origin, points, best, held, sheet.batch.tickets[0].fresh)


def rehearse(
    query: Query, scene: QueryWorld, asker: int, desk: QueryScheduler | None, name: str | None, thorough: bool = False
) -> tuple[Chooser, int]:
    """The desk's own scoring and choosing, with nothing written back."""
    desk = desk or QueryScheduler()
    ticket = _ticket(desk, asker, name)
    if name == ticket.query:
        query = with_values(query, dict(ticket.values))
    name = name or (ticket.hold.query if ticket.hold else ticket.query)
    bans = {asker: [ban.at for ban in desk.bans.get(asker, ()) if ban.until > desk.tick]}
    chooser = Chooser(Sheet(name, query, scene, [ticket], bans, thorough), Crowd(scene, desk.claims))
    return chooser, chooser.choose(0, thorough)


def _ticket(desk: QueryScheduler, asker: int, name: str | None) -> QueryRequest:
    own = [ticket for lane in sorted(desk.lanes) if (ticket := desk.tickets.get((asker, lane)))]
    for ticket in own:
        if name in (None, ticket.query) or (ticket.resumes and ticket.hold and ticket.hold.query == name):
            return ticket
    return QueryRequest(asker, name or "", salt=desk.serial + 1)

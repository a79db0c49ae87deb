"""Turns a batch's selections into results for the host, and reservations for the scheduler."""

from collections import Counter
from collections.abc import Hashable
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ..space import Point
from ..space.geometry import any_true
from ._old_keywords import StructWithOldKeywords, without_old_keywords
from .arrays import row_of, take
from .batch import Batch, positions_of
from .contexts import MOST_CENTRES
from .evaluate import ScoredPoints
from .scheduling.request import Bearing, QueryRequest, Reservation
from .select import Selection
from .winner import OUT, best_first, without_held

Cause = Literal["first", "kept", "better", "lost", "repositioned", "nothing", "fault"]


class QueryResult(Struct, metaclass=StructWithOldKeywords, frozen=True, gc=False):
    """`cause` says how it came about:

    first         it held no point of this query
    kept          nothing beat the held point by enough
    better        this point beat the held one, whose total is `previous_total`
    lost          the held point was rejected or taken
    repositioned  the request was `fresh`
    nothing       no point is free; `reason` says why
    fault         the query is unknown, refuses the request's values or has a broken plug-in; see `reason`
    """

    querier: int
    token: int
    query: str  # The one that answered, after fallbacks.
    cause: Cause
    changed: bool  # From what the querier held before.
    at: Point | None = None  # On the map, in tiles.
    anchor: str = ""  # The context that the point follows, such as "target". It then stays at `offset` from it.
    offset: Point = (0.0, 0.0)
    entity: Hashable = None
    total: float | None = None
    tests: tuple[str, ...] = ()
    test_scores: tuple[float, ...] = ()  # The unweighted score for each of `tests`.
    previous_total: float | None = None
    points: tuple[Point, ...] = ()  # For `result = "all"`: every free point, best first.
    reason: str = ""

    @property
    def follows_target(self) -> bool:
        return self.anchor == "target"

    @property
    def scores(self) -> tuple[tuple[str, float], ...]:
        """Each test's name with its unweighted score."""
        return tuple(zip(self.tests, self.test_scores, strict=True))


_new_result = without_old_keywords(QueryResult)


def results_of(scored: ScoredPoints, selections: list[Selection]) -> dict[int, tuple[QueryResult, Reservation]]:
    """By row, for the queriers that got a point."""
    batch = scored.batch
    query = scored.query
    tests = (*scored.scores, *(name for name, test in query.claim_tests if test.scores))
    winning_scores = _scores_at(scored, [selection.column for selection in selections])
    followed = {name: positions_of(batch.place(name), len(selections)) for name in query.anchors}
    bearings = _bearings(batch, query.anchors)
    lists_all = query.settings.result == "all"
    found = {}
    for row, (request, selection, held) in enumerate(zip(batch.requests, selections, scored.held, strict=True)):
        at = selection.at
        if at is None:
            continue
        column = selection.column
        anchor = batch.anchors[column]
        offset = at
        if anchor:
            anchor_x, anchor_y = followed[anchor][row]
            offset = at[0] - anchor_x, at[1] - anchor_y
        entity = scored.points.entity(row, column) if scored.points.found else None
        test_scores = winning_scores[row]
        room = None
        if claim_scores := selection.claim_scores:
            test_scores += tuple(score.item(column) for score in claim_scores.scores.values())
            room = claim_scores.room.item(column)
        beaten = held not in (-1, column) and not request.fresh and selection.totals.item(held) > OUT

        old = request.reservation and request.kept
        if old and column == held and entity is None:
            reservation = old
        else:
            reservation = Reservation(scored.name, anchor, offset, entity, old.bearing if old else bearings[row], room)

        result = _new_result(
            request.querier,
            request.token,
            scored.name,
            _cause(request, scored.name, column == held, beaten) if request.reservation else "first",
            column != held,
            at,
            reservation.anchor,
            reservation.offset,
            entity,
            selection.totals.item(column) / 100 + 0.0,
            tests,
            test_scores,
            selection.totals.item(held) / 100 + 0.0 if beaten else None,
            _every_free_point(scored, row, selection) if lists_all else (),
        )
        found[row] = result, reservation
    return found


def why_nothing(scored: ScoredPoints, row: int) -> str:
    """In a few words, why a querier got no point."""
    left = row_of(scored.points.present, row)
    if not any_true(left):
        for generator in scored.query.generators:
            centres = scored.batch.members(generator.around, most=MOST_CENTRES)
            if not any(row_of(centre.present, row).item() for centre in centres):
                return f"no {generator.around}"
        return "no points"
    if any_true(row_of(scored.passed, row)):
        return "every point is taken"
    counts: Counter[str] = Counter()
    for why, failed in scored.rejections:
        counts[why] = int(np.count_nonzero(left & row_of(failed, row)))
        left = left & ~row_of(failed, row)
    return "every point is rejected: " + ", ".join(f"{why} {count}" for why, count in counts.most_common() if count)


def _cause(request: QueryRequest, query: str, stayed: bool, beaten: bool) -> Cause:
    if request.fresh:
        return "repositioned"
    if not (request.resumes and request.reservation) or request.reservation.query != query:
        return "first"
    return "kept" if stayed else "better" if beaten else "lost"


def _scores_at(scored: ScoredPoints, columns: list[int]) -> list[tuple[float, ...]]:
    """For each querier, every test's score at one column."""
    if len(columns) == 1:
        return [tuple([score.item(columns[0] if score.size > 1 else 0) for score in scored.scores.values()])]
    chosen = np.array(columns)[:, None]
    by_test = [take(score, chosen if score.shape[1] > 1 else chosen * 0) for score in scored.scores.values()]
    if not by_test:
        return [()] * len(columns)
    return list(zip(*(score[:, 0].tolist() for score in by_test), strict=True))


def _bearings(batch: Batch, anchors: tuple[str, ...]) -> list[Bearing]:
    """Where each querier stands now."""
    count = len(batch.ids)
    me = batch.queriers
    target = batch.place("target")
    places = zip(positions_of(me, count), positions_of(target, count), strict=True)
    bearings = [Bearing(x, y, x - target_x, y - target_y) for (x, y), (target_x, target_y) in places]
    for name in anchors:
        if name != "target":
            for row, anchor in enumerate(positions_of(batch.place(name), count)):
                old = bearings[row]
                bearings[row] = replace(old, from_others=(*old.from_others, (name, _minus((old.x, old.y), anchor))))
    return bearings


def _every_free_point(scored: ScoredPoints, row: int, selection: Selection) -> tuple[Point, ...]:
    totals = selection.totals
    if scored.batch.requests[row].fresh:
        totals = without_held(totals, scored.held[row])
    return tuple(scored.points.at(row, column) for column in best_first(totals, selection.distances).tolist())


def _minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1]

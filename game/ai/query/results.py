"""Turns a batch's choices into answers and holds."""

from collections import Counter
from collections.abc import Hashable
from typing import Literal

import numpy as np
from msgspec import Struct

from ..space import Point
from ._old_keywords import StructWithOldKeywords
from .batch import side_by_side, take
from .evaluate import Sheet
from .scheduling.request import Bearing, Reservation
from .select import NO_EXTRAS, Chooser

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
    at: Point | None = None
    anchor: str = ""  # "target" if the point follows it. It then stays at `offset` from it.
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


def answer_all(chooser: Chooser) -> tuple[list[QueryResult], list[Reservation], list[int]]:
    """The answers and holds of the queriers that got a point, and the rows of those that did not."""
    sheet, picks = chooser.sheet, chooser.choose_all()
    batch, points, name = sheet.batch, sheet.points, sheet.name
    target, queriers, columns = batch.place("target"), batch.queriers, picks.columns
    parts = [
        *(picks.totals, picks.x, picks.y, picks.x - target.x, picks.y - target.y),
        *(queriers.x, queriers.y, queriers.x - target.x, queriers.y - target.y),
        *(take(score, columns if score.shape[1] > 1 else columns * 0) for score in sheet.scores.values()),
    ]
    totals, x, y, offset_x, offset_y, *rest = side_by_side(parts).T.tolist()
    names = (*sheet.scores, *(name for name, test in sheet.query.spacings if test.scores))
    each = zip(
        *(range(len(x)), batch.requests, columns[:, 0].tolist(), sheet.held, totals),
        *(zip(x, y, strict=True), zip(offset_x, offset_y, strict=True), map(Bearing, *rest[:4])),
        zip(*rest[4:], strict=True) if sheet.scores else [()] * len(x),
        strict=True,
    )
    answers, holds, unanswered = [], [], []
    follows, found, extras = batch.follows, points.found, picks.extras
    for row, request, column, held, total, at, offset, bearing, scores in each:
        if column < 0:
            unanswered.append(row)
            continue
        anchor, offset = ("target", offset) if follows[column] else ("", at)
        entity = points.entity(row, column) if found else None
        beat, room, spacing_scores, every = extras.get(row, NO_EXTRAS)
        cause: Cause = "first"
        old = request.reservation
        if old is None or request.fresh or not request.resumes:
            hold = Reservation(name, anchor, offset, entity, bearing, room)
            if old and request.fresh:
                cause = "repositioned"
        elif column == held and entity is None:
            hold, cause, anchor, offset = old, "kept", old.anchor, old.offset
        else:
            hold = Reservation(name, anchor, offset, entity, old.bearing, room)
            if old.query == name:
                cause = "kept" if column == held else "lost" if beat is None else "better"
        holds.append(hold)
        answers.append(
            QueryResult(
                request.querier,
                request.token,
                name,
                cause,
                column != held,
                at,
                anchor,
                offset,
                entity,
                total,
                names,
                scores + spacing_scores,
                beat,
                every,
            )
        )
    return answers, holds, unanswered


def why_nothing(sheet: Sheet, row: int) -> str:
    """In a few words, why a querier got no point."""
    left = sheet.points.present[row % len(sheet.points.present)]
    if not left.any():
        for name, centres in sheet.centres:
            if not any(centre.present[row % len(centre.present), 0] for centre in centres):
                return f"no {name}"
        return "no points"
    if sheet.passed[row % len(sheet.passed)].any():
        return "every point is taken"
    counts: Counter[str] = Counter()
    for why, failed in sheet.rejections:
        counts[why] = int(np.count_nonzero(left & failed[row % len(failed)]))
        left = left & ~failed[row % len(failed)]
    return "every point is rejected: " + ", ".join(f"{why} {count}" for why, count in counts.most_common() if count)

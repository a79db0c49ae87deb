"""Turns a batch's choices into answers and holds."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Literal

import numpy as np
from msgspec import Struct

from ..space import Point
from .choosing import OUT, Chooser, total_of
from .holds import Bearing, Hold, Ticket
from .sheet import Sheet

Cause = Literal["first", "kept", "better", "lost", "repositioned", "nothing", "fault"]


class Answer(Struct, frozen=True, gc=False):
    """`cause` says how it came about:

    first         it held no point of this query
    kept          nothing beat the held point by enough
    better        this point beat the held one, whose total is `beat`
    lost          the held point was rejected or taken
    repositioned  the request was `fresh`
    nothing       no point is free; `reason` says why
    fault         the query is unknown, or refuses the request's values; `reason` says how
    """

    asker: int
    token: int
    query: str  # The one that answered, after fallbacks.
    cause: Cause
    changed: bool  # From what the asker held before.
    at: Point | None = None
    anchor: str = ""  # "target" if the point follows it. It then stays at `offset` from it.
    offset: Point = (0.0, 0.0)
    entity: Hashable = None
    total: float | None = None
    scores: tuple[tuple[str, float], ...] = ()  # Unweighted, by test name.
    beat: float | None = None
    points: tuple[Point, ...] = ()  # For `result = "all"`: every free point, best first.
    reason: str = ""


def answer_all(chooser: Chooser) -> Iterator[tuple[Ticket, Answer | None, Hold | None]]:
    """For each asker in turn, its answer and what it now holds; or None twice if no point is free."""
    sheet = chooser.sheet
    batch, points, name = sheet.batch, sheet.points, sheet.name
    count, width = len(batch.ids), points.x.shape[1]
    target = batch.place("target")
    stands = np.empty((count, 6))
    stands[:, :1], stands[:, 1:2], stands[:, 4:5], stands[:, 5:] = batch.askers.x, batch.askers.y, target.x, target.y
    stands[:, 2:4] = stands[:, :2] - stands[:, 4:]
    tables = [(test, np.broadcast_to(score, (count, width)).item) for test, score in sheet.scores.items()]
    lists_all, follows, rows = chooser.settings.result == "all", batch.follows, len(points.x)
    for row, (own_x, own_y, from_x, from_y, target_x, target_y) in enumerate(stands.tolist()):
        ticket, held = batch.tickets[row], sheet.held[row]
        column, ranks, held_is_free = chooser.choose(row)
        if column < 0:
            yield ticket, None, None
            continue
        at = x, y = points.x.item(row % rows, column), points.y.item(row % rows, column)
        chooser.commit(row, column, x, y)
        kept, beat = ticket.kept, None
        cause: Cause
        if kept is None:
            cause = "repositioned" if ticket.fresh and ticket.hold else "first"
        elif column == held:
            cause = "kept"
        elif held_is_free:
            cause, beat = "better", total_of(ranks.item(held)) / 100
        else:
            cause = "lost" if kept.query == name else "first"
        if kept and cause == "kept" and kept.entity is None:
            hold = kept
        else:
            hold = Hold(
                name,
                "target" if follows[column] else "",
                (x - target_x, y - target_y) if follows[column] else at,
                points.entity(row, column) if points.found else None,
                kept.bearing if kept else Bearing(own_x, own_y, from_x, from_y),
                None if chooser.room is None else chooser.room.item(column),
            )
        scores = [(test, item(row, column)) for test, item in tables]
        if chooser.spacing_scores:
            scores += [(test, score.item(column)) for test, score in chooser.spacing_scores.items()]
        every: tuple[Point, ...] = ()
        if lists_all:
            order = np.argsort(-ranks, kind="stable")[: np.count_nonzero(ranks > OUT)]
            every = tuple(sheet.at(row, each) for each in order.tolist())
        total = total_of(ranks.item(column)) / 100
        answer = Answer(
            *(ticket.asker, ticket.token, name, cause, column != held, at, hold.anchor, hold.offset, hold.entity),
            *(total, tuple(scores), beat, every),
        )
        yield ticket, answer, hold


def why_nothing(sheet: Sheet, row: int) -> str:
    """In a few words, why an asker got no point."""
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

"""The first step of a query: generate its candidate points, and find the held point among them."""

import numpy as np

from ..space import Point
from ..space.geometry import all_true
from .arrays import SLACK, row_of, side_by_side, widened
from .batch import Batch, Found, Points, positions_of
from .contexts import MOST_CENTRES
from .faults import Blame
from .query import Query
from .scheduling.request import NOWHERE, Reservation


def generate(query: Query, batch: Batch) -> Points:
    """Every generator's points, side by side. Notes in the batch which context each column follows."""
    parts = []
    for generator in query.generators:
        follows = generator.rigid and query.contexts.is_followed(generator.around)
        for centre in batch.members(generator.around, most=MOST_CENTRES):
            with Blame(generator):
                part = generator.generate(batch, centre)
                if not all_true(centre.present):
                    part.present = part.present & centre.present
            parts.append(part)
            batch.anchors += [generator.around if follows else ""] * part.x.shape[1]
    if not batch.anchors:  # One column of padding spares every test the case of no columns.
        parts.append(Points(np.zeros((1, 1)), np.zeros((1, 1)), np.zeros((1, 1), np.bool_)))
        batch.anchors.append("")
    batch.generated = len(batch.anchors)
    return _joined(parts)


def find_held(name: str, query: Query, batch: Batch, points: Points) -> tuple[Points, list[int]]:
    """For each querier, the column of the point that it holds from this query, or -1. The points may gain a column."""
    reservations = [
        held if (held := request.reservation) and request.resumes and held.query == name else None
        for request in batch.requests
    ]
    if not any(reservations):
        return points, [-1] * len(reservations)
    at = np.array(_where_now(batch, reservations))
    x, y = at[:, :1], at[:, 1:]
    same = (np.abs(points.x - x) < SLACK) & (np.abs(points.y - y) < SLACK) & points.present
    for row, held in enumerate(reservations):
        if held and held.entity is not None:  # It may have moved.
            same[row] = [points.entity(row, column) == held.entity for column in range(same.shape[1])]
            same[row] &= row_of(points.present, row)
    if any(generator.rigid and generator.around == "self" for generator in query.generators):
        # These points move as the querier walks, so the one that it is walking to is no longer among them.
        fixed = np.array([bool(held and not held.anchor and held.entity is None) for held in reservations])
        left_behind = (fixed & ~same.any(axis=1))[:, None]
        points = _joined([points, Points(x, y, left_behind)])
        batch.anchors.append("")
        same = side_by_side([same, left_behind])
    return points, [column if same.item(row, column) else -1 for row, column in enumerate(same.argmax(axis=1).tolist())]


def _where_now(batch: Batch, reservations: list[Reservation | None]) -> list[Point]:
    anchors = {"": [(0.0, 0.0)] * len(reservations)}
    found = []
    for row, held in enumerate(reservations):
        if held is None:
            found.append((NOWHERE, NOWHERE))
            continue
        if held.anchor not in anchors:
            anchors[held.anchor] = positions_of(batch.place(held.anchor), len(reservations))
        x, y = anchors[held.anchor][row]
        found.append((held.offset[0] + x, held.offset[1] + y))
    return found


def _joined(parts: list[Points]) -> Points:
    first = parts[0]
    if len(parts) == 1 and first.x.shape == first.y.shape and first.present.shape[1] == first.x.shape[1]:
        return first
    found = []
    start = 0
    for part in parts:
        found += [Found(start + each.start, each.entities, each.indices) for each in part.found]
        start += part.x.shape[1]
    rows = max(max(len(part.x), len(part.y)) for part in parts)
    x = side_by_side([part.x for part in parts], rows)
    y = side_by_side([part.y for part in parts], rows)
    present = side_by_side([widened(part.present, part.x.shape[1]) for part in parts])
    return Points(x, y, present, tuple(found))

"""Everyone's claimed points as arrays, for the code that reads them all on every step."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ...params import BadValue
from ...space import Bools, Floats, Ints, Point
from ..batch import Batch, positions_of
from ..query import Query
from ..world import QueryWorld
from .request import QueryRequest, Reservation

Row = tuple[float, float, bool, float]  # The fields of ReservedPoints after `queriers`.


class ReservedPoints(NamedTuple):
    """Flat, read-only arrays, with an entry for each querier that has claimed a point.

    A point that follows a context other than the target is given where it lay on the map at the last update.
    """

    queriers: Ints  # Ascending.
    x: Floats  # Tiles from the querier's target if `follows_target`, or else from the map's origin.
    y: Floats
    follows_target: Bools
    spacing: Floats  # Tiles that it keeps clear.


NOTHING_RESERVED = ReservedPoints(np.zeros(0, np.int64), np.zeros(0), np.zeros(0), np.zeros(0, np.bool_), np.zeros(0))


def refreshed(old: ReservedPoints, changed: Iterable[int], row_of: Callable[[int], Row | None]) -> ReservedPoints:
    """New arrays in which only the changed queriers' rows are read again: a few, of a crowd's thousand."""
    rows = {querier: row_of(querier) for querier in sorted(changed)}
    stays = ~among(old.queriers, np.array(list(rows), np.int64))
    columns: list[Any] = [column[stays] for column in old]
    if added := [(querier, *row) for querier, row in rows.items() if row]:
        columns = [np.concatenate(parts) for parts in zip(columns, zip(*added, strict=True), strict=True)]
        order = np.argsort(columns[0], kind="stable")
        columns = [column[order] for column in columns]
    for column in columns:
        column.flags.writeable = False
    return ReservedPoints(*columns)


def locate_anchors(
    world: QueryWorld, queries: Mapping[str, Query], followers: Mapping[int, Reservation]
) -> dict[int, Point]:
    """By querier, where the context that its point follows is now. One that is missing is left out."""
    groups: dict[tuple[str, str], list[QueryRequest]] = {}
    for querier, held in followers.items():
        if held.query in queries:
            groups.setdefault((held.query, held.anchor), []).append(QueryRequest(querier, held.query))
    found = {}
    for (query, name), requests in groups.items():
        with suppress(BadValue):  # The next run of the query reports the fault.
            anchor = Batch(world, requests, queries[query].contexts).place(name)
            present = np.broadcast_to(anchor.present[:, 0], len(requests))
            for request, at, known in zip(requests, positions_of(anchor, len(requests)), present, strict=True):
                if known:
                    found[request.querier] = at
    return found


def among(values: Floats | Ints, ascending: Floats | Ints) -> Bools:
    """`np.isin`, several times as fast on arrays of this size."""
    if not len(ascending):
        return np.zeros(len(values), np.bool_)
    found: Bools = ascending.take(ascending.searchsorted(values), mode="clip") == values
    return found

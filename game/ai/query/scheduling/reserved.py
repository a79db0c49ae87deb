"""Everyone's claimed points as arrays, for the code that reads them all on every step."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from ...space import Bools, Floats, Ints

Row = tuple[float, float, bool, float]  # The fields of ReservedPoints after `queriers`.


class ReservedPoints(NamedTuple):
    """Flat, read-only arrays, with an entry for each querier that has claimed a point."""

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


def among(values: Floats | Ints, ascending: Floats | Ints) -> Bools:
    """`np.isin`, several times as fast on arrays of this size."""
    if not len(ascending):
        return np.zeros(len(values), np.bool_)
    found: Bools = ascending.take(ascending.searchsorted(values), mode="clip") == values
    return found

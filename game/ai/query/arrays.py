"""Helpers for arrays of (queriers, points), in which one row may stand for every querier."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..space import Bools, Floats, Ints
from ..space.geometry import all_true

SLACK = 1e-6  # Sines are rounded, so a point that is meant to lie on a limit may miss it by a hair.


def row_of(values: NDArray[Any], row: int) -> NDArray[Any]:
    """One querier's row, as (points,)."""
    found: NDArray[Any] = values[row if len(values) > 1 else 0]
    return found


def squared(x: Floats, y: Floats) -> Floats:
    """The squared length of each vector."""
    return x * x + y * y


def all_alike(rows: NDArray[Any]) -> bool:
    return len(rows) == 1 or rows.tobytes() == rows[:1].tobytes() * len(rows)


def extent(values: Floats, counted: Bools) -> tuple[Floats, Floats]:
    """The least and the greatest counted value of each row, as columns; zeros where none counts."""
    if not all_true(counted):
        values = np.where(counted, values, np.nan)
    elif len(values) == 1 and values.size:
        low, high = values.argmin(), values.argmax()
        if math.isfinite(values.item(high) - values.item(low)):
            return values[:, low, None], values[:, high, None]
    least, greatest = np.fmin.reduce(values, 1, keepdims=True), np.fmax.reduce(values, 1, keepdims=True)
    known = np.isfinite(least) & np.isfinite(greatest)
    if all_true(known):
        return least, greatest
    return np.where(known, least, 0.0), np.where(known, greatest, 0.0)


def smallest(values: Floats, count: int) -> Ints:
    """The columns of each row's smallest values, smallest first and ties to the first."""
    if values.shape[1] <= max(count, 64):
        return values.argsort(axis=1, kind="stable")[:, :count]
    # Partitioning finds the cut, but orders ties differently from one processor to the next.
    cuts = np.partition(values, count - 1, axis=1)[:, count - 1]
    near = [(row <= cut).nonzero()[0] for row, cut in zip(values, cuts, strict=True)]
    return np.array([ids[row[ids].argsort(kind="stable")[:count]] for row, ids in zip(values, near, strict=True)])


def take(values: NDArray[Any], columns: Ints) -> NDArray[Any]:
    """Each row's own columns, where either array may have one row for all."""
    found: NDArray[Any] = values[0][columns] if len(values) == 1 else values[np.arange(len(values))[:, None], columns]
    return found


def side_by_side(parts: Sequence[NDArray[Any]], rows: int = 1) -> NDArray[Any]:
    rows = max(rows, *map(len, parts))
    return np.concatenate([part if len(part) == rows else part.repeat(rows, axis=0) for part in parts], axis=1)


def widened(values: NDArray[Any], columns: int) -> NDArray[Any]:
    """With so many columns, if it has one that stands for all."""
    return values if values.shape[1] == columns else np.broadcast_to(values, (len(values), columns))


def boxes_around(x: Floats, y: Floats, counted: Bools) -> list[list[float]]:
    """For each row, the `extent` of its counted points: left, right, top and bottom."""
    if len(x) == 1 == len(counted):
        own_x, own_y = (x, y) if all_true(counted) else (x[counted], y[counted])
        if own_x.size:
            box = [own_x.item(own_x.argmin()), own_x.item(own_x.argmax())]
            box += own_y.item(own_y.argmin()), own_y.item(own_y.argmax())
            if math.isfinite(box[1] - box[0] + box[3] - box[2]):
                return [box]
    boxes: list[list[float]] = side_by_side([*extent(x, counted), *extent(y, counted)]).tolist()
    return boxes

"""Helpers for arrays of (queriers, points), in which one row may stand for every querier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..space import Bools, Floats, Ints

SLACK = 1e-6  # Sines are rounded, so a point that is meant to lie on a limit may miss it by a hair.


def row_of(values: NDArray[Any], row: int) -> NDArray[Any]:
    """One querier's row, as (points,)."""
    found: NDArray[Any] = values[row if len(values) > 1 else 0]
    return found


def squared(x: Floats, y: Floats) -> Floats:
    """The squared length of each vector."""
    return x * x + y * y


def all_alike(rows: NDArray[Any]) -> bool:
    return rows.tobytes() == rows[:1].tobytes() * len(rows)


def extent(values: Floats, counted: Bools) -> tuple[Floats, Floats]:
    """The least and the greatest counted value of each row, as columns; zeros where none counts."""
    if not counted.all():
        values = np.where(counted, values, np.nan)
    least, greatest = np.fmin.reduce(values, 1, keepdims=True), np.fmax.reduce(values, 1, keepdims=True)
    known = np.isfinite(least) & np.isfinite(greatest)
    if known.all():
        return least, greatest
    return np.where(known, least, 0.0), np.where(known, greatest, 0.0)


def smallest(values: Floats, count: int) -> Ints:
    """The columns of each row's smallest values, smallest first and ties to the first."""
    if values.shape[1] <= max(count, 64):
        return np.argsort(values, axis=1, kind="stable")[:, :count]
    # Partitioning finds the cut, but orders ties differently from one processor to the next.
    cuts = np.partition(values, count - 1, axis=1)[:, count - 1]
    near = [np.flatnonzero(row <= cut) for row, cut in zip(values, cuts, strict=True)]
    return np.array([ids[np.argsort(row[ids], kind="stable")[:count]] for row, ids in zip(values, near, strict=True)])


def take(values: NDArray[Any], columns: Ints) -> NDArray[Any]:
    """Each row's own columns, where either array may have one row for all."""
    found: NDArray[Any] = values[0][columns] if len(values) == 1 else values[np.arange(len(values))[:, None], columns]
    return found


def side_by_side(parts: Sequence[NDArray[Any]], rows: int = 1) -> NDArray[Any]:
    rows = max(rows, *(len(part) for part in parts))
    return np.concatenate([part if len(part) == rows else np.repeat(part, rows, axis=0) for part in parts], axis=1)

"""Which of a row of points are taken, and how far each is from the nearest goal, as queriers choose in turn."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...space import Bools, Floats
from ..bases import SLACK

TAKEN = float(1 << 44)  # Subtracted from a point's rank for each claim on it. A power of two adds up exactly.
OUT = -TAKEN / 2  # Ranks below this are rejected or taken.

_GRAIN = float(1 << 26)


class Layout:
    """`claims` has rows of ids, x, y and spacing. `penalty` is TAKEN for each claim that lies on a point."""

    def __init__(self, x: Floats, y: Floats, claims: Floats, spacing: float) -> None:
        self._x, self._y, self._spacing = x, y, spacing
        self.covered: dict[int, list[int]] = {}  # The columns under each querier's claim.
        self.penalty = np.zeros(len(x))
        if claims.shape[1]:
            covers = _conflict(_gaps(claims[1], claims[2], x, y), np.maximum(claims[3], spacing)[:, None])
            rows, columns = np.divmod(np.flatnonzero(covers), len(x))
            self.penalty += np.bincount(columns, minlength=len(x)) * TAKEN
            for owner, column in zip(claims[0, rows].astype(np.int64).tolist(), columns.tolist(), strict=True):
                self.covered.setdefault(owner, []).append(column)
        self._cells: Any = self.penalty.data  # Far quicker than the array for one number at a time.

    def add(self, columns: Sequence[int], penalty: float) -> None:
        for column in columns:
            self._cells[column] += penalty

    def hand_out(self, ranks: Floats) -> list[int]:
        """Give each row its best free column, or -1: the short way, for queriers that hold nothing yet."""
        penalty, cells, under, rank = self.penalty, self._cells, self.under, ranks.item
        columns: list[int] = ranks.argmax(axis=1).tolist()
        for row, column in enumerate(columns):
            if cells[column]:
                columns[row] = column = int((ranks[row] - penalty).argmax())
            if cells[column] or rank(row, column) < OUT:
                columns[row] = -1
            else:
                for taken in under[column]:
                    cells[taken] += TAKEN
        return columns

    @cached_property
    def under(self) -> Mapping[int, list[int]]:
        """For each column, those that a claim on it takes."""
        shape = np.floor(np.array([self._x - self._x[0], self._y - self._y[0]]) * _GRAIN + 0.37)
        return _neighbours_of(shape.tobytes(), self._spacing)


class Room:
    """`goals` has rows of ids, x and y. `movers` are the queriers that may yet move theirs."""

    def __init__(self, x: Floats, y: Floats, goals: Floats, movers: list[int]) -> None:
        self._x, self._y = x, y
        self._rows = dict(zip(movers, range(len(movers)), strict=True))
        # The last row stands for all the goals that stay put.
        self._gaps = np.full((len(movers) + 1, len(x)), np.inf)
        if goals.shape[1]:
            gaps = _gaps(goals[1], goals[2], x, y)
            for index, owner in enumerate(goals[0].astype(np.int64).tolist()):
                if owner in self._rows:
                    self._gaps[self._rows[owner]], gaps[index] = gaps[index], np.inf
            self._gaps[-1] = gaps.min(axis=0)

    def around(self, querier: int) -> Floats:
        """From each point to the nearest goal of anyone else."""
        own = self._gaps[self._rows[querier]]
        kept, own[:] = own.copy(), np.inf
        nearest: Floats = np.sqrt(self._gaps.min(axis=0))
        own[:] = kept
        return nearest

    def forget(self, querier: int) -> None:
        self._gaps[self._rows[querier]] = np.inf

    def move(self, querier: int, column: int) -> None:
        across, down = self._x - self._x[column], self._y - self._y[column]
        self._gaps[self._rows[querier]] = across * across + down * down


class _Neighbours(dict[int, list[int]]):
    def __init__(self, shape: bytes, spacing: float) -> None:
        self._x, self._y = np.frombuffer(shape).reshape(2, -1) / _GRAIN
        self._spacing = spacing

    def __missing__(self, column: int) -> list[int]:
        one = slice(column, column + 1)
        near = _conflict(_gaps(self._x[one], self._y[one], self._x, self._y), self._spacing)
        self[column] = np.flatnonzero(near).tolist()
        return self[column]


# Rings have the same neighbours wherever they lie.
_neighbours_of = lru_cache(maxsize=64)(_Neighbours)


def _gaps(from_x: Floats, from_y: Floats, x: Floats, y: Floats) -> Floats:
    """Squared distances, as (from, to)."""
    across, down = x - from_x[:, None], y - from_y[:, None]
    across *= across
    down *= down
    across += down
    return across


def _conflict(gaps: Floats, spacing: Floats | float) -> Bools:
    """Points exactly `spacing` apart do not conflict."""
    return gaps < (spacing - SLACK) * (spacing - SLACK)

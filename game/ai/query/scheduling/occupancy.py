"""Which of a row of points are taken, and how far each is from the nearest goal, as queriers choose in turn.

Both are worked out once for a row, and then mended after each choice: a pack around one target shares its points.
"""

from functools import lru_cache

import numpy as np

from ...space import Bools, Floats, Point
from ..arrays import SLACK, squared
from .claim_table import OwnedPoints

_FINEST = float(1 << 36)  # Steps to a tile.
_MOST_PAIRED = 256  # Points.
_POINTS_FOR_A_TURN = 10  # Comparing this many points with all the rest at once costs as much as one comparison alone.


class ClaimMask:
    """The claims that lie on each of a row of points. `x` and `y` are (points,), and `turns` counts the queriers."""

    def __init__(self, x: Floats, y: Floats, claims: OwnedPoints, spacing: float, turns: int) -> None:
        self._x = x
        self._y = y
        self._spacing = spacing
        self._turns = turns
        self._rows = dict(zip(claims.owners, range(len(claims.owners)), strict=True))
        self._newly_taken = np.zeros(len(x), np.bool_)  # By this batch.
        self._taken = self._newly_taken  # By anyone.
        self._neighbours: Bools | None = None  # (points, points): whether a claim on one would take the other.
        if claims.owners:
            self._covers = _conflict(_gaps(claims.x, claims.y, x, y), np.maximum(claims.spacing, spacing)[:, None])
            self._counts = np.add.reduce(self._covers, axis=0, dtype=np.int32)  # Of older claims.
            self._taken = self._counts.astype(np.bool_)

    def has_claim(self, querier: int) -> bool:
        """Whether it had a claim near these points before anyone chose."""
        return querier in self._rows

    def taken(self, querier: int) -> Bools:
        """The points on which someone else's claim lies."""
        if querier not in self._rows:
            return self._taken
        taken: Bools = (self._counts > self._covers[self._rows[querier]]) | self._newly_taken
        return taken

    def holders(self, querier: int) -> dict[int, int]:
        """By column, the first of the others whose claim took it before anyone chose."""
        found: dict[int, int] = {}
        for owner in sorted(self._rows.keys() - {querier}, reverse=True):
            found |= dict.fromkeys(self._covers[self._rows[owner]].nonzero()[0].tolist(), owner)
        return found

    def forget(self, querier: int) -> None:
        if querier in self._rows:
            self._counts -= self._covers[self._rows[querier]]
            self._taken = np.logical_or(self._counts, self._newly_taken)

    def move(self, querier: int, column: int) -> None:
        """Each querier moves, or is forgotten, at most once."""
        covered = self._covered_from(column) if self._neighbours is None else self._neighbours[column]
        self._newly_taken |= covered
        if querier in self._rows:
            self.forget(querier)
        elif self._rows:
            self._taken |= covered

    def _covered_from(self, column: int) -> Bools:
        x, y = self._x, self._y
        if len(x) > min(self._turns * _POINTS_FOR_A_TURN, _MOST_PAIRED):
            return _conflict(squared(x - x.item(column), y - y.item(column)), self._spacing)
        self._neighbours = _neighbours(np.rint(np.array([x - x[0], y - y[0]]) * _FINEST).tobytes(), self._spacing)
        covered: Bools = self._neighbours[column]
        return covered


class AllyDistances:
    """From a row of points to allies' goals. `movers` are the queriers that may yet move theirs."""

    def __init__(self, x: Floats, y: Floats, goals: OwnedPoints, movers: list[int]) -> None:
        self._x = x
        self._y = y
        self._goals = goals
        self._moved: dict[int, Point | None] = {}
        self._rows = dict(zip(movers, range(len(movers)), strict=True))
        # Squared distances, as (movers + 1, points). The last row stands for all the goals that stay put.
        self._gaps = np.full((len(movers) + 1, len(x)), np.inf)
        if goals.owners:
            gaps = _gaps(goals.x, goals.y, x, y)
            for index, owner in enumerate(goals.owners):
                if owner in self._rows:
                    self._gaps[self._rows[owner]] = gaps[index]
                    gaps[index] = np.inf
            self._gaps[-1] = gaps.min(axis=0)

    def nearest(self, querier: int) -> Floats:
        """Tiles from each point to the nearest goal of anyone else, as (1, points)."""
        own = self._gaps[self._rows[querier]]
        kept = own.copy()
        own[:] = np.inf
        nearest: Floats = np.sqrt(self._gaps.min(axis=0, keepdims=True))
        own[:] = kept
        return nearest

    def positions(self, querier: int) -> list[Point]:
        """Everyone else's goal, in order of owner."""
        points = zip(self._goals.x.tolist(), self._goals.y.tolist(), strict=True)
        goals = dict(zip(self._goals.owners, points, strict=True)) | self._moved
        return [at for owner, at in sorted(goals.items()) if at and owner != querier]

    def forget(self, querier: int) -> None:
        self._moved[querier] = None
        self._gaps[self._rows[querier]] = np.inf

    def move(self, querier: int, column: int) -> None:
        self._moved[querier] = x, y = self._x.item(column), self._y.item(column)
        across = self._x - x
        down = self._y - y
        self._gaps[self._rows[querier]] = across * across + down * down


@lru_cache(maxsize=16)
def _neighbours(pattern: bytes, spacing: float) -> Bools:
    """Rings keep their pattern wherever their centre goes, so this is seldom worked out. `pattern` is x and then y."""
    x, y = np.frombuffer(pattern).reshape(2, -1) / _FINEST
    return _conflict(_gaps(x, y, x, y), spacing)


def _gaps(from_x: Floats, from_y: Floats, x: Floats, y: Floats) -> Floats:
    """Squared distances, as (from, to). Worked in place: for a crowd, fresh memory costs more than the arithmetic."""
    across = x - from_x[:, None]
    down = y - from_y[:, None]
    across *= across
    down *= down
    across += down
    return across


def _conflict(gaps: Floats, spacing: Floats | float) -> Bools:
    """Points exactly `spacing` apart do not conflict."""
    least = spacing - SLACK
    return gaps < least * least

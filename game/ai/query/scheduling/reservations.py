"""Where everyone's claims and goals are at this moment."""

from collections.abc import Sequence

import numpy as np

from ...space import Floats, Ints
from ..world import QueryWorld
from .reserved import ReservedPoints, among

_NOWHERE = -1e6


class Spots:
    """One position for each of some queriers, with the distance that it keeps clear."""

    def __init__(self, table: Floats) -> None:
        self._table = table  # Its rows are ids, x, y and spacing.
        self._moved: list[Floats] = []

    def move(self, table: Floats) -> None:
        self._moved.append(table)

    def table(self) -> Floats:
        for moved in self._moved:
            if moved.shape[1] == 1 and len(own := (self._table[0] == moved[0]).nonzero()[0]):
                self._table[:, own[0]] = moved[:, 0]
            else:
                stayed = self._table.compress(~among(self._table[0], np.sort(moved[0])), axis=1)
                self._table = np.concatenate([stayed, moved], axis=1)
        self._moved.clear()
        return self._table

    def near(self, box: Sequence[float], reach: float) -> Floats:
        """The part of the table within reach, or within its own spacing, of a box: left, right, top and bottom."""
        table = self.table()
        left, right, top, bottom = box
        outside = np.maximum(
            np.maximum(left - table[1], table[1] - right), np.maximum(top - table[2], table[2] - bottom)
        )
        return table.compress(outside <= np.maximum(table[3], reach), axis=1)


class Crowd:
    """The claims and goals of one step, each gathered when it is first needed."""

    def __init__(self, world: QueryWorld, claims: ReservedPoints) -> None:
        self._world, self._reserved = world, claims
        self._claims: Spots | None = None
        self._goals: Spots | None = None

    @property
    def claims(self) -> Spots:
        if self._claims is None:
            table = np.array([*self._reserved[:3], self._reserved.spacing], np.float64)
            following = np.flatnonzero(self._reserved.follows_target)
            if len(following):
                x, y, _, _, present, _ = self._world.context("target", table[0, following].astype(np.int64))
                for row, anchor in ((1, x), (2, y)):
                    known = anchor if present is None else np.where(present, anchor, _NOWHERE)
                    table[row, following] += known[:, 0] if known.size else _NOWHERE
            self._claims = Spots(table[:4])
        return self._claims

    def goals(self, queriers: Ints) -> Spots:
        """An ally's goal is the point that it claims, or else what the world says."""
        if self._goals is None:
            claims = self.claims.table()
            x, y, _, _, present, ids = self._world.context("ally_goals", queriers)
            owners = -1.0 - np.arange(x.shape[1]) if ids is None else ids[0]
            table = np.array([owners, x[0], y[0], np.zeros(x.shape[1])])
            wanted = ~among(table[0], np.sort(claims[0])) & (True if present is None else present[0])
            self._goals = Spots(np.concatenate([claims, table[:, wanted]], axis=1))
        return self._goals

    def claim(self, queriers: Ints, x: Floats, y: Floats, spacing: float) -> None:
        table = np.empty((4, len(queriers)))
        table[0], table[1], table[2], table[3] = queriers, x, y, spacing
        self.claims.move(table)
        if self._goals:
            self._goals.move(table)

    def give_up(self, queriers: list[int]) -> None:
        nowhere = np.array([_NOWHERE])
        self.claim(np.array(queriers), nowhere, nowhere, 0.0)

"""Where everyone's claims and goals are at this moment."""

import struct
from collections.abc import Mapping, Sequence

import numpy as np

from ...space import Bools, Floats, Ints
from ..world import QueryWorld

_NOWHERE = -1e6
# Asker, offset x and y, spacing, and whether it follows the target. As bytes, a thousand join into an array at once.
pack_claim = struct.Struct("<5d").pack


class Spots:
    """One position for each of some askers, with the distance that it keeps clear."""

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
                stayed = self._table.compress(~_among(self._table[0], np.sort(moved[0])), axis=1)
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

    def __init__(self, scene: QueryWorld, claims: Mapping[int, bytes]) -> None:
        self._scene, self._packed = scene, claims
        self._claims: Spots | None = None
        self._goals: Spots | None = None

    @property
    def claims(self) -> Spots:
        if self._claims is None:
            table = np.frombuffer(b"".join(self._packed.values()), "<f8").reshape(-1, 5).T.copy()
            following = np.flatnonzero(table[4])
            if len(following):
                x, y, _, _, present, _ = self._scene.context("target", table[0, following].astype(np.int64))
                for row, anchor in ((1, x), (2, y)):
                    known = anchor if present is None else np.where(present, anchor, _NOWHERE)
                    table[row, following] += known[:, 0] if known.size else _NOWHERE
            self._claims = Spots(table[:4])
        return self._claims

    def goals(self, askers: Ints) -> Spots:
        """An ally's goal is the point that it claims, or else what the scene says."""
        if self._goals is None:
            claims = self.claims.table()
            x, y, _, _, present, ids = self._scene.context("ally_goals", askers)
            owners = -1.0 - np.arange(x.shape[1]) if ids is None else ids[0]
            table = np.array([owners, x[0], y[0], np.zeros(x.shape[1])])
            wanted = ~_among(table[0], np.sort(claims[0])) & (True if present is None else present[0])
            self._goals = Spots(np.concatenate([claims, table[:, wanted]], axis=1))
        return self._goals

    def claim(self, askers: Ints, x: Floats, y: Floats, spacing: float) -> None:
        table = np.empty((4, len(askers)))
        table[0], table[1], table[2], table[3] = askers, x, y, spacing
        self.claims.move(table)
        if self._goals:
            self._goals.move(table)

    def give_up(self, askers: list[int]) -> None:
        nowhere = np.array([_NOWHERE])
        self.claim(np.array(askers), nowhere, nowhere, 0.0)


def _among(values: Floats, ordered: Floats) -> Bools:
    if not len(ordered):
        return np.zeros(len(values), np.bool_)
    found: Bools = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found

"""Where everyone's claims and goals are at this moment, and which points they take up."""

import struct
from collections.abc import Mapping

import numpy as np

from ..space import Flags, Floats, Ints
from .bases import SLACK
from .holds import Hold
from .scene import Scene

TAKEN = float(1 << 40)  # Subtracted from a point's rank for each claim on it. A power of two adds up exactly.
_NOWHERE = -1e6
_CLAIM = struct.Struct("<5d")


def packed_claim(asker: int, hold: Hold, spacing: float) -> bytes:
    """A claim as bytes, since a thousand of those join into an array in microseconds."""
    return _CLAIM.pack(asker, *hold.offset, spacing, bool(hold.anchor))


class Spots:
    """One position for each of some askers, with the distance that it keeps clear."""

    def __init__(self, table: Floats) -> None:
        self._table = table  # Its rows are ids, x, y and spacing.
        self._moved: dict[int, tuple[float, float, float, float]] = {}

    def put(self, asker: int, x: float, y: float, spacing: float) -> None:
        self._moved[asker] = asker, x, y, spacing

    def table(self) -> Floats:
        if self._moved:
            moved = np.array(sorted(self._moved.values())).T
            self._table = np.concatenate([self._table[:, ~among(self._table[0], moved[0])], moved], axis=1)
            self._moved = {}
        return self._table

    def near(self, x: Floats, y: Floats, reach: float) -> Floats:
        """The part of the table within reach, or within its own spacing, of the points' bounding box."""
        table = self.table()
        if not table.shape[1]:
            return table
        left, right, top, bottom = x.min(), x.max(), y.min(), y.max()
        margin = np.maximum(table[3], reach)
        inside = np.abs(table[1] - (left + right) / 2) <= margin + (right - left) / 2
        inside &= np.abs(table[2] - (top + bottom) / 2) <= margin + (bottom - top) / 2
        return table[:, inside]


class Crowd:
    """The claims and goals of one step, each gathered when it is first needed."""

    def __init__(self, scene: Scene, claims: Mapping[int, bytes]) -> None:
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
            wanted = ~among(table[0], np.sort(claims[0])) & (True if present is None else present[0])
            self._goals = Spots(np.concatenate([claims, table[:, wanted]], axis=1))
        return self._goals

    def claim(self, asker: int, x: float, y: float, spacing: float) -> None:
        self.claims.put(asker, x, y, spacing)
        if self._goals:
            self._goals.put(asker, x, y, spacing)

    def give_up(self, asker: int) -> None:
        self.claim(asker, _NOWHERE, _NOWHERE, 0.0)


def among(values: Floats, ordered: Floats) -> Flags:
    if not len(ordered):
        return np.zeros(len(values), np.bool_)
    found: Flags = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found


def gaps(from_x: Floats, from_y: Floats, x: Floats, y: Floats) -> Floats:
    """Squared distances, as (from, to)."""
    across, down = x - from_x[:, None], y - from_y[:, None]
    across *= across
    down *= down
    across += down
    return across


def limit(spacing: Floats | float) -> Floats | float:
    """The squared distance below which two points conflict. Points exactly `spacing` apart do not."""
    return (spacing - SLACK) * (spacing - SLACK)

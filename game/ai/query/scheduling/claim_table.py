"""Where everyone's claims and goals lie on the map during one step."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...space import Floats, Ints, Point
from ...space.geometry import all_true
from ..world import QueryWorld, SidedWorld
from .request import NOWHERE
from .reserved import ReservedPoints, among

Box = Sequence[float]  # Left, right, top and bottom, in tiles.


class OwnedPoints(NamedTuple):
    """Flat arrays, in tiles."""

    owners: list[int]
    x: Floats
    y: Floats
    spacing: Floats


class PositionTable:
    """One position for each of some queriers, with the distance that it keeps clear."""

    def __init__(self, table: Floats) -> None:
        self._table = table  # Its rows are the fields of OwnedPoints.
        self._moves: dict[int, tuple[int, float, float, float]] = {}  # Applied together when it is next read.

    def move(self, querier: int, at: Point, spacing: float) -> None:
        self._moves[querier] = querier, at[0], at[1], spacing

    def table(self) -> Floats:
        if self._moves:
            moved = np.array(sorted(self._moves.values()), np.float64).T
            self._moves.clear()
            owners = self._table[0]
            if moved.shape[1] == 1 and len(own := (owners == moved[0]).nonzero()[0]):
                self._table[:, own[0]] = moved[:, 0]
            else:
                stayed = self._table.compress(~among(owners, moved[0]), axis=1)
                self._table = np.concatenate([stayed, moved], axis=1)
        return self._table

    def near(self, box: Box, reach: float) -> OwnedPoints:
        """The positions that lie within reach of a box, or within their own spacing of it."""
        table = self.table()
        left, right, top, bottom = box
        across = np.maximum(left - table[1], table[1] - right)
        down = np.maximum(top - table[2], table[2] - bottom)
        near = table.compress(np.maximum(across, down) <= np.maximum(table[3], reach), axis=1)
        return OwnedPoints(near[0].astype(np.int64).tolist(), near[1], near[2], near[3])


class ClaimTable:
    """The claims and goals of one step, each gathered when it is first needed. It is thrown away afterwards."""

    def __init__(self, world: QueryWorld, reserved: ReservedPoints) -> None:
        self._world = world
        self._reserved = reserved
        self._claims: PositionTable | None = None
        self._goals: PositionTable | None = None

    @property
    def claims(self) -> PositionTable:
        if self._claims is None:
            self._claims = self._gather_claims()
        return self._claims

    def _gather_claims(self) -> PositionTable:
        reserved = self._reserved
        table = np.array([reserved.queriers, reserved.x, reserved.y, reserved.spacing], np.float64)
        following = reserved.follows_target.nonzero()[0]
        if len(following):
            targets = self._world.context("target", reserved.queriers[following])
            present = None if targets.present is None or all_true(targets.present) else targets.present
            for row, anchor in ((table[1], targets.x), (table[2], targets.y)):
                known = anchor if present is None else np.where(present, anchor, NOWHERE)
                row[following] += known[:, 0] if known.size else NOWHERE
        allies = self._world.are_allies(reserved.queriers) if isinstance(self._world, SidedWorld) else None
        return PositionTable(table if allies is None else table[:, allies])

    def goals(self, queriers: Ints) -> PositionTable:
        """An ally's goal is the point that it claims, or else what the world says."""
        if self._goals is None:
            claims = self.claims.table()
            goals = self._world.context("ally_goals", queriers)
            count = goals.x.shape[1]
            owners = -1.0 - np.arange(count) if goals.ids is None else goals.ids[0]
            table = np.array([owners, goals.x[0], goals.y[0], np.zeros(count)])
            wanted = ~among(table[0], np.sort(claims[0]))
            if goals.present is not None:
                wanted &= goals.present[0]
            self._goals = PositionTable(np.concatenate([claims, table[:, wanted]], axis=1))
        return self._goals

    def claim(self, querier: int, at: Point, spacing: float) -> None:
        self.claims.move(querier, at, spacing)
        if self._goals is not None:
            self._goals.move(querier, at, spacing)

    def give_up(self, querier: int) -> None:
        self.claim(querier, (NOWHERE, NOWHERE), 0.0)

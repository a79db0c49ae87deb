"""Tests of what a point is: its tag, its entity's values, and its luck."""

from typing import Annotated, ClassVar

import numpy as np

from ...params import BadValue, Spec, normalise_key
from ...rng import mix
from ...space import Floats
from ..batch import Batch, Points
from ..generators.baked import BAKED_TAGS, baked_cells
from .base import BoolTest, MaxShare, MinShare, PointTest


class Tag(BoolTest):
    """Whether the point's cell has a baked point, a placed point or an entity with the tag."""

    keyword: ClassVar[str] = "tag"
    cost: ClassVar[float] = 1.0

    tag: Annotated[str, Spec("The tag to look for.", hints=BAKED_TAGS)] = "cover"

    def measure(self, batch: Batch, points: Points) -> Floats:
        grid = batch.grid
        tag = normalise_key(self.tag)
        tagged = baked_cells(grid, tag).copy() if tag in BAKED_TAGS else np.zeros(len(grid.flat), np.bool_)
        for source in (batch.world.placed(tag), batch.world.entities(tag)):
            if source.x.size:
                tagged[grid.indices(source.x, source.y)] = True
        return tagged[points.cells(grid)].astype(np.float64)


class Value(PointTest):
    """A value of the point's entity, such as its health. A point without it scores 0 and passes."""

    keyword: ClassVar[str] = "value"

    value: Annotated[str, Spec("Which value.", hints=("health",))] = "health"
    low: Annotated[float, Spec("The value that scores 0.", -1000, 1000)] = 0.0
    high: Annotated[float, Spec("The value that scores 1.", -1000, 1000)] = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if abs(self.high - self.low) < 1e-9:
            raise BadValue(("high",), "must differ from low")

    def measure(self, batch: Batch, points: Points) -> Floats:
        measured = np.full(points.x.shape, np.nan)
        for start, entities, indices in points.found:
            if (values := entities.values.get(normalise_key(self.value))) is not None:
                measured[:, start : start + indices.shape[1]] = values[indices]
        return measured

    def rate(self, measured: Floats, batch: Batch, points: Points) -> Floats:
        return (measured - self.low) / (self.high - self.low)


class Jitter(PointTest):
    """A seeded random number for each querier and point. It stays the same while the querier holds a point."""

    keyword: ClassVar[str] = "jitter"
    cost: ClassVar[float] = 1.0
    personal: ClassVar[bool] = True

    min: MinShare = None
    max: MaxShare = None
    seed: Annotated[int, Spec("Another number gives other rolls.", 0, 9999)] = 0

    def measure(self, batch: Batch, points: Points) -> Floats:
        base = mix(batch.world.seed, self.seed) >> 32
        salts = [
            (base + request.querier * 0x9E3779B1 + request.salt * 0x85EBCA77) & 0xFFFFFFFF for request in batch.requests
        ]
        # A point that follows the target keeps its roll as it moves.
        x, y = batch.offsets(points)
        spots = (np.floor(x * 16 + 0.37) * 40503 + np.floor(y * 16 + 0.37) * 9973).astype(np.int64).astype(np.uint32)
        # An integer hash of querier and point, so that no generator has to be kept.
        rolls = np.array(salts, np.uint32)[:, None] + spots * np.uint32(0x27D4EB2F)
        for factor in (0x2C1B3C6D, 0x297A2D39, 0x85EBCA6B):
            rolls = (rolls ^ rolls >> np.uint32(15)) * np.uint32(factor)
        shares: Floats = rolls.astype(np.float64) / (1 << 32)
        return shares

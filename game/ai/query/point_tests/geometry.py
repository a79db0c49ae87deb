"""Tests of distance and direction."""

import math
from typing import Annotated, ClassVar

import numpy as np

from ...params import Spec
from ...space import Floats, length, unit_vector
from ...space.geometry import TINY, directions
from ..arrays import SLACK, extent
from ..batch import Batch, ContextItem, Points
from .base import ContextTest, MaxTiles, MinTiles


class StraightDistance(ContextTest):
    """The straight distance d from the context. It scores 1 - |d - wanted| / (outer - inner).

    Inner and outer are the nearest and the furthest point. If they are equal, it scores 1.
    """

    keyword: ClassVar[str] = "distance"

    min: MinTiles = None
    max: MaxTiles = None
    preferred: Annotated[float, Spec("The wanted distance: 0 is the nearest point's, 1 the furthest's.", 0, 1)] = 0.0
    tiles: Annotated[float | None, Spec("The wanted distance, in place of `preferred`.", 0, 64, "tiles")] = None
    falloff: Annotated[float | None, Spec("The miss that scores 0, in place of outer - inner.", 0.1, 64, "tiles")] = (
        None
    )

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        return length(points.x - member.x, points.y - member.y)

    def rate(self, measured: Floats, batch: Batch, points: Points) -> Floats:
        if self.tiles is not None and self.falloff:
            return 1 - np.abs(measured - self.tiles) / self.falloff
        inner, outer = extent(measured[:, : batch.generated], points.present[:, : batch.generated])
        span = outer - inner
        wanted = inner + self.preferred * span if self.tiles is None else self.tiles
        return 1 - np.abs(measured - wanted) / (self.falloff or np.where(span > SLACK, span, np.inf))


class _Turn(ContextTest):
    """Measures a cosine, and takes its limits in degrees."""

    min: Annotated[float | None, Spec("Rejects points at a smaller angle.", 0, 180, "degrees")] = None
    max: Annotated[float | None, Spec("Rejects points at a larger angle.", 0, 180, "degrees")] = None
    tolerance: Annotated[float, Spec("Added to the score: widens the arc that gets full marks.", -1, 1)] = 0.0

    def limits(self) -> tuple[float | None, float | None]:
        low, high = (None if degrees is None else unit_vector(degrees)[0] for degrees in (self.max, self.min))
        return low, high

    def rate(self, measured: Floats, batch: Batch, points: Points) -> Floats:
        rated = measured * (-0.5 if self.invert else 0.5)
        rated += 0.5 + self.tolerance
        return rated

    def inverted(self, rated: Floats) -> Floats:
        return rated  # `rate` has negated the cosine, so that the tolerance still adds.


class Angle(_Turn):
    """The angle a at the context between the querier and the point. It scores (1 + cos a) / 2 + tolerance.

    `invert` prefers the far side. A querier that holds a point keeps the bearing that it had when it chose.
    """

    keyword: ClassVar[str] = "angle"
    personal: ClassVar[bool] = True

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        return _cosines(points, member, *batch.bearings(self.context, member))


class Facing(_Turn):
    """The angle a between the context's facing and the point. It scores (1 + cos a) / 2 + tolerance.

    That prefers points in front. `invert` prefers those behind.
    """

    keyword: ClassVar[str] = "facing"
    personal: ClassVar[bool] = True

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        return _cosines(points, member, member.facing_x, member.facing_y)


def _cosines(points: Points, member: ContextItem, x: Floats, y: Floats) -> Floats:
    out_x, out_y, _ = directions(points.x - member.x, points.y - member.y)
    ahead_x, ahead_y = _unit(x.item(), y.item()) if x.size == y.size == 1 else directions(x, y)[:2]
    cosines: Floats = out_x * ahead_x
    cosines += out_y * ahead_y
    return cosines


def _unit(x: float, y: float) -> tuple[float, float]:
    """`directions` for one vector."""
    size = max(math.sqrt(x * x + y * y), TINY)
    return x / size, y / size

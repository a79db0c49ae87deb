"""The test that spreads a pack out."""

from typing import Annotated, ClassVar

import numpy as np

from ...params import Spec
from ...space import Floats
from ..batch import AllyGoals, Batch, Points
from .base import ClaimTest, MaxTiles, MinTiles


class Spacing(ClaimTest):
    """The distance to the nearest goal of an ally, points claimed a moment ago included.

    A held point is not marked down for allies who came later, and so a pack always settles.
    """

    keyword: ClassVar[str] = "spacing"

    min: MinTiles = None
    max: MaxTiles = None
    radius: Annotated[float, Spec("The distance that gets full marks.", 0.5, 16, "tiles")] = 4.0

    @property
    def reach(self) -> float:
        return max(self.radius, self.min or 0.0, self.max or 0.0) + 0.01

    def measure_among(self, batch: Batch, points: Points, goals: AllyGoals) -> Floats:
        if goals.room_when_chosen is None:
            return goals.nearest
        wants_room = (self.weight >= 0) != self.invert
        better = max if wants_room else min
        room = goals.nearest.copy()
        room[0, goals.held] = better(room.item(goals.held), goals.room_when_chosen)
        return room

    def rate(self, measured: Floats, batch: Batch, points: Points) -> Floats:
        return np.minimum(measured / self.radius, 1.0)

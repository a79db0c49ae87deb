"""A test of where a lost target could be."""

from typing import Annotated, ClassVar

import numpy as np

from ...params import Spec
from ...space import Floats
from ..arrays import row_of
from ..batch import Batch, Points
from .base import MaxShare, MinShare, PointTest


class Occupancy(PointTest):
    """How likely a lost target is to be near the point, by the map that its searchers share. 0 outside a search."""

    keyword: ClassVar[str] = "occupancy"
    cost: ClassVar[float] = 3.0
    fixed_cost: ClassVar[int] = 300
    personal: ClassVar[bool] = True

    min: MinShare = None
    max: MaxShare = None
    radius: Annotated[int, Spec("It takes the mean of the cells this far to each side.", 0, 4, "tiles")] = 1

    def measure(self, batch: Batch, points: Points) -> Floats:
        measured = np.zeros((len(batch.ids), points.x.shape[1]))
        # A QueryWorld need not know of searches.
        map_of = getattr(batch.world, "occupancy", lambda querier: None)
        span = range(-self.radius, self.radius + 1)
        across, down = np.array([(x, y) for x in span for y in span]).T[:, :, None]
        for row, querier in enumerate(batch.ids.tolist()):
            if (found := map_of(querier)) is not None:
                for shares in found.likelihood(row_of(points.x, row) + across, row_of(points.y, row) + down):
                    measured[row] += shares / len(across)
        return measured

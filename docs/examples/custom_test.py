"""A query test of your own. Load it with `--plugin`, then write `test = "beside_wall"` in a query."""

from typing import Annotated, ClassVar

import numpy as np

from game.ai.params import Spec
from game.ai.query import Batch, Points, PointTest
from game.ai.space import BLOCKS_SIGHT, Floats


class BesideWall(PointTest):
    """The share of the point's four sides on which there is a wall."""

    keyword: ClassVar[str] = "beside_wall"

    reach: Annotated[float, Spec("How far to each side it looks.", 0.5, 4, "tiles")] = 1.0

    def measure(self, batch: Batch, points: Points) -> Floats:
        walls = np.zeros(points.x.shape)
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            walls += batch.grid.have(points.x + x * self.reach, points.y + y * self.reach, BLOCKS_SIGHT)
        return walls / 4

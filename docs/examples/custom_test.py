"""A query test and a context of your own.

Load them with `--plugin`, then write `test = "beside_wall"` or `around = "leader"` in a query.
"""

from typing import Annotated, ClassVar

import numpy as np

from game.ai.params import Spec
from game.ai.query import Batch, Context, ContextItems, Points, PointTest, QueryWorld
from game.ai.space import BLOCKS_SIGHT, Floats, Ints


class BesideWall(PointTest):
    """The share of the point's four sides on which there is a wall."""

    keyword: ClassVar[str] = "beside_wall"

    reach: Annotated[float, Spec("How far to each side it looks.", 0.5, 4, "tiles")] = 1.0

    def measure(self, batch: Batch, points: Points) -> Floats:
        walls = np.zeros(points.x.shape)
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            walls += batch.grid.have(points.x + x * self.reach, points.y + y * self.reach, BLOCKS_SIGHT)
        return walls / 4


class Elder(Context):
    """The first of the allies. It has no elder itself."""

    keyword = "elder"
    followed = True

    def locate(self, world: QueryWorld, queriers: Ints) -> ContextItems:
        allies = world.context("allies", queriers)
        return ContextItems(*(None if part is None else part[:, :1] for part in allies))

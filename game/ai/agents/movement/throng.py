"""Level of detail for movement: a throng steers on even ticks, and on odd ones takes the same steps again.

That halves the cost of path following and separation. Knock-back, walls and targets still act on every tick.
"""

import numpy as np

from ...space import Bools
from ...space.geometry import TINY
from .collisions import Vectors
from .orders import MoveOrders

SIZE = 400  # More bodies than this are a throng.


def for_two_ticks(wanted: Vectors, steps: Vectors, knockback: Vectors) -> Vectors:
    """A step that can be taken twice. Its neighbours' push counts once over the two, or a body would shake."""
    own_x, own_y = wanted.x - knockback.x, wanted.y - knockback.y
    x, y = steps.x - knockback.x, steps.y - knockback.y
    headway = (x * own_x + y * own_y) / np.maximum(own_x * own_x + own_y * own_y, TINY)
    headway = np.minimum(np.maximum(headway, 0.0), 1.0)  # The share of its own step that they have left it.
    headway *= headway  # One who is held up takes less of the second step, which nothing checks.
    return Vectors((x + own_x * headway) / 2, (y + own_y * headway) / 2)


def kept_steps(orders: MoveOrders, loose: Bools, knockback: Vectors) -> Vectors:
    return Vectors(orders.step_x * loose + knockback.x, orders.step_y * loose + knockback.y)

"""Dijkstra's algorithm on a bitboard: the fast way to fill a small window. `plain_dijkstra` gives the same costs.

The window is one big integer with a bit for each cell, row after row. Shifting it by 1 moves every cell sideways, and
shifting it by the width moves every cell down, so a whole wavefront takes a step in a few operations. As costs are
small whole numbers, the priority queue is a short row of buckets (Dial's algorithm), each one such a set of cells.
Every cost takes time in proportion to the whole window, so long ways are left to `rings.py`.
"""

from collections import deque
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .geometry import Bools
from .moves import DIAGONAL, STRAIGHT, UNREACHED


def flood(passable: Bools, source: int, most: int) -> NDArray[np.int32]:
    """Flattened costs, up to `most`, from the flat index `source`. `passable` is 2D, and closed all round."""
    width = passable.shape[1]
    free = int.from_bytes(np.packbits(passable.ravel(), bitorder="little").tobytes(), "little") | 1 << source
    # The cells that can be entered from each diagonal without cutting a corner.
    north_west = (free << width) & (free << 1)
    north_east = (free << width) & (free >> 1)
    south_west = (free >> width) & (free << 1)
    south_east = (free >> width) & (free >> 1)

    unseen = free
    arriving = deque([1 << source] + [0] * DIAGONAL)  # The cells offered this cost, this cost plus 1, and so on.
    # Plane b has bit b of every cell's cost in a Gray code, in which just one bit changes from each cost to the next.
    planes = [0] * most.bit_length()
    more, less = width + 1, width - 1
    for plane in _changing_bits(most):
        if plane >= 0:
            planes[plane] ^= unseen
        wave = arriving.popleft() & unseen
        if wave:
            unseen ^= wave
            arriving[STRAIGHT - 1] |= wave << 1 | wave >> 1 | wave << width | wave >> width
            arriving[DIAGONAL - 1] = (
                (wave << more) & north_west
                | (wave << less) & north_east
                | (wave >> less) & south_west
                | (wave >> more) & south_east
            )
        elif not any(arriving):
            break
        arriving.append(0)
    return _decode(planes, free ^ unseen, passable.size)


@lru_cache(maxsize=64)
def _changing_bits(most: int) -> tuple[int, ...]:
    """For each cost, the bit of its Gray code that differs from the cost before. -1 for 0."""
    return tuple((cost & -cost).bit_length() - 1 for cost in range(most + 1))


def _decode(planes: list[int], reached: int, size: int) -> NDArray[np.int32]:
    """From the bit planes of a Gray code to one number for each cell."""
    for bit in range(len(planes) - 2, -1, -1):
        planes[bit] ^= planes[bit + 1]
    packed = b"".join(plane.to_bytes((size + 7) // 8, "little") for plane in (*planes, reached))
    bits = np.unpackbits(np.frombuffer(packed, np.uint8).reshape(len(planes) + 1, -1), 1, size, "little")
    narrowest = np.min_scalar_type(1 << len(planes) >> 1)
    weights: NDArray[np.uint32] = np.array([1 << bit for bit in range(len(planes))], narrowest)[:, None]
    costs = np.add.reduce(bits[:-1] * weights, dtype=narrowest).astype(np.int32)
    return np.where(bits[-1], costs, np.int32(UNREACHED))

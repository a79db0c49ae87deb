"""Shortest-path costs from one cell, flooded over a window of the grid.

The window is one big integer with a bit for each cell, so a whole wavefront moves in a few shifts.
"""

import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from .geometry import Floats, Point
from .grid import Grid

STRAIGHT, DIAGONAL = 5, 7  # Whole numbers whose ratio is near the square root of two.
UNREACHED = 1 << 30

_CACHED_CELLS = 2_000_000


class DijkstraMap:
    """The cost from a source to every cell within `reach` tiles of path. Diagonal steps cut no corners."""

    def __init__(self, grid: Grid, source: Point, reach: int, stopped_by: int) -> None:
        column, row = math.floor(source[0]), math.floor(source[1])
        self.reach = reach
        # One closed cell all round keeps shifts from wrapping, and takes every look-up outside the window.
        self.left, self.top = max(column - reach, 0) - 1, max(row - reach, 0) - 1
        window = grid.flags[self.top + 1 : row + reach + 1, self.left + 1 : column + reach + 1]
        self.height, self.width = window.shape[0] + 2, window.shape[1] + 2
        passable = np.zeros((self.height, self.width), np.bool_)
        passable[1:-1, 1:-1] = (window & stopped_by) == 0
        self.costs = _flood(passable, self.index(source), reach * STRAIGHT)

    def index(self, at: Point) -> int:
        column, row = math.floor(at[0]) - self.left, math.floor(at[1]) - self.top
        return row * self.width + column if 0 <= column < self.width and 0 <= row < self.height else 0

    def centre(self, index: int) -> Point:
        row, column = divmod(index, self.width)
        return self.left + column + 0.5, self.top + row + 0.5

    def distances(self, x: Floats, y: Floats) -> Floats:
        """In tiles, between cell centres; infinite where the flood did not get."""
        columns = np.minimum(np.maximum(np.floor(x) - self.left, 0.0), self.width - 1)
        rows = np.minimum(np.maximum(np.floor(y) - self.top, 0.0), self.height - 1)
        costs = self.costs[(rows * self.width + columns).astype(np.int64)]
        return np.where(costs == UNREACHED, np.inf, costs / STRAIGHT)

    def descend(self, index: int, steps: int) -> list[int]:
        """The next cells on a shortest path from a reached cell to the source."""
        costs, width = self.costs.data, self.width
        corners = ((-1, -width), (1, -width), (-1, width), (1, width))
        path: list[int] = []
        while (cost := costs[index]) > 0 and len(path) < steps:
            for across, down in corners:
                if (
                    costs[index + across + down] == cost - DIAGONAL
                    and costs[index + across] < cost
                    and costs[index + down] < cost
                ):
                    index += across + down
                    break
            else:
                index += next(step for step in (-1, 1, -width, width) if costs[index + step] == cost - STRAIGHT)
            path.append(index)
        return path


class _Fields:
    """The most recently used fields, up to a total size."""

    def __init__(self) -> None:
        self.by_cell: dict[int, DijkstraMap] = {}
        self.cells = 0


def dijkstra_map(grid: Grid, source: Point, reach: float, stopped_by: int) -> DijkstraMap:
    """A field of at least this reach from a source on the grid. Callers must not rely on what lies beyond it."""
    fields = grid.cached(stopped_by, "fields", _Fields)
    cell = grid.index(*source)
    field = fields.by_cell.pop(cell, None)
    if field is None or field.reach < reach:
        fields.cells -= field.costs.size if field else 0
        field = DijkstraMap(grid, source, math.ceil(reach / 4) * 4, stopped_by)
        fields.cells += field.costs.size
        while fields.cells > _CACHED_CELLS and fields.by_cell:
            fields.cells -= fields.by_cell.pop(next(iter(fields.by_cell))).costs.size
    fields.by_cell[cell] = field
    return field


def _flood(passable: NDArray[np.bool_], source: int, most: int) -> NDArray[np.int32]:
    width, size = passable.shape[1], passable.size
    free = int.from_bytes(np.packbits(passable.ravel(), bitorder="little").tobytes(), "little") | 1 << source
    from_west, from_east, from_north, from_south = free << 1, free >> 1, free << width, free >> width
    north_west, north_east = from_north & from_west, from_north & from_east
    south_west, south_east = from_south & from_west, from_south & from_east
    unseen = free
    arriving = deque([1 << source] + [0] * DIAGONAL)
    # Costs are kept as bit planes of a Gray code, in which one bit changes from each cost to the next.
    planes = [0] * most.bit_length()
    for cost in range(most + 1):
        if cost:
            planes[(cost & -cost).bit_length() - 1] ^= unseen
        wave = arriving.popleft() & unseen
        if wave:
            unseen ^= wave
            arriving[STRAIGHT - 1] |= wave << 1 | wave >> 1 | wave << width | wave >> width
            arriving[DIAGONAL - 1] = (
                (wave << width + 1) & north_west
                | (wave << width - 1) & north_east
                | (wave >> width - 1) & south_west
                | (wave >> width + 1) & south_east
            )
        elif not any(arriving):
            break
        arriving.append(0)
    for bit in range(len(planes) - 2, -1, -1):
        planes[bit] ^= planes[bit + 1]
    packed = b"".join(plane.to_bytes((size + 7) // 8, "little") for plane in (*planes, free ^ unseen))
    bits = np.unpackbits(np.frombuffer(packed, np.uint8).reshape(len(planes) + 1, -1), 1, size, "little")
    costs = (bits[:-1] << np.arange(len(planes), dtype=np.int32)[:, None]).sum(axis=0, dtype=np.int32)
    return np.where(bits[-1], costs, np.int32(UNREACHED))

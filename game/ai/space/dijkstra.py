"""Dijkstra maps: the cost of the shortest path from one source to every cell around it.

A* finds one path. A Dijkstra map costs more, but answers for everyone at once: anyone can read off how far the source
is, and get there by always stepping downhill. Read that way, it is a flow field. A crowd that hunts one player shares
one map, and so do all who might hear one noise.

`plain_dijkstra` is the algorithm as textbooks have it. `wavefront.py` is a faster way to the same costs near the
source, and `rings.py` another for long ways. Tests hold all three equal.
"""

import heapq
import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from .geometry import Floats, Point
from .grid import Grid
from .moves import DIAGONAL as DIAGONAL
from .moves import MOVES
from .moves import STRAIGHT as STRAIGHT
from .moves import UNREACHED as UNREACHED
from .rings import RingSearch
from .wavefront import flood

SHORTEST_FLOOD = 12  # Tiles of reach. Less would save little, and is often followed by a call for more.
_LONGEST_FLOOD = 64  # Tiles of reach, beyond which rings are quicker than the wavefront.
_FLOODED_CELLS = 2_000_000  # The most that are cached, at four bytes each.
_GROWN_CELLS = 16_000_000  # Likewise, for maps that span the whole grid.
_TILES = np.append(np.arange((_LONGEST_FLOOD + 2) * STRAIGHT) / STRAIGHT, np.inf)  # By cost, and then for UNREACHED.


def plain_dijkstra(grid: Grid, source: Point, stopped_by: int) -> dict[tuple[int, int], int]:
    """The cost, at STRAIGHT for each tile, to every (column, row) that can be reached. For reading and for tests."""
    costs: dict[tuple[int, int], int] = {}
    frontier = [(0, math.floor(source[0]), math.floor(source[1]))]
    while frontier:
        cost, column, row = heapq.heappop(frontier)
        if (column, row) in costs:
            continue  # A cheaper way got here first.
        costs[column, row] = cost
        for across, down, price in MOVES:
            if grid.has(column + across, row + down, stopped_by):
                continue
            is_diagonal = across and down
            if is_diagonal and (grid.has(column + across, row, stopped_by) or grid.has(column, row + down, stopped_by)):
                continue
            heapq.heappush(frontier, (cost + price, column + across, row + down))
    return costs


class DijkstraMap:
    """The cost from a source to every cell within `reach` tiles of path.

    `costs` is a flattened window of the grid, looked up by `index`, with UNREACHED beyond that reach.
    """

    def __init__(self, grid: Grid, source: Point, reach: int, stopped_by: int) -> None:
        column, row = math.floor(source[0]), math.floor(source[1])
        self.reach = reach
        # One closed cell all round keeps shifts from wrapping, and takes every look-up outside the window.
        self.left, self.top = max(column - reach, 0) - 1, max(row - reach, 0) - 1
        window = grid.flags[self.top + 1 : row + reach + 1, self.left + 1 : column + reach + 1]
        self.height, self.width = window.shape[0] + 2, window.shape[1] + 2
        passable = np.zeros((self.height, self.width), np.bool_)
        passable[1:-1, 1:-1] = (window & stopped_by) == 0
        self.costs = flood(passable, self.index(source), reach * STRAIGHT)

    def index(self, at: Point) -> int:
        """Where a position's cell is in `costs`."""
        column, row = math.floor(at[0]) - self.left, math.floor(at[1]) - self.top
        return row * self.width + column if 0 <= column < self.width and 0 <= row < self.height else 0

    def centre(self, index: int) -> Point:
        row, column = divmod(index, self.width)
        return self.left + column + 0.5, self.top + row + 0.5

    def distance(self, at: Point) -> float:
        """`distances` for one point."""
        cost = self.costs.item(self.index(at))
        return math.inf if cost == UNREACHED else float(cost / STRAIGHT)

    def distances(self, x: Floats, y: Floats) -> Floats:
        """In tiles, between cell centres; infinite where the flood did not get."""
        columns = np.minimum(np.maximum(np.floor(x) - self.left, 0.0), self.width - 1)
        rows = np.minimum(np.maximum(np.floor(y) - self.top, 0.0), self.height - 1)
        return _in_tiles(self.costs[(rows * self.width + columns).astype(np.int64)], self.reach)

    def descend(self, index: int, steps: int) -> list[int]:
        """Follow the flow field: the next cells, at most `steps`, on a shortest path from a reached cell."""
        costs = self.costs.data
        width = self.width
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
                for step in (-1, 1, -width, width):
                    if costs[index + step] == cost - STRAIGHT:
                        break
                index += step
            path.append(index)
        return path


class GrowingMap(DijkstraMap):
    """A DijkstraMap of the whole grid, whose reach can be extended without starting again."""

    def __init__(self, grid: Grid, source: Point, stopped_by: int) -> None:
        self.left = self.top = -1
        self.width, self.height = grid.stride, grid.height + 2
        self.rings = RingSearch(grid, grid.index(*source), stopped_by)
        self.costs = self.rings.costs
        self.reach = 0

    def extend(self, reach: int) -> None:
        visited = self.rings.visited
        self.rings.grow(lambda: len(visited) > reach)
        self.reach = max(self.reach, reach)


def dijkstra_map(grid: Grid, source: Point, reach: float, stopped_by: int) -> DijkstraMap:
    """A map of at least `reach` tiles from a source on the grid. Callers must not rely on what lies beyond that."""
    rounded = max(math.ceil(reach / 4) * 4, SHORTEST_FLOOD)  # So that a little more reach seldom needs a new map.
    if rounded > _LONGEST_FLOOD:
        grown = growing_map(grid, source, stopped_by)
        grown.extend(rounded)
        return grown
    maps = _flooded(grid, stopped_by)
    return maps.get(grid.index(*source), reach, lambda: DijkstraMap(grid, source, rounded, stopped_by))


def distances_on_each(maps: Sequence[DijkstraMap], x: Floats, y: Floats) -> Floats:
    """`DijkstraMap.distances` on each map, for its own row of the points."""
    left, top, width, height = np.array([(each.left, each.top, each.width, each.height) for each in maps]).T[:, :, None]
    columns = np.minimum(np.maximum(np.floor(x) - left, 0.0), width - 1)
    rows = np.minimum(np.maximum(np.floor(y) - top, 0.0), height - 1)
    cells = (rows * width + columns).astype(np.int64)
    costs = np.array([each.costs[own] for each, own in zip(maps, cells, strict=True)])
    return _in_tiles(costs, max(each.reach for each in maps))


def _in_tiles(costs: NDArray[np.int32], reach: int) -> Floats:
    if reach <= _LONGEST_FLOOD:
        return _TILES.take(costs, mode="clip")
    return np.where(costs == UNREACHED, np.inf, costs / STRAIGHT)


def flooded_map(grid: Grid, source: Point, stopped_by: int) -> DijkstraMap | None:
    """The map from a source's cell that is at hand, whatever its reach."""
    return _flooded(grid, stopped_by).find(grid.index(*source))


def _flooded(grid: Grid, stopped_by: int) -> "_Recent[DijkstraMap]":
    return grid.cached(stopped_by, "flooded", lambda: _Recent[DijkstraMap](_FLOODED_CELLS))


def growing_map(grid: Grid, source: Point, stopped_by: int) -> GrowingMap:
    """The one for this source's cell, with whatever reach it has so far."""
    maps = grid.cached(stopped_by, "grown", lambda: _Recent[GrowingMap](_GROWN_CELLS))
    return maps.get(grid.index(*source), 0, lambda: GrowingMap(grid, source, stopped_by))


_Map = TypeVar("_Map", bound=DijkstraMap)


class _Recent(Generic[_Map]):
    """An LRU cache of maps by their source's cell, up to a total number of cells."""

    def __init__(self, most_cells: int) -> None:
        self._by_source: dict[int, _Map] = {}
        self._room = most_cells

    def find(self, source: int) -> _Map | None:
        if found := self._by_source.pop(source, None):
            self._by_source[source] = found
        return found

    def get(self, source: int, reach: float, make: Callable[[], _Map]) -> _Map:
        found = self._by_source.pop(source, None)
        if found is None or found.reach < reach:
            self._room += found.costs.size if found else 0
            found = make()
            self._room -= found.costs.size
            while self._room < 0 and self._by_source:
                oldest = next(iter(self._by_source))
                self._room += self._by_source.pop(oldest).costs.size
        self._by_source[source] = found
        return found

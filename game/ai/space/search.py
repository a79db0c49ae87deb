"""Time-sliced path finding: a Dijkstra search that is carried on over several steps, within a budget of cells.

What an agent does must not depend on what is cached, or a copied world would play on differently. So the search
itself is only a cache, and the host keeps a `SearchProgress`: two numbers that say how far it has been paid for.
Every answer is cut off there, however much more is known, and a search that is missing is done again up to there.

>>> grid = Grid.from_text(["....", "###.", "...."])
>>> search = PathSearch(grid, goal=(0.5, 0.5))
>>> search.advance(budget=4, until=(0.5, 2.5)), search.covers((0.5, 2.5))
(4, False)
>>> search = PathSearch(grid.copy(), (0.5, 0.5), search.progress)  # In the next step, or in a restored world.
>>> search.advance(budget=100, until=(0.5, 2.5)), search.waypoint((0.5, 2.5), radius=0.3)
(4, (2.5, 2.5))
"""

import math
import zlib
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from .dijkstra import growing_map
from .geometry import Floats, Point
from .grid import BLOCKS_WALK, Grid
from .moves import STRAIGHT
from .paths import waypoint_down
from .standing import open_point


class SearchProgress(NamedTuple):
    """All the state of a PathSearch. A plain pair of integers will do in its place."""

    reach: int = 0  # Tiles of walking from the goal.
    stamp: int = 0  # A checksum of the goal's cell and the walls. When either changes, the search starts again.


class PathSearch:
    """A search outward from a goal, which serves all who are going there. Make one when needed, and keep `progress`."""

    def __init__(self, grid: Grid, goal: Point, progress: tuple[int, int] = (0, 0)) -> None:
        self._grid = grid
        self._goal = goal
        source = open_point(grid, goal, BLOCKS_WALK)
        self._can_stand = not grid.has(*source, BLOCKS_WALK)
        walls = grid.cached(BLOCKS_WALK, "checksum", lambda: zlib.crc32((grid.flat & BLOCKS_WALK).tobytes()))
        self._stamp = zlib.crc32(grid.index(*source).to_bytes(4, "little"), walls)
        reach, stamp = progress
        self._reach = reach if stamp == self._stamp and self._can_stand else 0
        self._map = growing_map(grid, source, BLOCKS_WALK)
        self._map.extend(self._reach)

    @property
    def progress(self) -> SearchProgress:
        return SearchProgress(self._reach, self._stamp)

    @property
    def finished(self) -> bool:
        """Whether it has been everywhere, so that there is no way from a place that it does not cover."""
        rings = self._map.rings
        return not self._can_stand or (rings.finished and self._reach >= rings.reach)

    def advance(self, budget: int, until: Point | None = None) -> int:
        """Carry on until `budget` cells have been visited or `until` is covered, and return how many were.

        It stops only after a whole ring, so it can overrun by one: a few cells in a maze, a few thousand at most.
        """
        if budget <= 0 or self.finished or (until is not None and self.covers(until)):
            return 0
        rings = self._map.rings
        visited = rings.visited
        before = visited[self._reach]
        costs = rings.costs.data
        cell = 0 if until is None else self._cell(until)  # Cell 0 is off the map, and never reached.
        rings.grow(lambda: visited[-1] - before >= budget or costs[cell] <= (len(visited) - 1) * STRAIGHT)

        # The cache may know more than has been paid for, so find the ring at which a fresh search would have stopped.
        out_of_budget = bisect_left(visited, before + budget)
        arrived = -(-costs[cell] // STRAIGHT)
        self._reach = min(out_of_budget, arrived, rings.reach)
        return visited[self._reach] - before

    def covers(self, at: Point) -> bool:
        """Whether the way from `at` is known yet."""
        return self._can_stand and self._map.costs.item(self._cell(at)) <= self._reach * STRAIGHT

    def distance(self, at: Point) -> float:
        """`distances` for one point."""
        return self._map.costs.item(self._cell(at)) / STRAIGHT if self.covers(at) else math.inf

    def distances(self, x: Floats, y: Floats) -> Floats:
        """Tiles of walking from each point's cell to the goal's; infinite where that is not known yet."""
        found = self._map.distances(x, y)
        return np.where((found <= self._reach) & self._can_stand, found, np.inf)

    def waypoint(self, start: Point, radius: float) -> Point | None:
        """As `waypoint_around` gives, for a body of `radius` tiles, or None while `start` is not covered."""
        return waypoint_down(self._grid, self._map, start, self._goal, radius) if self.covers(start) else None

    def _cell(self, at: Point) -> int:
        return self._grid.index(*open_point(self._grid, at, BLOCKS_WALK))

"""Long ways, found a few thousand cells in each step.

A search spreads from a goal, and serves everyone who is going to that goal or near it. From far off, the way to where
a target was a moment ago is as good as the way to where it is, so a target that moves seldom needs a new search.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .geometry import Point, distance
from .grid import Grid
from .paths import SHORT_WAY, waypoint_around
from .regions import region_at
from .search import PathSearch

_NEAR_ENOUGH = 12.0  # Tiles of walking between two goals within which one search always serves both.
_SHARE_OF_WAY = 0.25  # From further off, they may be this share of the whole way apart.
_MOST_KEPT = 24


class LongPath(NamedTuple):
    reach: int  # With `stamp`, a PathSearch's progress.
    stamp: int
    wanted_at: Point | None  # Someone is waiting here for the search to arrive.


@dataclass(slots=True)
class LongPaths:
    by_goal: dict[Point, LongPath] = field(default_factory=dict)  # The one that was started last comes last.
    spare_cells: int = 0  # What is left of this step's budget.

    def carry_on(self, grid: Grid, budget: int) -> None:
        """Begin a step: spend its budget of cells on the searches that someone is waiting for."""
        self.spare_cells = budget
        for goal, path in self.by_goal.items():
            if path.wanted_at and self.spare_cells > 0:
                self._advance(goal, PathSearch(grid, goal, path[:2]), path.wanted_at)

    def find(self, grid: Grid, start: Point, goal: Point, radius: float) -> Point | None:
        """`waypoint` for any way that is not straight. A short one is found at once, and with none it is `start`."""
        if near := waypoint_around(grid, start, goal, radius, SHORT_WAY):
            return near
        home = region_at(grid, start)
        if not home or home != region_at(grid, goal):
            return start
        return self.waypoint(grid, start, goal, radius)

    def waypoint(self, grid: Grid, start: Point, goal: Point, radius: float) -> Point | None:
        """The next place on the way to a goal that can be reached, or None until a search has come this far."""
        search = self.reaching(grid, start, goal)
        return search.waypoint(start, radius) if search else None

    def reaching(
        self, grid: Grid, start: Point, goal: Point, will_do: Callable[[Point], bool] | None = None
    ) -> PathSearch | None:
        """A search that has come as far as `start`, from the goal or from a place near it that `will_do`."""
        unfinished = None
        for source, path in self.by_goal.items():
            if distance(source, goal) > _tolerance(path.reach) + 2 or (will_do and not will_do(source)):
                continue
            search = PathSearch(grid, source, path[:2])
            way, apart = search.distance(start), search.distance(goal)
            if apart <= _tolerance(min(way, path.reach)):
                if search.covers(start):
                    return search
                unfinished = source, search

        # With nothing to spare, an older search is still under way. It is finished first, so that every one ends.
        if self.spare_cells <= 0:
            return None
        source, search = unfinished or (goal, PathSearch(grid, goal))
        self._advance(source, search, start)
        if len(self.by_goal) > _MOST_KEPT:
            del self.by_goal[next(iter(self.by_goal))]
        return search if search.covers(start) else None

    def _advance(self, goal: Point, search: PathSearch, start: Point) -> None:
        self.spare_cells -= search.advance(self.spare_cells, until=start)
        is_over = search.covers(start) or search.finished
        self.by_goal[goal] = LongPath(*search.progress, None if is_over else start)


def _tolerance(way: float) -> float:
    return max(_NEAR_ENOUGH, way * _SHARE_OF_WAY)

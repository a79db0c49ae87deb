"""Breaking through: a crate may lengthen an enemy's way, but never shuts it out.

Ways are found on a copy of the grid that has no crates. A long one is searched for over several steps, like any other.
"""

import math
from typing import NamedTuple

import numpy as np

from game.ai.space import BLOCKS_WALK, LOW, WALL, Grid, PathSearch, Point, path_cells, region_at, regions
from game.ai.space.paths import SHORT_WAY, walk_distance
from game.records.terrain import CRATE
from game.sim.world import Floor


class Breach(NamedTuple):
    crate: Point
    stand: Point  # Beside it, on the near side.


def may_shut_out(grid: Grid) -> bool:
    """Whether there is a crate on the map. Without one, nobody need look for a breach."""
    return grid.cached(WALL | LOW, "has crates", lambda: bool((grid.flags & (WALL | LOW) == CRATE).any()))


def is_shut_out(grid: Grid, start: Point, goal: Point) -> bool:
    """Whether there is a way to the goal through crates, and no other."""
    there = region_at(grid, goal)
    if not there or there == region_at(grid, start):
        return False
    cleared = _without_crates(grid)
    return region_at(cleared, start) == region_at(cleared, goal)


def find_breach(floor: Floor, start: Point, goal: Point, chosen: Breach | None) -> Breach | None:
    """The next crate for one who `is_shut_out` to break. None until a long search has come this far.

    From far off, it keeps to the one that it has `chosen` for as long as that stands.
    """
    grid, cleared = floor.grid, _without_crates(floor.grid)
    if walk_distance(cleared, goal, start, SHORT_WAY) < math.inf:
        return _on_the_shortest_way(grid, start, goal)
    home, there = region_at(grid, start), region_at(grid, goal)
    if (
        chosen
        and grid.cells[grid.index(*chosen.crate)] & (WALL | LOW) == CRATE
        and region_at(grid, chosen.stand) == home
    ):
        return chosen
    searches = floor.breach_searches
    if not searches.by_goal:
        searches.carry_on(cleared, floor.agents.budgets.path_cells)
    search = searches.reaching(cleared, start, goal, lambda source: region_at(grid, source) == there)
    return _nearest_the_goal(grid, search, home) if search else None


def search_for_breaches(floor: Floor) -> None:
    """This step's share of the long searches."""
    if floor.breach_searches.by_goal:
        floor.breach_searches.carry_on(_without_crates(floor.grid), floor.agents.budgets.path_cells)


def _on_the_shortest_way(grid: Grid, start: Point, goal: Point) -> Breach | None:
    home, path = region_at(grid, start), path_cells(_without_crates(grid), start, goal)
    if not path:
        return None
    # The path may cross crates that can be walked round. The one that matters is where it leaves home for good.
    path.insert(0, (start[0] // 1 + 0.5, start[1] // 1 + 0.5))
    last = max((index for index, cell in enumerate(path) if region_at(grid, cell) == home), default=0)
    stand, onward = path[last], path[last + 1]
    # A diagonal step also needs the two cells beside it.
    cells = (onward[0], stand[1]), (stand[0], onward[1]), onward
    return next((Breach(cell, stand) for cell in cells if grid.has(*cell, BLOCKS_WALK)), None)


def _nearest_the_goal(grid: Grid, search: PathSearch, home: int) -> Breach | None:
    """Of the crates at the edge of the home region. That saves following a way of thousands of cells."""
    crates = grid.cached(WALL | LOW, "crates", lambda: (grid.flat & (WALL | LOW) == CRATE).nonzero()[0])
    sides = crates[:, None] + np.array([-1, 1, -grid.stride, grid.stride])
    which, side = (regions(grid)[sides] == home).nonzero()
    if not home or not len(which):
        return None
    y, x = (part - 0.5 for part in np.divmod([crates[which], sides[which, side]], grid.stride))
    best = search.distances(x[0], y[0]).argmin()
    return Breach((x.item(0, best), y.item(0, best)), (x.item(1, best), y.item(1, best)))


def _without_crates(grid: Grid) -> Grid:
    """Breaking a crate leaves it as it was, so the searches on it are kept."""

    def work_out() -> Grid:
        flags = np.where(grid.flags & (WALL | LOW) == CRATE, 0, grid.flags) & BLOCKS_WALK
        latest: dict[bytes, Grid] = grid.cached(0, "the latest without crates", dict)
        if (key := flags.tobytes()) not in latest:
            latest.clear()
            latest[key] = Grid(flags)
        return latest[key]

    return grid.cached(WALL | LOW, "without crates", work_out)

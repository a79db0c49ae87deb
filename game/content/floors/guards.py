"""Enemies in small groups, none in sight of the start, and never so that every way to the exit is watched."""

from collections.abc import Iterator
from itertools import cycle, islice, pairwise

import numpy as np
from msgspec.structs import replace

from game.ai.space import BLOCKS_WALK, Grid, can_walk, direction, distance, lines_clear, regions, unit_vector
from game.content.floors.draft import DOORWAY_CLEARANCE, Draft, centre_of
from game.content.floors.plan import Site
from game.content.floors.rooms import is_boss
from game.records.autotile import Cells, neighbour_masks
from game.records.level import FLOOR, Thing
from game.records.terrain import TERRAIN_FLAGS, level_grid
from game.records.units import Point, cell_of

START_CLEARANCE = 9.0
# Where a guard would soon notice even a sneaking player: this far within a 120° cone, and at arm's length all round.
WATCH_RANGE, WATCH_COSINE, ARMS_LENGTH = 7.0, 0.5, 1.5
POSTS_TRIED = 8
SHORTEST_PATROL = 5.0
_BODY_RADIUS = 0.45
_COMPASS = [unit_vector(45 * eighth) for eighth in range(8)]


def place_guards(draft: Draft, count: int) -> None:
    """Place up to `count`; fewer only when the rooms leave no fair place for more."""
    sites = draft.dice.shuffled([site for site in draft.plan.sites if site is not draft.start])
    sites.sort(key=lambda site: site is not draft.goal)
    posting = _Posting(draft)
    for site in islice(cycle(sites), count * 2):
        group: list[Thing] = []
        for _ in range(min(count, 2 + draft.dice.below(2))):
            if guard := next(filter(posting.accept, _candidates(draft, posting, site, group)), None):
                draft.put(guard)
                group.append(guard)
        count -= len(group)


def _seen_from(grid: Grid, at: Point, floor: Cells) -> Cells:
    """The floor with a line of sight to a point, and the cells beside it."""
    ys, xs = np.nonzero(floor)
    seen = np.zeros(floor.shape, np.bool_)
    seen[ys, xs] = lines_clear(grid, at[0], at[1], xs + 0.5, ys + 0.5)
    widened: Cells = seen | (neighbour_masks(seen, False) != 0)
    return widened


class _Posting:
    """Judges posts, and remembers what the guards accepted so far can see."""

    def __init__(self, draft: Draft) -> None:
        level = draft.level()
        self.grid = level_grid(level)
        self._draft = draft
        self._start, self._exit = level.all("player")[0].at, level.all("exit")[0].at
        # Doors open and crates break, so neither counts as hiding the start.
        self._exposed = _seen_from(Grid.from_text(level.rows, TERRAIN_FLAGS), self._start, draft.marks == FLOOR)
        self._barred: Cells = self.grid.flags & BLOCKS_WALK != 0

    def hides_patrols(self, site: Site) -> bool:
        """Whether all of a room is out of the start's sight, so that any way round it is too."""
        return not self._exposed[site.area].any()

    def accept(self, guard: Thing) -> bool:
        x, y = cell_of(guard.at)
        if self._exposed[y, x] or (x, y) in self._draft.taken or distance(guard.at, self._start) < START_CLEARANCE:
            return False
        if guard.route:  # A patrol leaves gaps in time.
            return True
        if self._draft.from_doorways((x, y)) < DOORWAY_CLEARANCE:
            return False
        barred = self._barred | self._watched_by(guard)
        unwatched = Grid(barred * np.uint8(BLOCKS_WALK))
        labels = regions(unwatched)
        if not 0 != labels[unwatched.index(*self._start)] == labels[unwatched.index(*self._exit)]:
            return False
        self._barred = barred
        return True

    def _watched_by(self, guard: Thing) -> Cells:
        rows, columns = np.nonzero(~self._barred)
        x, y = columns + 0.5 - guard.at[0], rows + 0.5 - guard.at[1]
        gap = np.sqrt(x * x + y * y)
        in_cone = (gap <= WATCH_RANGE) & (x * guard.facing[0] + y * guard.facing[1] >= gap * WATCH_COSINE)
        near = in_cone | (gap <= ARMS_LENGTH)
        rows, columns = rows[near], columns[near]
        watched = np.zeros(self._barred.shape, np.bool_)
        watched[rows, columns] = lines_clear(self.grid, *guard.at, columns + 0.5, rows + 0.5)
        return watched


def _candidates(draft: Draft, posting: _Posting, site: Site, group: list[Thing]) -> Iterator[Thing]:
    """The designer's posts, then made-up ones near the rest of the group."""
    may_patrol = posting.hides_patrols(site)
    for post in draft.offered(site, "enemy"):
        stays_in = all(site.holds(cell_of(stop)) and draft.is_walkable(stop) for stop in post.route)
        if not is_boss(post) and (not post.route or (may_patrol and stays_in)):
            yield replace(post, at=centre_of(cell_of(post.at)), name="", kind="")
    places = [at for _ in range(POSTS_TRIED * 2) for at in islice(draft.free_places(site), 1)]
    if group:
        places = [at for at in places if all(distance(at, other.at) > ARMS_LENGTH for other in group)]
        places.sort(key=lambda at: distance(at, group[0].at))
    elif may_patrol and draft.dice.below(2):
        for at, end in pairwise(places):
            if distance(at, end) >= SHORTEST_PATROL and can_walk(posting.grid, at, end, _BODY_RADIUS):
                yield Thing("enemy", at, facing=direction(at, end), route=(at, end))
    for x, y in places[:POSTS_TRIED]:
        views = [(dx, dy) for dx, dy in _COMPASS if can_walk(posting.grid, (x, y), (x + 2 * dx, y + 2 * dy), 0.1)]
        yield Thing("enemy", (x, y), facing=draft.dice.pick(views or _COMPASS))

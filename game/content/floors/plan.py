"""Where a floor's rooms lie and which passages join them."""

import heapq
from dataclasses import dataclass, field

from game.content.floors.rooms import SIDES, Cell, Room

GOOD_LOOP = 46  # Steps. A shorter one is no second way through a floor.
_FAR = 1 << 20


@dataclass(frozen=True, slots=True)
class Site:
    """A room with its top-left corner, outer wall included."""

    room: Room
    x: int
    y: int

    @property
    def right(self) -> int:
        return self.x + self.room.width

    @property
    def bottom(self) -> int:
        return self.y + self.room.height

    @property
    def centre(self) -> Cell:
        return (self.x + self.right) // 2, (self.y + self.bottom) // 2

    @property
    def area(self) -> tuple[slice, slice]:
        """The site as an index into an array of the whole floor."""
        return slice(self.y, self.bottom), slice(self.x, self.right)

    def holds(self, cell: Cell) -> bool:
        return self.x <= cell[0] < self.right and self.y <= cell[1] < self.bottom

    def overlaps(self, other: "Site") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom

    def doorways(self, side: Cell) -> list[list[Cell]]:
        """For each place where that side can be opened, the wall cells to cut, outermost first."""
        return [[(self.x + x, self.y + y) for x, y in cut] for cut in self.room.doorways[side]]

    def all_doorways(self) -> list[tuple[Cell, list[Cell]]]:
        """Every cut, with the cell of rock just outside it."""
        return [((cut[0][0] + dx, cut[0][1] + dy), cut) for dx, dy in SIDES for cut in self.doorways((dx, dy))]


@dataclass(frozen=True, slots=True)
class Passage:
    ends: tuple[int, int]  # Two sites.
    cells: tuple[Cell, ...]
    thresholds: tuple[Cell, Cell]  # Where it crosses each site's outer wall, so where a door fits.
    second_lane: tuple[Cell, ...] = ()  # What to cut as well to make it an open archway.
    winding: bool = False

    def other_end(self, site: int) -> int:
        return self.ends[1 - self.ends.index(site)]


@dataclass(slots=True)
class Plan:
    sites: list[Site]
    passages: list[Passage] = field(default_factory=list)
    reserved: set[Cell] = field(default_factory=set)  # Passages and the walls that line them.

    @property
    def loops(self) -> int:
        return len(self.passages) - len(self.sites) + 1

    def dig(self, passage: Passage) -> None:
        self.passages.append(passage)
        cells = passage.cells + passage.second_lane
        self.reserved.update((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))

    def neighbours(self, site: int) -> set[int]:
        return {passage.other_end(site) for passage in self.passages if site in passage.ends}

    def distances(self) -> list[list[int]]:
        """Roughly how far it is to walk between each two sites."""
        every = range(len(self.sites))
        table = [[0 if a == b else _FAR for b in every] for a in every]
        for passage in self.passages:
            a, b = passage.ends
            first, second = passage.thresholds
            stops = (self.sites[a].centre, first, second, self.sites[b].centre)
            table[a][b] = table[b][a] = min(table[a][b], sum(map(steps_between, stops, stops[1:])))
        for via in every:
            for a in every:
                for b in every:
                    table[a][b] = min(table[a][b], table[a][via] + table[via][b])
        return table

    def longest_loop(self) -> int:
        """Roughly how many steps it takes to go through a passage and come back to it by the best other way."""
        return max(self._loop_through(passage) for passage in self.passages)

    def _loop_through(self, closed: Passage) -> int:
        frontier, seen = [(len(closed.cells), closed.ends[0], closed.thresholds[0])], set()
        while frontier:
            steps, site, cell = heapq.heappop(frontier)
            if site == closed.ends[1]:
                return steps + steps_between(cell, closed.thresholds[1])
            if cell not in seen:
                seen.add(cell)
                for passage in self.passages:
                    if passage is not closed and site in passage.ends:
                        near = passage.ends.index(site)
                        further = steps + steps_between(cell, passage.thresholds[near]) + len(passage.cells)
                        heapq.heappush(frontier, (further, passage.ends[1 - near], passage.thresholds[1 - near]))
        return 0

    def from_origin(self) -> "Plan":
        """The same plan, moved so that it starts at (0, 0) with rock all round."""
        left = min(min(site.x for site in self.sites), min(x for x, _ in self.reserved))
        top = min(min(site.y for site in self.sites), min(y for _, y in self.reserved))

        def moved(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
            return tuple((x - left, y - top) for x, y in cells)

        plan = Plan([Site(site.room, site.x - left, site.y - top) for site in self.sites])
        for old in self.passages:
            first, second = moved(old.thresholds)
            plan.dig(Passage(old.ends, moved(old.cells), (first, second), moved(old.second_lane), old.winding))
        return plan

    def shape(self) -> tuple[int, int]:
        height = max(max(site.bottom for site in self.sites), max(y for _, y in self.reserved) + 1)
        return height, max(max(site.right for site in self.sites), max(x for x, _ in self.reserved) + 1)


def steps_between(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])

"""A floor while things are being put on it."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from game.ai.rng import Rng
from game.content.floors.plan import Plan, Site
from game.content.floors.purposes import Purposes
from game.content.floors.rooms import Cell, moved
from game.records.autotile import rows_of
from game.records.level import FLOOR, WALL, Level, Thing, ThingType
from game.records.units import Point, cell_of

DOORWAY_CLEARANCE = 3


def centre_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


class Draft:
    def __init__(self, plan: Plan, purposes: Purposes, dice: Rng) -> None:
        self.plan = plan
        self.purposes = purposes
        self.dice = dice
        self.start = plan.sites[purposes.start]
        self.goal = plan.sites[purposes.goal]
        self.marks = np.full(plan.shape(), WALL)
        self.hazards = np.full(plan.shape(), FLOOR)
        self.things: list[Thing] = []
        self.taken: set[Cell] = set()
        ys, xs = np.indices(self.marks.shape, sparse=True)
        thresholds = (cell for passage in plan.passages for cell in passage.thresholds)
        self._from_doorways = reduce(np.minimum, (abs(xs - x) + abs(ys - y) for x, y in thresholds))
        self._floors = {site: [(site.x + x, site.y + y) for x, y in site.room.floor] for site in plan.sites}
        self._walkable = {cell for cells in self._floors.values() for cell in cells}
        for site in plan.sites:
            self.marks[site.area] = site.room.marks
            self.hazards[site.area] = site.room.hazards

    def level(self) -> Level:
        hazards = rows_of(self.hazards) if (self.hazards != FLOOR).any() else ()
        return Level("", rows_of(self.marks), tuple(self.things), hazards=hazards)

    def cut(self, cells: tuple[Cell, ...]) -> None:
        for x, y in cells:
            self.marks[y, x] = FLOOR

    def put(self, thing: Thing) -> None:
        self.things.append(thing)
        if thing.type != "point":
            self.taken.add(cell_of(thing.at))

    def is_walkable(self, at: Point) -> bool:
        return cell_of(at) in self._walkable

    def drawn(self, site: Site, *types: ThingType) -> list[Thing]:
        """What the room's designer placed, moved to the site."""
        return [moved(thing, site.x, site.y) for thing in site.room.things if thing.type in types]

    def offered(self, site: Site, wanted: ThingType) -> list[Thing]:
        """The designer's things of one type whose cells are free and can be walked to, in a random order."""
        things = self.drawn(site, wanted)
        return self.dice.shuffled([t for t in things if self.is_walkable(t.at) and cell_of(t.at) not in self.taken])

    def from_doorways(self, cell: Cell) -> int:
        return int(self._from_doorways[cell[1], cell[0]])

    def free_places(self, site: Site) -> Iterator[Point]:
        """Every free cell of a room from a random one on, those beside a doorway last."""
        cells, last = self._floors[site], []
        first = self.dice.below(len(cells))
        for cell in cells[first:] + cells[:first]:
            if cell in self.taken:
                continue
            if self.from_doorways(cell) >= DOORWAY_CLEARANCE:
                yield centre_of(cell)
            else:
                last.append(centre_of(cell))
        yield from last

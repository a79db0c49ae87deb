"""Walls that are thinner than a cell.

A wall object takes the cells whose centres it covers, so a fence that runs between two rows of centres takes none.
Think of the map as a graph with a link from each cell's centre to its four neighbours'. A shape cuts the links that its
outline crosses. If one end of every cut link is filled, no walk on the grid passes through the shape.

Filling all of them would fatten every pebble and corner. So only a barrier, a long thin shape, is filled in outright.
Other cuts are filled where they divide the map.
"""

import math
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.records.units import Point

Cell = tuple[int, int]  # Column and row.
Ranks = NDArray[np.uint8]  # [row, column]. 0 is floor, and where two meet the higher wins.

# A hair past the centre, since a shape includes its left and top edges but not its right and bottom ones.
_CENTRE = 0.5 + 1e-6
_SHORTEST_BARRIER = 0.75  # Cells.
_SHORTEST_CHAIN = 1.5  # Cells.
_TOUCHING = 0.25  # Cells. Pieces touch if they reach into the same square of this size.
_SLENDER = 32  # Perimeter squared over area: a rectangle about six times as long as it is wide.


class Cut(NamedTuple):
    """A link that a shape crosses."""

    near: Cell  # The end that the shape lies in.
    far: Cell


def cuts(outline: tuple[Point, ...], first: Cell, last: Cell) -> list[Cut]:
    """The links among the cells from `first` to `last` that a line crosses. A closed one repeats its first point."""
    crossings: dict[tuple[int, int, int], list[float]] = {}
    for start, end in pairwise(outline):
        for along, across in ((0, 1), (1, 0)):
            low, high = sorted((start[across], end[across]))
            for line in range(
                max(math.ceil(low - _CENTRE), first[across]), min(math.ceil(high - _CENTRE), last[across] + 1)
            ):
                share = (line + _CENTRE - start[across]) / (end[across] - start[across])
                place = start[along] + share * (end[along] - start[along])
                if first[along] <= (before := math.floor(place - _CENTRE)) < last[along]:
                    crossings.setdefault((along, line, before), []).append(place)
    found = []
    for (along, line, before), places in crossings.items():
        one, other = ((place, line) if along == 0 else (line, place) for place in (before, before + 1))
        found.append(Cut(one, other) if min(places) + max(places) < 2 * (before + 1) else Cut(other, one))
    return found


def span(outline: tuple[Point, ...]) -> float:
    """The longer side of its bounding box."""
    return max(max(point[axis] for point in outline) - min(point[axis] for point in outline) for axis in (0, 1))


def is_barrier(outline: tuple[Point, ...], covers_a_centre: bool) -> bool:
    if not covers_a_centre:
        return span(outline) >= _SHORTEST_BARRIER
    edges = list(pairwise(outline))
    area = abs(math.fsum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges)) / 2
    perimeter = math.fsum(math.sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1)) for (x1, y1), (x2, y2) in edges)
    return 2 * area < perimeter and perimeter * perimeter >= _SLENDER * area


def chained(pieces: Sequence[tuple[Point, ...]]) -> set[int]:
    """Which of some small outlines touch others in a row long enough to be a barrier, as a fence's pales do."""
    squares = [_squares(outline) for outline in pieces]
    holders: dict[Cell, list[int]] = {}
    for index, touched in enumerate(squares):
        for square in touched:
            holders.setdefault(square, []).append(index)
    found: set[int] = set()
    met: set[int] = set()
    for first in (index for index in range(len(pieces)) if index not in met):
        chain = [first]
        met.add(first)
        for index in chain:  # It grows as its neighbours are met.
            others = {other for square in squares[index] for other in holders.pop(square, ())} - met
            chain += others
            met |= others
        if span(tuple(point for index in chain for point in pieces[index])) >= _SHORTEST_CHAIN:
            found.update(chain)
    return found


def _squares(outline: tuple[Point, ...]) -> list[Cell]:
    """The squares of a finer grid that its bounding box touches."""
    columns, rows = (
        range(math.floor(min(places) / _TOUCHING), math.floor(max(places) / _TOUCHING) + 1)
        for places in zip(*outline, strict=True)
    )
    return [(column, row) for column in columns for row in rows]


def fill_cuts(ranks: Ranks, barriers: Mapping[Cut, int], others: Mapping[Cut, int], occupied: Container[Cell]) -> None:
    """Each cut comes with its shape's rank. `occupied` cells hold the start, an enemy or a prop, and are spared."""
    open_cuts = {cut: rank for cut, rank in {**others, **barriers}.items() if _rank_at(ranks, cut) < rank}
    lining = {cut for cut in open_cuts if _lines_a_wall(ranks, cut) and cut.near not in occupied}
    outright = {cut for cut in barriers if cut not in lining}
    doubtful = [cut for cut in open_cuts if cut not in outright and not _rank_at(ranks, cut)]
    dividing = _dividing(doubtful, _regions(ranks, doubtful, open_cuts), {cut.near for cut in lining})
    # A passage between a fence and a wall stays open, and so does the cell at each end of it.
    passage = {
        (cut.near[0] + step * (cut.far[1] - cut.near[1]), cut.near[1] + step * (cut.far[0] - cut.near[0]))
        for cut in lining & dividing
        for step in (-1, 0, 1)
    }
    for cut, rank in open_cuts.items():
        if (cut in outright or cut in dividing) and _rank_at(ranks, cut) < rank:
            spared = cut.near in occupied or (cut.near in passage and cut.far not in occupied)
            column, row = cut.far if spared else cut.near
            ranks[row, column] = rank


def _rank_at(ranks: Ranks, cut: Cut) -> int:
    return max(int(ranks[row, column]) for column, row in cut)


def _lines_a_wall(ranks: Ranks, cut: Cut) -> bool:
    """As shelves do. Filling its cell would only thicken the wall, or close the passage between them."""
    column, row = 2 * cut.near[0] - cut.far[0], 2 * cut.near[1] - cut.far[1]
    return 0 <= column < ranks.shape[1] and 0 <= row < ranks.shape[0] and bool(ranks[row, column])


def _dividing(doubtful: list[Cut], regions: Mapping[Cell, Cell], along_walls: Container[Cell]) -> set[Cut]:
    """The cuts between two regions. A sliver along a wall is no region of its own: it joins the first beside it."""
    roomy = {region for cell, region in regions.items() if cell not in along_walls}
    joined = {region: region for region in roomy}
    for cut in sorted(doubtful, key=lambda cut: regions[cut.far] not in roomy):
        joined.setdefault(regions[cut.near], joined.setdefault(regions[cut.far], regions[cut.far]))
    return {cut for cut in doubtful if joined[regions[cut.near]] != joined[regions[cut.far]]}


def _regions(ranks: Ranks, seeds: list[Cut], cut: Collection[Cut]) -> dict[Cell, Cell]:
    """A flood fill of the floor from both ends of each seed. Cells that can reach each other get the same label."""
    floor = (ranks == 0).tolist() if seeds else []
    closed = {*cut, *((far, near) for near, far in cut)}
    regions: dict[Cell, Cell] = {}

    def neighbours(column: int, row: int) -> Iterator[Cell]:
        for x, y in ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)):
            if 0 <= y < len(floor) and 0 <= x < len(floor[0]) and floor[y][x]:
                yield x, y

    for seed in (cell for link in seeds for cell in link if cell not in regions):
        regions[seed] = seed
        frontier = [seed]
        while frontier:
            cell = frontier.pop()
            for other in neighbours(*cell):
                if other not in regions and (cell, other) not in closed:
                    regions[other] = seed
                    frontier.append(other)
    return regions

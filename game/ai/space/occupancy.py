"""Occupancy maps, after Isla and Blumberg: where someone who is out of sight could be by now.

The map starts as one cell, where they were last seen. Two steps then alternate. `spread` lets each cell pass its
value on to its neighbours, as far as a walker gets in that time. `cleared` empties the cells that a searcher can see.
What is left hides behind corners and leaks through doors, and that is where to look next.

A value is a likelihood from 0 to CERTAIN, which falls with each tile from the start. Unlike a probability it is not
shared out among the neighbours, so the edge moves at exactly a walker's pace, and whole numbers are enough. A cell
that has been looked at fills again with much less, so searchers try new places before old ones.

>>> grid = Grid.from_text(["...#."])
>>> trail = OccupancyMap.at(grid, (0.5, 0.5)).spread(grid, 9)
>>> trail.array().tolist()
[[255, 251, 247, 0, 0]]
"""

import math

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from .geometry import Floats, Point
from .grid import BLOCKS_WALK, Grid

CERTAIN = 255
REACH = 28  # Tiles that a map covers on each side of its start.
_FADE = 4  # What a value loses with each step.
_LOOKED_AT = 1  # Marks a cell that is empty because it was cleared. 0 is one that has not been reached.
_FAINTEST = 2


class OccupancyMap(Struct, frozen=True, array_like=True):
    """A window of the grid, with a byte for each cell, row by row. It never changes: each step gives a new one."""

    left: int
    top: int
    width: int
    cells: bytes
    steps: int = 0  # How often it has spread.

    @classmethod
    def at(cls, grid: Grid, start: Point) -> "OccupancyMap":
        """Someone was last seen at `start`."""
        column = min(max(math.floor(start[0]), 0), grid.width - 1)
        row = min(max(math.floor(start[1]), 0), grid.height - 1)
        left = max(column - REACH, 0)
        top = max(row - REACH, 0)
        cells = np.zeros_like(grid.flags[top : row + REACH + 1, left : column + REACH + 1])
        cells[row - top, column - left] = CERTAIN
        return cls(left, top, cells.shape[1], cells.tobytes())

    def fits(self, width: int, height: int) -> bool:
        """Whether it is whole, and lies on a grid of this size. For one that was read from a file."""
        rows, odd = divmod(len(self.cells), max(self.width, 1))
        inside = 0 <= self.left <= width - self.width and 0 <= self.top <= height - rows
        return inside and not odd and rows > 0 and self.width > 0 and max(rows, self.width) <= 2 * REACH + 1

    def array(self) -> NDArray[np.uint8]:
        """Read-only, with shape (rows, columns)."""
        return np.frombuffer(self.cells, np.uint8).reshape(-1, self.width)

    def places(self) -> tuple[Floats, Floats]:
        """The centres of the cells that are not empty."""
        rows, columns = np.nonzero(self.array() > _LOOKED_AT)
        return columns + np.float64(self.left + 0.5), rows + np.float64(self.top + 0.5)

    def spread(self, grid: Grid, steps: int = 1) -> "OccupancyMap":
        """After time to walk so many tiles."""
        cells = self.array().astype(np.int16)
        floor = grid.flags[self.top : self.top + len(cells), self.left : self.left + self.width] & BLOCKS_WALK == 0
        for step in range(self.steps, self.steps + steps):
            across = _grown(cells.T).T * floor
            # Every other step also goes diagonally, which makes the edge nearly round.
            down = _grown(across if step % 2 else cells) * floor
            cells = np.maximum(across, down)
        return OccupancyMap(self.left, self.top, self.width, cells.astype(np.uint8).tobytes(), self.steps + steps)

    def cleared(self, x: Floats, y: Floats) -> "OccupancyMap":
        """Nobody is at these of its `places`."""
        cells = self.array().copy()
        cells[(y - self.top).astype(np.int64), (x - self.left).astype(np.int64)] = _LOOKED_AT
        return OccupancyMap(self.left, self.top, self.width, cells.tobytes(), self.steps)

    def likelihood(self, x: Floats, y: Floats) -> Floats:
        """From 0 to 1, at each position."""
        cells = np.pad(self.array(), 1)
        rows = np.clip(np.floor(y) - self.top + 1, 0, len(cells) - 1).astype(np.int64)
        columns = np.clip(np.floor(x) - self.left + 1, 0, self.width + 1).astype(np.int64)
        values = cells[rows, columns]
        shares: Floats = values * (values > _LOOKED_AT) / CERTAIN
        return shares


def _grown(cells: NDArray[np.int16]) -> NDArray[np.int16]:
    """Each empty cell is filled from the one above or below it."""
    beside = np.zeros_like(cells)
    beside[1:] = cells[:-1]
    beside[:-1] = np.maximum(beside[:-1], cells[1:])
    passed_on = np.maximum(np.where(cells == _LOOKED_AT, beside // 2, beside - _FADE), _FAINTEST)
    return np.where((cells <= _LOOKED_AT) & (beside > _LOOKED_AT), passed_on, cells)

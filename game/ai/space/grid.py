"""A map as flags on cells. It can change, and forgets what was worked out from the flags that changed."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import floor
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .geometry import TINY, Bools, Floats, Ints

BLOCKS_WALK = 1
BLOCKS_SIGHT = 2  # And shots, and light.
MUFFLES = 4
LOW = 8  # Cover to crouch behind.
DOOR = 16
WALL = BLOCKS_WALK | BLOCKS_SIGHT | MUFFLES

T = TypeVar("T")


class Solid(NamedTuple):
    """A rectangle that a grid was built from, in tiles."""

    left: float
    top: float
    right: float
    bottom: float
    flags: int


class Grid:
    """`flags` has shape (rows, columns). Everything off the map counts as wall.

    >>> grid = Grid.from_text(["..#", "..."])
    >>> grid.has(2.5, 0.5, BLOCKS_WALK), grid.has(2.5, 1.5, BLOCKS_WALK), grid.has(-4, 0, BLOCKS_WALK)
    (True, False, True)
    """

    # For a grid that was built from rectangles, those that overlap each cell, by `index`. Replaced, never changed.
    solids: Mapping[int, tuple[Solid, ...]] = {}

    def __init__(self, flags: ArrayLike) -> None:
        cells = np.asarray(flags, np.uint8)
        self.height: int = cells.shape[0]
        self.width: int = cells.shape[1]
        self.stride: int = self.width + 2
        self.version = 0
        self._caches: dict[int, dict[Hashable, Any]] = {}
        self._adopt(np.pad(cells, 1, constant_values=WALL).tobytes())

    @classmethod
    def from_text(cls, rows: Sequence[str], marks: Mapping[str, int] | None = None) -> "Grid":
        """By default `#` is wall, `~` a pit and `=` low cover. Any other mark is floor."""
        table = np.zeros(256, np.uint8)
        for mark, flags in (marks or {"#": WALL, "~": BLOCKS_WALK, "=": BLOCKS_WALK | LOW}).items():
            table[ord(mark)] = flags
        codes = np.frombuffer("".join(rows).encode("latin-1"), np.uint8)
        return cls(table[codes].reshape(len(rows), -1))

    @classmethod
    def from_rects(
        cls,
        size: Sequence[float],
        rects: Iterable[Iterable[float]],
        cell: float = 1.0,
        flags: int | Sequence[int] = WALL,
    ) -> "Grid":
        """From a map's (width, height) and its walls as (left, top, width, height), in units of which `cell` is a tile.

        `flags` is for all of them, or has an entry for each. A cell is blocked if any of it is, so a passage is sure
        to stay open only if it is two cells wide. Whoever stands in the free part of a cell is still seen and reached.

        >>> Grid.from_rects((96, 32), [(40, 0, 8, 32)], cell=32).flags.tolist() == [[0, WALL, 0]]
        True
        """
        width, height = size
        if not all(0 < value < math.inf for value in (width, height, cell)):
            raise ValueError(f"a grid needs a size and a cell above 0, not {width} by {height} with cells of {cell}")
        rects = list(rects)
        each = [flags] * len(rects) if isinstance(flags, int) else flags
        cells = np.zeros((math.ceil(height / cell - TINY), math.ceil(width / cell - TINY)), np.uint8)
        solids: dict[int, tuple[Solid, ...]] = {}
        for rect, kind in zip(rects, each, strict=True):
            x, y, across, down = rect
            if not (math.isfinite(x + y + across + down) and across >= 0 and down >= 0):
                raise ValueError(f"a wall is (left, top, width, height), with no size below 0, not {rect}")
            solid = Solid(x / cell, y / cell, (x + across) / cell, (y + down) / cell, kind)
            for row in _cells_under(solid.top, solid.bottom, cells.shape[0]):
                for column in _cells_under(solid.left, solid.right, cells.shape[1]):
                    cells[row, column] |= kind
                    index = (row + 1) * (cells.shape[1] + 2) + column + 1
                    solids[index] = (*solids.get(index, ()), solid)
        grid = cls(cells)
        grid.solids = solids
        return grid

    def _adopt(self, cells: bytes) -> None:
        # One immutable buffer with a border of wall: bytes for scalar code, array views for the rest.
        self.cells = cells
        self.flat: NDArray[np.uint8] = np.frombuffer(cells, np.uint8)
        self.flags: NDArray[np.uint8] = self.flat.reshape(-1, self.stride)[1:-1, 1:-1]

    def set(self, column: int, row: int, flags: int) -> None:
        """Give a whole cell these flags in place of its own."""
        if not (0 <= column < self.width and 0 <= row < self.height):
            raise IndexError(f"cell ({column}, {row}) is off the grid")
        index = self.index(column, row)
        if index in self.solids:
            self.solids = {other: solids for other, solids in self.solids.items() if other != index}
        changed = self.cells[index] ^ flags
        if changed:
            self._adopt(self.cells[:index] + bytes([flags]) + self.cells[index + 1 :])
            self.version += 1
            self._caches = {mask: cache for mask, cache in self._caches.items() if not mask & changed}

    def copy(self) -> "Grid":
        twin = object.__new__(Grid)
        twin.__dict__.update(self.__dict__, _caches={})
        return twin

    def __deepcopy__(self, _memo: object) -> "Grid":
        return self.copy()

    def cached(self, depends_on: int, key: Hashable, work_out: Callable[[], T]) -> T:
        """`work_out()`, remembered until one of the flags in `depends_on` changes on any cell."""
        try:
            result: T = self._caches[depends_on][key]
            return result
        except KeyError:
            pass
        result = self._caches.setdefault(depends_on, {})[key] = work_out()
        return result

    def index(self, x: float, y: float) -> int:
        """Where a position's cell is in `cells` and `flat`."""
        column, row = floor(x), floor(y)
        if 0 <= column < self.width and 0 <= row < self.height:
            return (row + 1) * self.stride + column + 1
        return 0

    def indices(self, x: Floats, y: Floats) -> Ints:
        """`index` for arrays that broadcast together."""
        columns = np.minimum(np.maximum(np.floor(x), -1.0), self.width)
        rows = np.minimum(np.maximum(np.floor(y), -1.0), self.height)
        found: Ints = (rows * self.stride + columns + (self.stride + 1)).astype(np.int64)
        return found

    def has(self, x: float, y: float, flags: int) -> bool:
        """Whether a position's cell has any of these flags."""
        return self.cells[self.index(x, y)] & flags != 0

    def has_many(self, x: Floats, y: Floats, flags: int) -> Bools:
        """`has` for arrays that broadcast together."""
        found: Bools = (self.flat[self.indices(x, y)] & flags) != 0
        return found


def _cells_under(low: float, high: float, count: int) -> range:
    """Along one axis. Touching a cell's border is not overlapping it."""
    return range(max(floor(low + TINY), 0), min(math.ceil(high - TINY), count))

"""A limit on the work of turning shapes into cells, counted in tests of one cell's centre against one edge."""

import math

import numpy as np

from game.ai.problems import refuse
from game.content.tiled.barriers import Cell, Cut, cuts
from game.content.tiled.limits import MAX_SHAPE_TESTS
from game.content.tiled.shapes import Shape
from game.records.units import Point

LEAST_TESTS = 500  # However few cells an edge is tested against.
_TESTS_PER_CUT = 100


class ShapeWork:
    """Each method counts first, and raises BadInput past the limit."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._tests = 0

    def add(self, tests: int, line: int | None) -> None:
        self._tests += tests
        if self._tests > MAX_SHAPE_TESTS:
            message = "the wall, pit and cover objects are too many and too large; paint them as tiles instead"
            raise refuse(message, self._file, line)

    def window(self, shape: Shape, cell: Point, first: Cell, last: Cell, line: int | None) -> tuple[range, range]:
        columns, rows = shape.window(cell, first, last)
        self.add(max(len(rows) * len(columns), LEAST_TESTS) * max(4, len(shape.points)), line)
        return columns, rows

    def cuts(self, outline: tuple[Point, ...], first: Cell, last: Cell, line: int | None) -> list[Cut]:
        steps = np.minimum(np.abs(np.diff(np.reshape(outline, (-1, 2)), axis=0)), np.subtract(last, first) + 1)
        self.add(_TESTS_PER_CUT * math.ceil(steps.sum()), line)
        return cuts(outline, first, last)

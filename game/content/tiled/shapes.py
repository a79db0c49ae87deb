"""The geometry of Tiled's objects, in pixels."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.records.units import Point

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
_Coordinate = TypeVar("_Coordinate", float, Floats)


def heading(degrees: float) -> Point:
    """The unit vector so many degrees clockwise from east, rounded to be the same on every machine."""
    angle = math.radians(degrees % 360)
    return round(math.cos(angle), 9) + 0.0, round(math.sin(angle), 9) + 0.0


_CIRCLE = tuple(heading(degrees + 7.5) for degrees in range(0, 360, 15))


def turned(x: _Coordinate, y: _Coordinate, degrees: float) -> tuple[_Coordinate, _Coordinate]:
    cos, sin = heading(degrees)
    return x * cos - y * sin, x * sin + y * cos


@dataclass(frozen=True)
class Shape:
    """An outline in its own frame, which is turned clockwise about `pivot` and placed there."""

    form: str  # rectangle, ellipse, capsule, point, polygon, polyline or text
    pivot: Point
    degrees: float
    box: tuple[float, float, float, float]  # Left, top, right and bottom, in its own frame.
    points: tuple[Point, ...] = ()

    @property
    def size(self) -> Point:
        return self.box[2] - self.box[0], self.box[3] - self.box[1]

    @property
    def centre(self) -> Point:
        return self.placed(((self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2))

    def placed(self, point: Point) -> Point:
        x, y = turned(point[0], point[1], self.degrees)
        return self.pivot[0] + x, self.pivot[1] + y

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom on the map."""
        xs, ys = zip(*(self.placed((x, y)) for x in self.box[::2] for y in self.box[1::2]), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def window(self, cell: Point, first: tuple[int, int], last: tuple[int, int]) -> tuple[range, range]:
        """The columns and rows that it may cover, among the cells from `first` to `last`. `cell` is their size."""
        bounds = self.bounds()
        columns, rows = (
            range(
                min(max(math.floor(bounds[axis] / cell[axis]), first[axis]), last[axis] + 1),
                min(max(math.ceil(bounds[axis + 2] / cell[axis]), first[axis]), last[axis] + 1),
            )
            for axis in (0, 1)
        )
        return columns, rows

    def outline(self) -> tuple[Point, ...]:
        """Its corners on the map, with curves as short edges. A closed shape ends on its first corner again."""
        left, top, right, bottom = self.box
        width, height = self.size
        if self.form == "point" or not (width or height):
            return ()
        corners = self.points or ((left, top), (right, top), (right, bottom), (left, bottom))
        if self.form in ("ellipse", "capsule"):
            across, down = (width / 2, height / 2) if self.form == "ellipse" else (min(width, height) / 2,) * 2
            corners = tuple(
                (
                    (right - across if x > 0 else left + across) + x * across,
                    (bottom - down if y > 0 else top + down) + y * down,
                )
                for x, y in _CIRCLE
            )
        return tuple(map(self.placed, corners if self.form == "polyline" else (*corners, corners[0])))

    def centres(self, cell: Point, columns: range, rows: range) -> Mask:
        """Which cells of a window have their centres inside it, as [row, column]."""
        return self.contains(
            (np.arange(columns.start, columns.stop, dtype=np.float64) + 0.5) * cell[0],
            (np.arange(rows.start, rows.stop, dtype=np.float64) + 0.5) * cell[1],
        )

    def contains(self, columns: Floats, rows: Floats) -> Mask:
        """Which points of a lattice lie inside, as [row, column]. Left and top edges count; right and bottom do not."""
        x, y = turned(columns[None, :] - self.pivot[0], rows[:, None] - self.pivot[1], -self.degrees)
        left, top, right, bottom = self.box
        width, height = self.size
        inside = np.zeros(x.shape, np.bool_)
        if self.form in ("point", "polyline") or not width or not height:
            return inside
        if self.form == "polygon":
            for (x1, y1), (x2, y2) in zip(self.points, self.points[1:] + self.points[:1], strict=True):
                if y1 != y2:
                    inside ^= ((y1 <= y) != (y2 <= y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
            return inside
        across, down = np.abs(x - (left + right) / 2), np.abs(y - (top + bottom) / 2)
        if self.form == "ellipse":
            across, down, radius = across * height, down * width, width * height / 2
        elif self.form == "capsule":
            radius = min(width, height) / 2
            across, down = np.maximum(across - width / 2 + radius, 0), np.maximum(down - height / 2 + radius, 0)
        else:
            return (left <= x) & (x < right) & (top <= y) & (y < bottom)
        return across * across + down * down <= radius * radius


def through(points: tuple[Point, ...], closed: bool) -> Shape:
    """A polygon or polyline whose points are already in place."""
    xs, ys = zip(*points, strict=True)
    return Shape("polygon" if closed else "polyline", (0.0, 0.0), 0.0, (min(xs), min(ys), max(xs), max(ys)), points)

"""Vector maths that gives the same bits on every machine: only + - * / and sqrt, and rounded sines."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

TINY = 1e-9
FURTHEST = 1e6  # Tiles from the origin, along either axis. Far off any map, and yet it fits a replay.


def length(x: Floats, y: Floats) -> Floats:
    """Of each vector. `np.hypot` would differ between machines in the last bit."""
    return np.sqrt(x * x + y * y)


def any_true(mask: Bools) -> bool:
    """`mask.any()`, which on a small array takes ten times as long as this."""
    return 1 in mask.tobytes()


def all_true(mask: Bools) -> bool:
    """`mask.all()`, likewise."""
    return 0 not in mask.tobytes()


def bounded(point: Point) -> Point:
    """For a point that someone has typed, which may be anywhere."""
    x, y = point
    if abs(x) <= FURTHEST and abs(y) <= FURTHEST:
        return point
    return min(max(x, -FURTHEST), FURTHEST), min(max(y, -FURTHEST), FURTHEST)


def distance(a: Point, b: Point) -> float:
    x, y = b[0] - a[0], b[1] - a[1]
    return math.sqrt(x * x + y * y)


def direction(start: Point, end: Point, otherwise: Point = (0.0, 0.0)) -> Point:
    """The unit vector from start to end, or `otherwise` where they are one point."""
    x, y = end[0] - start[0], end[1] - start[1]
    gap = math.sqrt(x * x + y * y)
    return (x / gap, y / gap) if gap > TINY else otherwise


def directions(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """Unit vectors, zero for zero, and the lengths."""
    size = length(x, y)
    safe = np.maximum(size, TINY)
    return x / safe, y / safe, size


@lru_cache(maxsize=4096)
def unit_vector(degrees: float) -> Point:
    """(cos, sin), rounded to nine places because maths libraries differ in the last bit."""
    angle = math.radians(degrees)
    return round(math.cos(angle), 9) + 0.0, round(math.sin(angle), 9) + 0.0


def turned(vector: Point, degrees: float) -> Point:
    """Clockwise on a screen whose y is down."""
    cos, sin = unit_vector(degrees)
    return vector[0] * cos - vector[1] * sin, vector[0] * sin + vector[1] * cos


def along(start: Point, heading: Point, reach: float) -> Point:
    """The point `reach` tiles from start, along a unit vector."""
    return start[0] + heading[0] * reach, start[1] + heading[1] * reach


def degrees_apart(a: Point, b: Point) -> int:
    """The angle between two unit vectors, to the nearest degree. It is slow: for messages."""
    return max(range(181), key=lambda degrees: max(dot(turned(a, degrees), b), dot(turned(a, -degrees), b)))


def dot(a: Point, b: Point) -> float:
    """The dot product, which is the cosine of the angle between two unit vectors."""
    return a[0] * b[0] + a[1] * b[1]

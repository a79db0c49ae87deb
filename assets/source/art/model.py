"""A figure made of ellipsoids, tapered limbs and single dots. Units are pixels: x ahead, y right, z up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..palette import RAMPS

Floats = NDArray[np.float64]
Point = tuple[float, float, float]
ORIGIN: Point = (0, 0, 0)
SIDES = (-1, 1)


class Paint(NamedTuple):
    """The steps of a ramp that a surface takes from shadow to highlight."""

    ramp: str
    dark: int
    light: int


def glow(ramp: str, step: int) -> Paint:
    """One flat colour, whatever the light."""
    return Paint(ramp, step, step)


def full(ramp: str) -> Paint:
    return Paint(ramp, 0, len(RAMPS[ramp]) - 1)


def turn(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Floats:
    """In degrees: positive pitch lifts the nose, positive yaw turns right."""
    (cp, sp), (cy, sy), (cr, sr) = ((cos(radians(a)), sin(radians(a))) for a in (pitch, yaw, roll))
    yawed = np.array([[cy, -sy, 0], [sy, cy, 0], [0, 0, 1]])
    pitched = np.array([[cp, 0, -sp], [0, 1, 0], [sp, 0, cp]])
    rolled = np.array([[1, 0, 0], [0, cr, -sr], [0, sr, cr]])
    matrix: Floats = yawed @ pitched @ rolled
    return matrix


class Model:
    """Collects solids, each placed relative to the innermost open joint."""

    def __init__(self) -> None:
        self.balls: list[tuple[Floats, Floats, Paint]] = []
        self.limbs: list[tuple[Floats, Floats, float, float, Paint]] = []
        self.dots: list[tuple[Floats, Paint]] = []
        self._axes: Floats = np.eye(3)
        self._origin: Floats = np.zeros(3)

    def _place(self, at: Point) -> Floats:
        return np.asarray(self._origin + self._axes @ np.array(at))

    @contextmanager
    def joint(
        self, at: Point = ORIGIN, pitch: float = 0, yaw: float = 0, roll: float = 0, scale: Point = (1, 1, 1)
    ) -> Iterator[None]:
        outer = self._origin, self._axes
        self._origin, self._axes = self._place(at), self._axes @ (turn(pitch, yaw, roll) * np.array(scale))
        yield
        self._origin, self._axes = outer

    def ball(self, at: Point, radii: float | Point, paint: Paint) -> None:
        self.balls.append((self._place(at), self._axes * np.array(radii), paint))

    def limb(self, points: Sequence[Point], radii: Sequence[float], paint: Paint) -> None:
        """A tube through the points, with a radius at each."""
        for (start, first), (end, last) in pairwise(zip(points, radii, strict=True)):
            self.limbs.append((self._place(start), self._place(end), first, last, paint))

    def dot(self, at: Point, paint: Paint) -> None:
        """Exactly one pixel, for details that must not flicker as the figure moves."""
        self.dots.append((self._place(at), paint))

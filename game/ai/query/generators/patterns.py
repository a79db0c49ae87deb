"""Generators whose points keep their shape and move with their centre."""

from functools import lru_cache
from typing import Annotated, ClassVar, Literal

import numpy as np

from ...params import BadValue, Spec
from ...space import Floats, unit_vector
from ...space.geometry import TINY, directions
from ..batch import Batch, ContextItem, Points
from .base import Around, Generator

Heading = Annotated[
    Literal["facing", "self", "target", "away"],
    Spec("Where it points: along the centre's facing, at the querier, at the target, or away from the target."),
]


class Rings(Generator):
    """Rings of points, inner ring first. Point j of n lies at radius * (sin t, cos t), with t = 2πj/n."""

    keyword: ClassVar[str] = "rings"

    rings: Annotated[int, Spec("How many rings.", 1, 20)] = 5
    first_ring_points: Annotated[int, Spec("Points on the inner ring. Ring i has i times as many.", 1, 64)] = 8
    ring_gap: Annotated[float, Spec("From one ring to the next.", 0, 10, "tiles")] = 1.0
    radius_offset: Annotated[float, Spec("Added to every ring's radius.", -2, 30, "tiles")] = 0.5
    arc: Annotated[float, Spec("Keeps only this much of each ring, about `heading`.", 1, 360, "degrees")] = 360.0
    heading: Heading = "self"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ring_gap + self.radius_offset < 0:
            raise BadValue(("radius_offset",), "this gives the inner ring a radius below 0")

    def count(self) -> int:
        return self.first_ring_points * self.rings * (self.rings + 1) // 2

    def generate(self, batch: Batch, centre: ContextItem) -> Points:
        x, y, radius = _rings(self.rings, self.first_ring_points, self.ring_gap, self.radius_offset)
        points = _at(centre, x * radius, y * radius)
        if self.arc < 360:
            ahead_x, ahead_y = _heading(batch, centre, self.around, self.heading)
            points.present = x * ahead_x + y * ahead_y >= unit_vector(self.arc / 2)[0] - 1e-8
        return points


class Square(Generator):
    """A square grid of points, row by row."""

    keyword: ClassVar[str] = "grid"

    radius: Annotated[float, Spec("From the centre to each side.", 0, 32, "tiles")] = 4.0
    step: Annotated[float, Spec("From one point to the next.", 0.25, 8, "tiles")] = 1.0

    def count(self) -> int:
        side = 2 * int(self.radius / self.step + TINY) + 1
        return side * side

    def generate(self, batch: Batch, centre: ContextItem) -> Points:
        half = int(self.radius / self.step + TINY)
        line = np.arange(-half, half + 1.0) * self.step
        return _at(centre, np.tile(line, len(line))[None], np.repeat(line, len(line))[None])


class Cone(Generator):
    """A fan of rays with points along each, nearest first."""

    keyword: ClassVar[str] = "cone"

    around: Around = "self"
    heading: Heading = "facing"
    arc: Annotated[float, Spec("The fan's full angle.", 0, 360, "degrees")] = 90.0
    rays: Annotated[int, Spec("How many rays.", 1, 64)] = 7
    range: Annotated[float, Spec("How long each ray is.", 0.5, 32, "tiles")] = 6.0
    ray_points: Annotated[int, Spec("Points on each ray.", 1, 32)] = 4

    def count(self) -> int:
        return self.rays * self.ray_points

    def generate(self, batch: Batch, centre: ContextItem) -> Points:
        along, aside = _fan(self.arc, self.rays, self.range, self.ray_points)
        x, y = _heading(batch, centre, self.around, self.heading)
        return _at(centre, x * along - y * aside, y * along + x * aside)


class Current(Generator):
    """The context's own position."""

    keyword: ClassVar[str] = "current"

    around: Around = "self"

    def count(self) -> int:
        return 1

    def generate(self, batch: Batch, centre: ContextItem) -> Points:
        return _at(centre, np.zeros((1, 1)), np.zeros((1, 1)))


def _at(centre: ContextItem, x: Floats, y: Floats) -> Points:
    return Points(centre.x + x, centre.y + y, np.ones((1, x.shape[1]), np.bool_))


def _heading(batch: Batch, centre: ContextItem, around: str, heading: str) -> tuple[Floats, Floats]:
    if heading == "facing":
        x, y = centre.facing_x, centre.facing_y
    elif heading == "self":
        x, y = batch.bearings(around, centre)
    else:
        target = batch.place("target")
        sign = (1.0 if heading == "target" else -1.0) * target.present
        x, y = (target.x - centre.x) * sign, (target.y - centre.y) * sign
    x, y, size = directions(x, y)
    aimless = size <= TINY
    return np.where(aimless, batch.queriers.facing_x, x), np.where(aimless, batch.queriers.facing_y, y)


@lru_cache(maxsize=256)
def _rings(rings: int, first: int, gap: float, offset: float) -> tuple[Floats, Floats, Floats]:
    spokes = [
        (*unit_vector(360 * index / (first * ring)), ring * gap + offset)
        for ring in range(1, rings + 1)
        for index in range(first * ring)
    ]
    cos, sin, radius = np.array(spokes).T.copy()
    return sin[None], cos[None], radius[None]


@lru_cache(maxsize=256)
def _fan(arc: float, rays: int, reach: float, ray_points: int) -> tuple[Floats, Floats]:
    gap = arc / (rays if arc == 360 else max(rays - 1, 1))
    cos, sin = np.array([unit_vector((ray - (rays - 1) / 2) * gap) for ray in range(rays)]).T
    radii = np.arange(1.0, ray_points + 1)[:, None] * reach / ray_points
    return (radii * cos).reshape(1, -1), (radii * sin).reshape(1, -1)

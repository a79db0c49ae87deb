"""Sight: a view cone, then a raycast, then an awareness meter that takes time to fill.

The cheap tests come first, so that rays are cast only for the few observers that face a target in range.
`look_once` is the whole of it for one observer. `look` and `why_not` ask the same questions of a batch.
"""

from typing import Annotated, TypeVar

import numpy as np

from ...params import Spec
from ...space import (
    BLOCKS_SIGHT,
    BLOCKS_WALK,
    LOW,
    Bools,
    Floats,
    Grid,
    Point,
    distance,
    length,
    line_clear,
    lines_clear,
    open_point,
    open_points,
    unit_vector,
    walk_distances,
)
from ...space.geometry import TINY, along, degrees_apart
from ...space.paths import walk_distance
from .base import Fade, PolledDetector, Reading, SenseBatch, Target, Weight, WhyNot, tiles

_BRISK = 3.5  # Tiles a second at which a target counts as fully moving.
_FASTEST = 1.6  # Going more than this many times as fast gives no more away.
_COVER_REACH = 1.6  # Tiles. Low cover hides only someone crouched this close behind it.
_SLOWEST = 0.25  # The share of the full rate of noticing that is left at the edge of range, and in the dark.

_Light = TypeVar("_Light", float, Floats, Floats | float)


class Sight(PolledDetector):
    """A near wide cone and a far narrow one. Close, lit and moving targets are noticed sooner."""

    weight: Weight = 0.6
    fade: Fade = 2.0
    range: Annotated[float, Spec("How far the far cone reaches in full light.", 0, 100, "tiles")] = 10.0
    fov: Annotated[float, Spec("The full angle of the near cone.", 0, 360, "degrees")] = 130.0
    near_share: Annotated[float, Spec("The near cone's range, as a share of range.", 0, 1)] = 0.6
    far_share: Annotated[float, Spec("The far cone's angle, as a share of fov.", 0, 1)] = 0.55
    notice: Annotated[float, Spec("Time to make out a close, lit, walking target.", 0.01, 10, "s")] = 0.3
    still: Annotated[float, Spec("How fast a still target is noticed, beside a walking one.", 0, 1)] = 0.6
    dark_share: Annotated[float, Spec("The share of range that is left in the dark.", 0, 1)] = 0.35
    keep: Annotated[float, Spec("A known target is lost at this many times the range.", 1, 3)] = 1.35
    walk_range: Annotated[float | None, Spec("Ignore targets that are a longer walk away.", 0, 100, "tiles")] = None

    def cones(self) -> tuple[tuple[float, float], ...]:
        """The range in tiles and the full angle in degrees of each cone, in full light."""
        return (self.range * self.near_share, self.fov), (self.range, self.fov * self.far_share)

    def cones_in(self, light: float) -> tuple[tuple[float, float], ...]:
        """`cones`, for a stranger who is lit this much, from 0 to 1."""
        return tuple((min(reach, self.range_in(light)), angle) for reach, angle in self.cones())

    def range_in(self, light: _Light) -> _Light:
        """Tiles at which it sees a stranger who is lit this much, from 0 to 1."""
        return self.range * (self.dark_share + (1 - self.dark_share) * light)

    def reach(self) -> float:
        return self.range

    def takes_several(self) -> bool:
        return type(self) is Sight and self.walk_range is None

    def look_once(self, grid: Grid, at: Point, facing: Point, target: Target, known: bool) -> float:
        """The awareness that one observer gains in a second, or 0 if it does not see the target."""
        gap = distance(at, target.at)
        # Hysteresis: a target is kept further off than it is found, so it does not flicker at the edge.
        reach = self.range_in(target.light) * self.keep if known else self.range_in(target.light)
        if gap >= reach:
            return 0.0

        safe = gap if gap > TINY else TINY
        toward = (target.at[0] - at[0]) / safe, (target.at[1] - at[1]) / safe
        cosine = facing[0] * toward[0] + facing[1] * toward[1] + TINY
        in_wide = (known or gap <= self.range * self.near_share) and cosine >= unit_vector(self.fov / 2)[0]
        if not in_wide and cosine < unit_vector(self.fov * self.far_share / 2)[0]:
            return 0.0

        if not line_clear(grid, open_point(grid, at, BLOCKS_SIGHT), open_point(grid, target.at, BLOCKS_SIGHT)):
            return 0.0
        if target.crouched:
            behind = open_point(grid, target.at, LOW)
            if not line_clear(grid, along(behind, toward, -min(gap, _COVER_REACH)), behind, LOW):
                return 0.0
        limit = self.walk_range
        if limit is not None and walk_distance(grid, target.at, open_point(grid, at, BLOCKS_WALK), limit) > limit:
            return 0.0

        close = 1 - (1 - _SLOWEST) * gap / (reach if reach > TINY else TINY)
        lit = _SLOWEST + (1 - _SLOWEST) * target.light
        moving = self.still + (1 - self.still) * min(distance((0, 0), target.velocity) / _BRISK, _FASTEST)
        return close * max(lit * moving * target.conspicuous / self.notice, 1e-6)

    def look(self, watch: SenseBatch) -> Reading:
        ranges = self._ranges(watch, watch.light)
        seen = watch.distance < ranges
        if np.count_nonzero(seen):
            seen &= self._in_cone(watch)
        if not np.count_nonzero(seen):
            return Reading(seen.astype(np.float64))
        unhidden = self._past_walls(watch, seen)
        if watch.target.crouched:
            unhidden &= self._past_cover(watch, seen)
        if self.walk_range is not None:
            unhidden &= self._within_walk(watch, seen, self.walk_range)
        seen[seen] = unhidden
        return Reading(seen.astype(np.float64), self._awareness_rate(watch, seen, ranges))

    def why_not(self, watch: SenseBatch) -> WhyNot:
        gap = watch.distance.item()
        away = f"{tiles(gap)} away"
        row = np.array([True])
        in_full_light = self._ranges(watch, 1.0).item()
        in_this_light = self._ranges(watch, watch.target.light).item()
        if self.range == 0:
            return WhyNot("blind", "its sight has a range of 0")
        if gap >= max(in_full_light, in_this_light):
            return WhyNot("range", f"{away}; it sees {in_full_light:.1f} in full light")
        if not self._in_cone(watch).item():
            return WhyNot("cone", self._outside_cone(watch))
        if not self._past_walls(watch, row).item():
            return WhyNot("wall", f"{away}, but a wall, crate or closed door is in the way")
        if watch.target.crouched and not self._past_cover(watch, row).item():
            return WhyNot("cover", f"{away}, but crouched within {tiles(_COVER_REACH)} behind low cover")
        if self.walk_range is not None and not self._within_walk(watch, row, self.walk_range).item():
            return WhyNot("range", f"{away}, but it ignores anyone more than a walk of {tiles(self.walk_range)} off")
        if gap >= in_this_light:
            return WhyNot("dark", f"{away}; in this light it sees {in_this_light:.1f}")
        return super().why_not(watch)  # A subclass's `look` has reasons of its own.

    def _ranges(self, watch: SenseBatch, light: Floats | float) -> Floats:
        reach = self.range_in(light)
        return np.where(watch.known, reach * self.keep, reach)

    def _in_cone(self, watch: SenseBatch) -> Bools:
        # The dot product of two unit vectors is the cosine of the angle between them.
        cosine = watch.facing_x * watch.toward_x + watch.facing_y * watch.toward_y + TINY
        in_narrow = cosine >= unit_vector(self.fov * self.far_share / 2)[0]
        in_wide = cosine >= unit_vector(self.fov / 2)[0]
        inside: Bools = in_narrow | (in_wide & self._wide_cone_applies(watch))
        return inside

    def _wide_cone_applies(self, watch: SenseBatch) -> Bools:
        """Someone who knows what to look for follows it across the whole wide cone."""
        return watch.known | (watch.distance <= self.range * self.near_share)

    def _past_walls(self, watch: SenseBatch, rows: Bools) -> Bools:
        x, y = open_points(watch.grid, watch.x[rows], watch.y[rows], BLOCKS_SIGHT)
        if watch.several:
            ends = open_points(watch.grid, watch.several.x[rows], watch.several.y[rows], BLOCKS_SIGHT)
            return lines_clear(watch.grid, x, y, *ends)
        return lines_clear(watch.grid, x, y, *open_point(watch.grid, watch.target.at, BLOCKS_SIGHT))

    def _past_cover(self, watch: SenseBatch, rows: Bools) -> Bools:
        target_x, target_y = open_point(watch.grid, watch.target.at, LOW)
        back = np.minimum(watch.distance[rows], _COVER_REACH)
        cover_x = target_x - watch.toward_x[rows] * back
        cover_y = target_y - watch.toward_y[rows] * back
        return lines_clear(watch.grid, cover_x, cover_y, target_x, target_y, LOW)

    def _within_walk(self, watch: SenseBatch, rows: Bools, limit: float) -> Bools:
        x, y = open_points(watch.grid, watch.x[rows], watch.y[rows], BLOCKS_WALK)
        return np.isfinite(walk_distances(watch.grid, watch.target.at, x, y, limit))

    def _awareness_rate(self, watch: SenseBatch, seen: Bools, ranges: Floats) -> Floats:
        target = watch.target
        close = 1 - (1 - _SLOWEST) * watch.distance / np.maximum(ranges, TINY)
        lit = _SLOWEST + (1 - _SLOWEST) * watch.light
        speed = length(*watch.several.velocity) if watch.several else distance((0, 0), target.velocity)
        pace = np.minimum(speed / _BRISK, _FASTEST)
        moving = self.still + (1 - self.still) * pace
        rate: Floats = seen * close * np.maximum(lit * moving * target.conspicuous / self.notice, 1e-6)
        return rate

    def _outside_cone(self, watch: SenseBatch) -> str:
        facing = watch.facing_x.item(), watch.facing_y.item()
        toward = watch.toward_x.item(), watch.toward_y.item()
        where = f"{tiles(watch.distance.item())} away and {degrees_apart(facing, toward)}° from straight ahead"
        if self._wide_cone_applies(watch).item():
            return f"{where}; it sees {self.fov / 2:.0f}° to each side"
        near = tiles(self.range * self.near_share)
        return f"{where}; beyond {near} it sees {self.fov * self.far_share / 2:.0f}° to each side"

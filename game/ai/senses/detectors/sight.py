"""Sight and distance: the detectors that are checked in the background."""

from typing import Annotated, Literal

import numpy as np

from ...params import Spec
from ...space import LOW, Bools, distance, length, lines_clear, unit_vector, walk_distances
from .base import Fade, PolledDetector, Reading, SenseBatch, Weight

_BRISK = 3.5  # Tiles a second at which a target counts as fully moving.
_COVER_REACH = 1.6  # Low cover hides only someone crouched this close behind it.
_SLOWEST = 0.25  # The share of the full rate of noticing that is left at the edge of range, and in the dark.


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
        """The range and full angle of each cone."""
        return (self.range * self.near_share, self.fov), (self.range, self.fov * self.far_share)

    def reach(self) -> float:
        return self.range

    def look(self, watch: SenseBatch) -> Reading:
        target = watch.target
        reach = self.range * (self.dark_share + (1 - self.dark_share) * target.light)
        # Someone who knows what to look for follows it further, and across the whole wide cone.
        reaches = np.where(watch.known, reach * self.keep, reach)
        ahead = watch.facing_x * watch.toward_x + watch.facing_y * watch.toward_y + 1e-9
        narrow = ahead >= unit_vector(self.fov * self.far_share / 2)[0]
        wide = (ahead >= unit_vector(self.fov / 2)[0]) & (
            watch.known | (watch.distance <= self.range * self.near_share)
        )
        seen = (narrow | wide) & (watch.distance < reaches)
        if not seen.any():
            return Reading(seen.astype(np.float64))
        seen[seen] = self._unhidden(watch, seen)
        close = 1 - (1 - _SLOWEST) * watch.distance / np.maximum(reaches, 1e-9)
        lit = _SLOWEST + (1 - _SLOWEST) * target.light
        moving = self.still + (1 - self.still) * min(distance((0, 0), target.velocity) / _BRISK, 1.6)
        return Reading(
            seen.astype(np.float64), seen * close * max(lit * moving * target.conspicuous / self.notice, 1e-6)
        )

    def _unhidden(self, watch: SenseBatch, rows: Bools) -> Bools:
        (target_x, target_y), x, y = watch.target.at, watch.x[rows], watch.y[rows]
        clear = lines_clear(watch.grid, x, y, target_x, target_y)
        if watch.target.crouched:
            back = np.minimum(watch.distance[rows], _COVER_REACH)
            cover_x, cover_y = target_x - watch.toward_x[rows] * back, target_y - watch.toward_y[rows] * back
            clear &= lines_clear(watch.grid, cover_x, cover_y, target_x, target_y, LOW)
        if self.walk_range is not None:
            clear &= np.isfinite(walk_distances(watch.grid, watch.target.at, x, y, self.walk_range))
        return clear


class Distance(PolledDetector):
    """Prefers the nearer of the targets that it already senses. It never finds one."""

    weight: Weight = 1.5
    range: Annotated[float, Spec("The distance at which the value reaches 0.", 1, 100, "tiles")] = 24.0
    by: Annotated[Literal["walking", "straight"], Spec("By walking, a target out of reach is worth 0.")] = "walking"

    def reach(self) -> float:
        return 0.0

    def look(self, watch: SenseBatch) -> Reading:
        gaps = np.where(watch.in_contact, length(watch.believed_x - watch.x, watch.believed_y - watch.y), np.inf)
        if self.by == "walking":
            rows = np.flatnonzero(gaps < self.range)
            cells = watch.grid.indices(watch.believed_x[rows], watch.believed_y[rows])
            for cell in dict.fromkeys(cells.tolist()):
                group = rows[cells == cell]
                place = float(watch.believed_x[group[0]]), float(watch.believed_y[group[0]])
                gaps[group] = walk_distances(watch.grid, place, watch.x[group], watch.y[group], self.range)
        return Reading(np.maximum(1 - gaps / self.range, 0.0))

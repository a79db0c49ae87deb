"""Nearness, as a reason to prefer one target to another."""

from typing import Annotated, Literal

import numpy as np

from ...params import Spec
from ...space import BLOCKS_WALK, Grid, Point, distance, length, open_point, open_points, regions, walk_distances
from ...space.paths import walk_distance
from .base import PolledDetector, Reading, SenseBatch, Weight

MOST_MAPS = 8  # With more rivals than this to measure to, any walk is taken to be straight.


class DistanceDetector(PolledDetector):
    """Prefers the nearer of the targets that it already senses. It never finds one."""

    name = "distance"

    weight: Weight = 1.5
    range: Annotated[float, Spec("The distance at which the value reaches 0.", 1, 100, "tiles")] = 24.0
    by: Annotated[Literal["walking", "straight"], Spec("By walking, a target out of reach is worth 0.")] = "walking"

    def reach(self) -> float:
        return 0.0

    def takes_several(self) -> bool:
        return type(self) is DistanceDetector

    def nearness(self, grid: Grid, at: Point, believed: Point) -> float:
        """`look` for one observer who is in contact with its target."""
        gap = distance(at, believed)
        if gap < self.range and self.by == "walking":
            ends = open_point(grid, believed, BLOCKS_WALK), open_point(grid, at, BLOCKS_WALK)
            gap = walk_distance(grid, *ends, self.range)
        return 1 - gap / self.range if gap < self.range else 0.0

    def look(self, watch: SenseBatch) -> Reading:
        if not np.count_nonzero(watch.in_contact):
            return Reading(np.zeros(len(watch.x)))
        gaps = np.where(watch.in_contact, length(watch.believed_x - watch.x, watch.believed_y - watch.y), np.inf)
        if self.by == "walking":
            rows = (gaps < self.range).nonzero()[0]
            if not len(rows):
                return Reading(np.zeros(len(gaps)))
            x, y = open_points(watch.grid, watch.x, watch.y, BLOCKS_WALK)
            target_x, target_y = open_points(watch.grid, watch.believed_x[rows], watch.believed_y[rows], BLOCKS_WALK)
            cells = watch.grid.indices(target_x, target_y)
            # One Dijkstra map serves all who believe the target to be in the same cell.
            sources = dict.fromkeys(cells.tolist())
            if watch.several and len(sources) > MOST_MAPS:
                labels = regions(watch.grid)
                gaps[rows[labels[cells] != labels[watch.grid.indices(x[rows], y[rows])]]] = np.inf
                sources.clear()
            for cell in sources:
                same = (cells == cell).nonzero()[0]
                place = target_x.item(same[0]), target_y.item(same[0])
                group = rows[same]
                gaps[group] = walk_distances(watch.grid, place, x[group], y[group], self.range)
        return Reading(np.maximum(1 - gaps / self.range, 0.0))

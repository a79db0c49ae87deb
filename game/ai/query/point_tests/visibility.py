"""Tests of what can be seen and shot."""

from typing import Annotated, ClassVar

import numpy as np

from ...params import Spec
from ...space import BLOCKS_SIGHT, BLOCKS_WALK, LOW, Floats, regions
from ...space.geometry import TINY, any_true, directions
from ...space.standing import open_points
from ..arrays import smallest, squared
from ..batch import Batch, ContextItem, Points
from ..contexts import MOST_MEMBERS
from .base import BoolContextTest, BoolTest, MaxShare, MinShare, PointTest


class LineOfSight(BoolContextTest):
    """Whether the context can see the point. `invert` prefers hidden points."""

    keyword: ClassVar[str] = "line_of_sight"
    cost: ClassVar[float] = 6.0

    on_foot: Annotated[bool, Spec("Pits and low cover break the line too, if there is a way round them.")] = False
    width: Annotated[float, Spec("Above 0, it measures how much of a body this wide is seen.", 0, 4, "tiles")] = 0.0

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        if batch.grid.solids:  # The context may be a body in a partly blocked cell.
            open_x, open_y = open_points(batch.grid, member.x, member.y, BLOCKS_SIGHT)
            member = member._replace(x=open_x, y=open_y)
        middle = self._sees(batch, member, points)
        if not self.width:
            return middle
        x, y, _ = directions(points.x - member.x, points.y - member.y)
        aside_x = -y * self.width / 2
        aside_y = x * self.width / 2
        left = self._sees(batch, member, Points(points.x - aside_x, points.y - aside_y, points.present))
        right = self._sees(batch, member, Points(points.x + aside_x, points.y + aside_y, points.present))
        return (left + middle + right) / 3

    def _sees(self, batch: Batch, member: ContextItem, points: Points) -> Floats:
        line = member.x, member.y, points.x, points.y
        if not self.on_foot:
            return batch.lines_clear(*line, BLOCKS_SIGHT).astype(np.float64)
        grid = batch.grid
        clear = batch.lines_clear(*line, BLOCKS_SIGHT | BLOCKS_WALK)
        labels = regions(grid)
        theirs = labels[points.cells(grid)]
        cut_off = np.logical_and(theirs, theirs != labels[member.cells(grid)])
        if any_true(cut_off):
            clear = np.where(cut_off, batch.lines_clear(*line, BLOCKS_SIGHT), clear)
        return clear.astype(np.float64)


class Cover(BoolContextTest):
    """Whether a wall or low cover stands close to the point, on the side of the context."""

    keyword: ClassVar[str] = "cover"
    cost: ClassVar[float] = 4.0

    depth: Annotated[float, Spec("How close the cover must be.", 0.5, 6, "tiles")] = 1.5

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        x, y, gap = directions(member.x - points.x, member.y - points.y)
        reach = np.minimum(gap, self.depth)
        end_x, end_y = points.x + x * reach, points.y + y * reach
        return (~batch.lines_clear(points.x, points.y, end_x, end_y, BLOCKS_SIGHT | LOW)).astype(np.float64)


class LineOfFire(BoolTest):
    """Whether the point is clear of allies' lines of fire."""

    keyword: ClassVar[str] = "line_of_fire"
    cost: ClassVar[float] = 6.0
    fixed_cost: ClassVar[int] = 500
    personal: ClassVar[bool] = True

    width: Annotated[float, Spec("How far from a line still counts as in it.", 0.1, 4, "tiles")] = 0.6
    crossing: Annotated[bool, Spec("Also counts lines that a straight walk to the point would cross.")] = False

    def measure(self, batch: Batch, points: Points) -> Floats:
        ids, x, y, to_x, to_y = batch.world.lines_of_fire()
        if len(ids) == 0 or (len(ids) == 1 and ids.tolist() == batch.ids.tolist()):
            return np.ones(points.x.shape)
        along_x, along_y = to_x - x, to_y - y
        if len(ids) > MOST_MEMBERS:
            middle_x, middle_y = points.middle()
            picks = smallest(_off_line(middle_x - x, middle_y - y, along_x, along_y), MOST_MEMBERS)
        else:
            picks = np.arange(len(ids))[None]
        # Arrays of (lines, queriers, points).
        lines = picks.T[:, :, None]
        x, y, along_x, along_y = x[lines], y[lines], along_x[lines], along_y[lines]
        point_x, point_y = points.x - x, points.y - y
        hit = _off_line(point_x, point_y, along_x, along_y) < self.width * self.width
        if self.crossing:
            querier_x, querier_y = batch.queriers.x - x, batch.queriers.y - y
            walk_x, walk_y = point_x - querier_x, point_y - querier_y
            # Two segments cross if the ends of each lie on opposite sides of the other.
            sides = (along_x * querier_y - along_y * querier_x) * (along_x * point_y - along_y * point_x)
            start = walk_y * querier_x - walk_x * querier_y
            hit = hit | (sides < 0) & (start * (start + walk_x * along_y - walk_y * along_x) < 0)
        clear: Floats = 1.0 - (hit & (ids[lines] != batch.ids[:, None])).any(axis=0)
        return clear


class Light(PointTest):
    """How brightly the point is lit, from 0 to 1. `invert` prefers the dark."""

    keyword: ClassVar[str] = "light"

    min: MinShare = None
    max: MaxShare = None

    def measure(self, batch: Batch, points: Points) -> Floats:
        return batch.world.light()[points.cells(batch.grid)]


def _off_line(x: Floats, y: Floats, along_x: Floats, along_y: Floats) -> Floats:
    """The squared distance to a segment that starts at the origin."""
    share = (x * along_x + y * along_y) / np.maximum(squared(along_x, along_y), TINY)
    share = np.minimum(np.maximum(share, 0.0), 1.0)
    return squared(x - share * along_x, y - share * along_y)

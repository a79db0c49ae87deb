"""Tests of walking: how far, how straight, who gets there first, and whether there is a way on."""

from functools import lru_cache
from typing import Annotated, ClassVar

import numpy as np

from ...params import Spec
from ...space import BLOCKS_WALK, Bools, Floats, Grid, Ints, Point
from ...space.dijkstra import STRAIGHT, UNREACHED, DijkstraMap, dijkstra_map
from ..arrays import row_of
from ..batch import FLOOD_COST, Batch, ContextItem, Points, positions_of
from .base import Against, BoolContextTest, ContextTest, MaxShare, MaxTiles, MinShare, MinTiles, PointTest

Range = Annotated[float, Spec("The longest walk that it follows.", 1, 64, "tiles")]


class WalkingDistance(ContextTest):
    """The walk from the context to the point. It scores 1 - walk / range, so `invert` prefers a long walk."""

    keyword: ClassVar[str] = "walking_distance"
    fixed_cost: ClassVar[int] = FLOOD_COST

    context: Against = "self"
    min: MinTiles = None
    max: MaxTiles = None
    range: Range = 20.0

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        limit = max(self.range, self.min or 0.0, self.max or 0.0)
        return np.minimum(batch.walks(member, points.x, points.y, limit), limit + 1)

    def rate(self, measured: Floats, batch: Batch, points: Points) -> Floats:
        return 1 - measured / self.range


class Directness(ContextTest):
    """The walk from the context if nothing were in the way, over the real walk: 1 is direct, 0 out of range."""

    keyword: ClassVar[str] = "directness"
    fixed_cost: ClassVar[int] = FLOOD_COST

    context: Against = "self"
    min: MinShare = None
    max: MaxShare = None
    range: Range = 20.0

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        across = np.abs(np.floor(points.x) - np.floor(member.x))
        down = np.abs(np.floor(points.y) - np.floor(member.y))
        open_walk = np.maximum(across, down) + 0.4 * np.minimum(across, down)
        walk = batch.walks(member, points.x, points.y, self.range)
        return np.where(walk > 0, open_walk / np.maximum(walk, 1.0), 1.0)


class BeforeTarget(BoolContextTest):
    """Whether the querier can walk to the point before the context does. A route that passes the context cannot."""

    keyword: ClassVar[str] = "before_target"
    fixed_cost: ClassVar[int] = 2 * FLOOD_COST
    personal: ClassVar[bool] = True

    speed: Annotated[float, Spec("The querier's speed over the context's.", 0.25, 4)] = 1.0
    lead: Annotated[float, Spec("How far the context must still have to go.", 0, 16, "tiles")] = 0.0
    range: Range = 20.0

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        mine = batch.walks(batch.queriers, points.x, points.y, self.range)
        theirs = batch.walks(member, points.x, points.y, self.range / self.speed + self.lead)
        return (mine / self.speed + self.lead < theirs).astype(np.float64)


class NoNearer(BoolContextTest):
    """Whether the point is at least as long a walk from the context as the querier is."""

    keyword: ClassVar[str] = "no_nearer"
    fixed_cost: ClassVar[int] = FLOOD_COST
    personal: ClassVar[bool] = True

    range: Range = 20.0

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        now = batch.walks(member, batch.queriers.x, batch.queriers.y, self.range)
        return (batch.walks(member, points.x, points.y, self.range) >= now).astype(np.float64)


class WayOut(BoolContextTest):
    """Whether one can run on from the point, always away from the context, and get clear. A dead end says no."""

    keyword: ClassVar[str] = "way_out"
    fixed_cost: ClassVar[int] = 2 * FLOOD_COST

    range: Annotated[
        float, Spec("The walk from the context that counts as clear, if the map has room.", 4, 40, "tiles")
    ] = 16.0

    def measure_from(self, batch: Batch, points: Points, member: ContextItem) -> Floats:
        threats = positions_of(member, len(member.x))
        x, y = points.x, points.y
        if len(threats) == 1:
            return _leads_out(batch.grid, threats[0], x, y, self.range).astype(np.float64)
        each = [
            _leads_out(batch.grid, at, row_of(x, row), row_of(y, row), self.range) for row, at in enumerate(threats)
        ]
        return np.array(each, np.float64)


class Openness(PointTest):
    """How much free floor lies around the point, along eight directions: 1 in the open, least in a nook."""

    keyword: ClassVar[str] = "openness"
    cost: ClassVar[float] = 3.0

    min: MinShare = None
    max: MaxShare = None
    radius: Annotated[int, Spec("How far it looks.", 1, 8, "tiles")] = 3

    def measure(self, batch: Batch, points: Points) -> Floats:
        grid = batch.grid
        around = grid.flat.take(points.cells(grid) + _spokes(grid.stride, self.radius), mode="clip")
        free = np.logical_not(around & BLOCKS_WALK)
        for reach in range(1, self.radius):
            free[reach] &= free[reach - 1]
        count: Ints = free.sum(axis=(0, 1))
        return count / (8 * self.radius)


@lru_cache(maxsize=16)
def _spokes(stride: int, radius: int) -> Ints:
    """From a cell's index to those along eight directions, as (radius, 8, 1, 1)."""
    steps = [x + y * stride for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    return np.outer(np.arange(1, radius + 1), steps)[:, :, None, None]


def _leads_out(grid: Grid, threat: Point, x: Floats, y: Floats, clear: float) -> Bools:
    if not grid.index(*threat):
        return np.ones(x.shape, np.bool_)
    field = dijkstra_map(grid, threat, clear + 2, BLOCKS_WALK)
    columns = np.minimum(np.maximum(np.floor(x) - field.left, 0.0), field.width - 1)
    rows = np.minimum(np.maximum(np.floor(y) - field.top, 0.0), field.height - 1)
    found: Bools = ~_dead_ends(field, int(clear * STRAIGHT))[(rows * field.width + columns).astype(np.int64)]
    return found


@lru_cache(maxsize=16)
def _dead_ends(field: DijkstraMap, clear: int) -> Bools:
    """The cells from which no walk that leads ever further from the field's source gets clear of it."""
    costs = field.costs
    width = field.width
    reached = costs != UNREACHED
    # On a small map, the furthest part counts as clear.
    furthest = int(costs[reached].max())
    clear = clear if furthest >= clear else furthest - 2 * STRAIGHT

    # A flood fill backwards from the clear cells, on big integers with a bit for each cell.
    def bits(cells: Bools) -> int:
        return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")

    west, east, north, south = (bits(reached & (costs < np.roll(costs, -step))) for step in (1, -1, width, -width))
    wave = out = bits(reached & (costs >= clear))
    while wave:
        wave = (wave >> 1 & west | wave << 1 & east | wave >> width & north | wave << width & south) & ~out
        out |= wave
    packed = np.frombuffer(out.to_bytes((costs.size + 7) // 8, "little"), np.uint8)
    dead: Bools = reached & (np.unpackbits(packed, count=costs.size, bitorder="little") == 0)
    return dead

"""Moving round bodies: off walls, apart from each other, and along a path."""

import math
from functools import lru_cache

import numpy as np

from .geometry import TINY, Floats, Ints, Point, along, direction, distance, length
from .grid import BLOCKS_WALK, Grid
from .paths import next_waypoint

_BRAKE = 3.0  # Overlaps ahead that add up to the inverse of this, in tiles, bring a body to a stop.
_PUSH = 0.6  # The share of an overlap that is undone in one step.
_SLIDE = 0.6  # The share of a blocked step that goes sideways.
_FEW = 24  # Below this many bodies, a plain loop or trying every pair is quicker.


def keep_off_walls(grid: Grid, at: Point, radius: float) -> Point:
    """The nearest place at which a body centred on floor touches no wall. The radius is under half a cell."""
    x, y = at
    column, row = math.floor(x), math.floor(y)
    side_x, side_y = (1 if x - column > 0.5 else -1), (1 if y - row > 0.5 else -1)
    edge_x, edge_y = column + (side_x > 0), row + (side_y > 0)
    gap_x, gap_y = abs(edge_x - x), abs(edge_y - y)
    index = grid.index(x, y)
    if not index:
        return at
    beside, above = grid.cells[index + side_x] & BLOCKS_WALK, grid.cells[index + side_y * grid.stride] & BLOCKS_WALK
    if beside or above:
        x = edge_x - side_x * radius if beside and gap_x < radius else x
        y = edge_y - side_y * radius if above and gap_y < radius else y
    elif grid.cells[index + side_x + side_y * grid.stride] & BLOCKS_WALK:
        gap_x, gap_y = gap_x + TINY, gap_y + TINY
        gap = math.sqrt(gap_x * gap_x + gap_y * gap_y)
        if gap < radius:
            x, y = edge_x - side_x * (gap_x * radius / gap), edge_y - side_y * (gap_y * radius / gap)
    return x, y


def keep_many_off_walls(grid: Grid, x: Floats, y: Floats, radius: float) -> tuple[Floats, Floats]:
    """`keep_off_walls` for arrays."""
    if len(x) < _FEW:
        places = [keep_off_walls(grid, at, radius) for at in zip(x.tolist(), y.tolist(), strict=True)]
        return np.array([at[0] for at in places]), np.array([at[1] for at in places])
    columns, rows = np.floor(x), np.floor(y)
    east, south = x - columns > 0.5, y - rows > 0.5
    side_x, side_y = east * 2 - 1, south * 2 - 1
    edge_x, edge_y = columns + east, rows + south
    gap_x, gap_y = np.abs(edge_x - x), np.abs(edge_y - y)
    index = grid.indices(x, y)
    beside, above, corner = (
        (grid.flat.take(index + step, mode="clip") & BLOCKS_WALK) != 0
        for step in (side_x, side_y * grid.stride, side_x + side_y * grid.stride)
    )
    x = np.where(beside & (gap_x < radius), edge_x - side_x * radius, x)
    y = np.where(above & (gap_y < radius), edge_y - side_y * radius, y)
    gap_x, gap_y = gap_x + TINY, gap_y + TINY
    gap = length(gap_x, gap_y)
    corner &= (gap < radius) & ~(beside | above)
    return (
        np.where(corner, edge_x - side_x * (gap_x * radius / gap), x),
        np.where(corner, edge_y - side_y * (gap_y * radius / gap), y),
    )


def step_toward(grid: Grid, at: Point, goal: Point, stride: float, radius: float) -> Point:
    """Where one body is after walking `stride` tiles of the shortest way to the goal. It stays put if there is none."""
    goal = keep_off_walls(grid, goal, radius)
    while stride > 0 and (waypoint := next_waypoint(grid, at, goal, radius * 0.9)) not in (None, at):
        assert waypoint is not None
        # A step longer than the radius could jump into a wall.
        step = min(stride, radius, distance(at, waypoint))
        if step <= TINY:
            break
        at = keep_off_walls(grid, along(at, direction(at, waypoint), step), radius)
        stride -= step
    return at


def neighbour_pairs(x: Floats, y: Floats, reach: float) -> tuple[Ints, Ints]:
    """Index pairs, each once, that include every two bodies within `reach` of each other."""
    count = len(x)
    if count < _FEW * 2:
        return _all_pairs(count)
    # Sorted by strip and then x, a body's neighbours are two runs: further along its strip, and in the next.
    span = float(x.max() - x.min()) + 4 * reach
    keys = np.floor(y / reach) * span + x
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    begins = np.concatenate([np.arange(1, count + 1), np.searchsorted(keys, keys + (span - reach))])
    counts = np.searchsorted(keys, np.concatenate([keys + reach, keys + (span + reach)]), "right") - begins
    first = np.repeat(np.concatenate([order, order]), counts)
    return first, order[np.arange(len(first)) + np.repeat(begins + counts - np.cumsum(counts), counts)]


@lru_cache(maxsize=_FEW * 2)
def _all_pairs(count: int) -> tuple[Ints, Ints]:
    first, second = np.triu_indices(count, 1)
    return first.astype(np.int64), second.astype(np.int64)


def separation(
    x: Floats, y: Floats, radius: Floats, give: Floats, step_x: Floats, step_y: Floats
) -> tuple[Floats, Floats]:
    """Steps changed so that bodies do not overlap. `give` is how readily each is pushed aside; 0 stands firm.

    A body stops pressing into a neighbour that it touches, and slides round it. Without that brake,
    those at the back of a crowd squeeze the front together faster than pushing can part it.
    """
    count = len(x)
    if count < 2:
        return step_x, step_y
    first, second = neighbour_pairs(x, y, 2 * float(radius.max()))
    apart_x, apart_y = x[second] - x[first], y[second] - y[first]
    room = radius[first] + radius[second]
    touching = np.flatnonzero(apart_x * apart_x + apart_y * apart_y < room * room)
    if not len(touching):
        return step_x, step_y
    first, second = first[touching], second[touching]
    # The nudges part bodies that share a spot, and break the tie when two meet exactly head-on.
    apart_x, apart_y = apart_x[touching] + 1e-7 * (second - first), apart_y[touching] + 2e-7
    gap = np.maximum(length(apart_x, apart_y), TINY)
    to_x, to_y, overlap = apart_x / gap, apart_y / gap, room[touching] - gap
    push = overlap * _PUSH / np.maximum(give[first] + give[second], TINY)
    firmness = np.minimum(overlap * 8, 1.0)

    # Each pair counts twice from here on, once for either body.
    me, to_x, to_y = np.concatenate([first, second]), np.concatenate([to_x, -to_x]), np.concatenate([to_y, -to_y])
    overlap, push, firmness = (np.concatenate([part, part]) for part in (overlap, push, firmness))
    own_x, own_y = step_x[me], step_y[me]
    pressing = np.maximum(own_x * to_x + own_y * to_y, 0.0)
    ahead = np.sign(pressing)
    brake = np.maximum(1 - np.bincount(me, overlap * ahead, count) * _BRAKE, 0.0)
    pressing *= firmness * (brake / np.maximum(np.bincount(me, ahead, count), 1.0))[me]
    back = push * give[me] + pressing
    slide = np.copysign(pressing * _SLIDE, own_x * to_y - own_y * to_x)
    return (
        step_x * brake + np.bincount(me, slide * to_y - back * to_x, count),
        step_y * brake - np.bincount(me, slide * to_x + back * to_y, count),
    )

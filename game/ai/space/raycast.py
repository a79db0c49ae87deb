"""Raycasts: straight lines over the grid. They are symmetric, and the gap between two diagonal cells is closed.

A line is followed from one grid line to the next, as in a DDA, and the cells on both sides of each crossing are
tested: first where it crosses the columns' borders, and then the rows'.
The scalar and array versions do the same arithmetic, so they always agree.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from .geometry import TINY, Bools, Floats, Ints, Point, all_true, direction, directions
from .grid import BLOCKS_SIGHT, BLOCKS_WALK, Grid

# Below this many lines, numpy's cost per call outweighs a plain loop.
_FEW = 14


def line_clear(grid: Grid, start: Point, end: Point, stopped_by: int = BLOCKS_SIGHT) -> bool:
    """Line of sight: whether no cell on the line, its ends included, has one of the flags `stopped_by`."""
    (x0, y0), (x1, y1) = start, end
    cells = grid.cells
    stride = grid.stride
    if not (0 <= x0 < grid.width and 0 <= x1 < grid.width and 0 <= y0 < grid.height and 0 <= y1 < grid.height):
        return False
    # Both ends are tested, as a line that leaves its cell exactly through a corner has no crossing beside that cell.
    if (cells[(int(y0) + 1) * stride + int(x0) + 1] | cells[(int(y1) + 1) * stride + int(x1) + 1]) & stopped_by:
        return False
    # `a` is the axis whose whole values are crossed, and `b` is the other.
    for a0, b0, a1, b1, across, down in ((x0, y0, x1, y1, 1, stride), (y0, x0, y1, x1, stride, 1)):
        if a1 < a0:
            a0, b0, a1, b1 = a1, b1, a0, b0
        first, last = int(a0), int(a1)
        if first != last:
            slope = (b1 - b0) / (a1 - a0)
            for crossing in range(first + 1, last + 1):
                before = crossing * across + int(b0 + (crossing - a0) * slope + 1.0) * down
                if (cells[before] | cells[before + across]) & stopped_by:
                    return False
    return True


def lines_clear(
    grid: Grid, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, stopped_by: int = BLOCKS_SIGHT
) -> Bools:
    """`line_clear` for arrays that broadcast together."""
    shape = np.broadcast(x0, y0, x1, y1).shape
    ends = np.empty((4, *shape))
    ends[0], ends[1], ends[2], ends[3] = x0, y0, x1, y1
    return segments_clear(grid, ends.reshape(4, -1), stopped_by).reshape(shape)


def segments_clear(grid: Grid, ends: Floats, stopped_by: int) -> Bools:
    """`line_clear` for each column of `ends`, whose rows are x0, y0, x1 and y1."""
    if ends.shape[1] < _FEW:
        return np.array([line_clear(grid, (a, b), (c, d), stopped_by) for a, b, c, d in ends.T.tolist()], np.bool_)
    if not (ends.item(ends.argmin()) >= 0 and ends.item(ends.argmax()) < min(grid.width, grid.height)):
        on_map = (ends >= 0) & (ends < np.array([[grid.width], [grid.height]] * 2))
        if not all_true(on_map):
            inside: Bools = np.logical_and.reduce(on_map)
            inside[inside] = segments_clear(grid, ends[:, inside], stopped_by)
            return inside
    whole = ends.astype(np.int64)
    at_ends = grid.flat[grid.stride + 1 :][whole[1::2] * grid.stride + whole[::2]]
    clear: Bools = np.logical_not((at_ends[0] | at_ends[1]) & stopped_by)
    clear[_stopped(grid, ends, whole, clear, stopped_by)] = False
    return clear


def _stopped(grid: Grid, ends: Floats, whole: Ints, wanted: Bools, flags: int) -> Ints:
    """The wanted lines that meet a stopping cell at a crossing, some more than once. `whole` is `ends` rounded down."""
    # These are (2, lines). In the first row x is the axis `a`, whose whole values are crossed, and in the second y is.
    start, end = ends[:2], ends[2:]
    run = end - start
    counts = np.abs(whole[2:] - whole[:2])
    counts *= wanted
    a0 = np.minimum(start, end).ravel()
    b0 = np.where(run < 0.0, end[::-1], start[::-1]).ravel()
    slope = (run[::-1] / np.where(counts, run, 1.0)).ravel()

    # These have an entry for each crossing: first of every line with the columns' borders, and then with the rows'.
    counts = counts.ravel()
    so_far = counts.cumsum()
    owner = np.arange(len(counts)).repeat(counts)
    crossing = np.arange(1, len(owner) + 1)
    crossing += (a0.astype(np.int64) + counts - so_far)[owner]
    b: Floats = np.subtract(crossing, a0[owner])
    b *= slope[owner]
    b += b0[owner]
    b += 1.0
    cells = b.astype(np.int64)
    split = so_far.item(len(wanted) - 1)
    cells[:split] *= grid.stride
    crossing[split:] *= grid.stride
    cells += crossing
    found = grid.flat[cells]
    cells[:split] += 1
    cells[split:] += grid.stride
    found |= grid.flat[cells]
    found &= flags
    stopped: Ints = owner[found.astype(np.bool_)] % len(wanted)
    return stopped


def can_walk(grid: Grid, start: Point, end: Point, radius: float) -> bool:
    """Whether a body no wider than a cell can go straight there: both of its sides have a clear line."""
    x, y = direction(start, end)
    x, y = x * radius, y * radius
    return line_clear(grid, (start[0] - y, start[1] + x), (end[0] - y, end[1] + x), BLOCKS_WALK) and line_clear(
        grid, (start[0] + y, start[1] - x), (end[0] + y, end[1] - x), BLOCKS_WALK
    )


def can_walk_many(grid: Grid, x0: Floats, y0: Floats, x1: Floats, y1: Floats, radius: float) -> Bools:
    """`can_walk` for arrays of shape (bodies,)."""
    x, y, _ = directions(x1 - x0, y1 - y0)
    sides = np.array([[radius], [-radius]])
    x, y = x * sides, y * sides
    left, right = lines_clear(grid, x0 - y, y0 + x, x1 - y, y1 + x, BLOCKS_WALK)
    both: Bools = left & right
    return both


def ray_lengths(grid: Grid, x: ArrayLike, y: ArrayLike, heading_x: Floats, heading_y: Floats, reach: float) -> Floats:
    """Tiles that each ray goes before sight is stopped, up to `reach`. The arrays broadcast; headings are unit."""
    steps = np.arange(math.ceil(reach) + 1.0)
    xs, ys, along_x, along_y = (part[..., None] for part in np.broadcast_arrays(x, y, heading_x, heading_y))
    lengths = np.full(xs.shape[:-1], float(reach))
    for start, speed in ((xs, along_x), (ys, along_y)):
        to_first = np.where(speed > 0, np.floor(start) + 1 - start, start - np.floor(start))
        gone = (to_first + steps) / np.maximum(np.abs(speed), TINY)
        beyond = gone + 1e-6
        stopped = grid.has_many(xs + along_x * beyond, ys + along_y * beyond, BLOCKS_SIGHT)
        lengths = np.minimum(lengths, np.where(stopped, gone, reach).min(axis=-1))
    return lengths


def visible_outline(grid: Grid, at: Point, facing: Point, reach: float, fov: float = 360, rays: int = 48) -> Floats:
    """The far edge of a view cone cut by walls, as (rays, 2) points. For drawing: its sines are not rounded."""
    angles = math.atan2(facing[1], facing[0]) + np.radians(np.linspace(-fov / 2, fov / 2, rays))
    cos, sin = np.cos(angles), np.sin(angles)
    lengths = ray_lengths(grid, at[0], at[1], cos, sin, reach)
    return np.stack([at[0] + cos * lengths, at[1] + sin * lengths], axis=1)

"""Raycasts: straight lines over the grid. They are symmetric, and the gap between two diagonal cells is closed.

A line is followed from one grid line to the next, as in a DDA, and the cells on both sides of each crossing are
tested: first where it crosses the columns' borders, and then the rows'.
The scalar and array versions do the same arithmetic, so they always agree.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from .geometry import TINY, Bools, Floats, Point, direction, directions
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
    ends = ends.reshape(4, -1)
    if ends.shape[1] < _FEW:
        each = [line_clear(grid, (a, b), (c, d), stopped_by) for a, b, c, d in ends.T.tolist()]
        return np.array(each, np.bool_).reshape(shape)
    starts_in_wall, ends_in_wall = grid.has_many(ends[::2], ends[1::2], stopped_by)
    clear: Bools = ~(starts_in_wall | ends_in_wall)
    clear &= (ends.min(axis=0) >= 0) & (ends[::2].max(axis=0) < grid.width) & (ends[1::2].max(axis=0) < grid.height)
    lines = np.flatnonzero(clear)
    ax, ay, bx, by = ends[:, lines]
    clear[lines[_stopped(grid, ax, ay, bx, by, 1, grid.stride, stopped_by)]] = False
    clear[lines[_stopped(grid, ay, ax, by, bx, grid.stride, 1, stopped_by)]] = False
    return clear.reshape(shape)


def _stopped(grid: Grid, a0: Floats, b0: Floats, a1: Floats, b1: Floats, across: int, down: int, flags: int) -> Bools:
    """Which lines meet a stopping cell where they cross a whole value of the axis `a`."""
    backward = a1 < a0
    a0, b0, a1, b1 = (np.where(backward, far, near) for near, far in ((a0, a1), (b0, b1), (a1, a0), (b1, b0)))
    first = a0.astype(np.int64)
    counts = a1.astype(np.int64) - first
    slope = (b1 - b0) / np.where(counts > 0, a1 - a0, 1.0)
    # One entry for each crossing of each line.
    line = np.repeat(np.arange(len(counts)), counts)
    crossing = np.arange(len(line)) + (first + 1 + counts - np.cumsum(counts))[line]
    before = crossing * across + (b0[line] + (crossing - a0[line]) * slope[line] + 1.0).astype(np.int64) * down
    stopped = np.zeros(len(counts), np.bool_)
    stopped[line[((grid.flat[before] | grid.flat[before + across]) & flags) != 0]] = True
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

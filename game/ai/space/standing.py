"""Bodies in partly blocked cells.

Most walls in real games are not on the grid, so a cell that a wall only clips counts as blocked, and yet someone can
stand in the rest of it. For sight, sound and paths they count as being at the nearest open place on their own side
of that wall.
"""

import math
from itertools import repeat

from .geometry import Floats, Point, distance
from .grid import Grid, Solid

_INSET = 0.01  # Tiles inside the open cell, so that rounding cannot put the place back on the border.
_DEEPEST = 0.5  # Tiles. Where no rectangle shows there to be room, a place this far in is inside the wall.
_FEW = 12  # For up to this many points, a plain loop is quicker than numpy.
_AROUND = [(across, down) for down in (-1, 0, 1) for across in (-1, 0, 1)]


def open_point(grid: Grid, at: Point, blocked_by: int) -> Point:
    """The place in an open cell that stands for `at`. It is `at` itself in an open cell, and deep in a wall."""
    index = grid.index(at[0], at[1])
    if not grid.cells[index] & blocked_by or not index:
        return at
    column, row = math.floor(at[0]), math.floor(at[1])
    nearby = [
        solid
        for across, down in _AROUND
        for solid in grid.solids.get(index + across + down * grid.stride, ())
        if solid.flags & blocked_by
    ]
    walls = [solid for solid in nearby if not _crosses(solid, at, at)]
    has_room = index in grid.solids and len(walls) == len(nearby)

    best = at
    best_gap = math.inf if has_room else _DEEPEST
    for across, down in _AROUND:
        left, top = column + across, row + down
        if not grid.has(left, top, blocked_by) and grid.index(left, top):
            place = _clamp(at[0], left), _clamp(at[1], top)
            gap = distance(at, place)
            if gap < best_gap and not any(_crosses(wall, at, place) for wall in walls):
                best = place
                best_gap = gap
    return best


def open_points(grid: Grid, x: Floats, y: Floats, blocked_by: int) -> tuple[Floats, Floats]:
    """`open_point` for two arrays of one shape. They are left as they are."""
    if x.size <= _FEW and not any(map(grid.has, x.ravel().tolist(), y.ravel().tolist(), repeat(blocked_by))):
        return x, y
    blocked = grid.has_many(x, y, blocked_by)
    if not blocked.any():
        return x, y
    x, y = x.astype(float), y.astype(float)
    places = [open_point(grid, at, blocked_by) for at in zip(x[blocked].tolist(), y[blocked].tolist(), strict=True)]
    x[blocked], y[blocked] = zip(*places, strict=True)
    return x, y


def _clamp(value: float, cell: int) -> float:
    return min(max(value, cell + _INSET), cell + 1 - _INSET)


def _crosses(solid: Solid, start: Point, end: Point) -> bool:
    """The slab test: whether some of a segment is strictly between both pairs of a rectangle's sides."""
    enters = 0.0
    leaves = 1.0
    for begin, finish, low, high in zip(start, end, (solid.left, solid.top), (solid.right, solid.bottom), strict=True):
        if begin != finish:
            first, second = sorted(((low - begin) / (finish - begin), (high - begin) / (finish - begin)))
            enters = max(enters, first)
            leaves = min(leaves, second)
        elif not low < begin < high:
            return False
    return enters < leaves

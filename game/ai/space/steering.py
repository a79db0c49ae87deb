"""Moving round bodies: off walls, and along a path. `crowding.py` keeps them apart."""

import math

import numpy as np

from .geometry import TINY, Floats, Point, along, direction, distance, length
from .grid import BLOCKS_WALK, Grid
from .paths import next_waypoint
from .standing import open_point

_FEW = 24  # Below this many bodies, a plain loop is quicker.


def keep_off_walls(grid: Grid, at: Point, radius: float) -> Point:
    """The nearest place at which a body centred on floor touches no wall. The radius is under half a cell."""
    x, y = at
    column, row = math.floor(x), math.floor(y)
    if not (0 <= column < grid.width and 0 <= row < grid.height):
        return at
    # Only the two cells beside its quarter of this cell, and the one on that corner, can be near enough.
    side_x = 1 if x - column > 0.5 else -1
    side_y = 1 if y - row > 0.5 else -1
    cells, index = grid.cells, (row + 1) * grid.stride + column + 1
    next_row = index + side_y * grid.stride
    beside, above = cells[index + side_x] & BLOCKS_WALK, cells[next_row] & BLOCKS_WALK
    if not (beside or above or cells[next_row + side_x] & BLOCKS_WALK):
        return x, y

    edge_x, edge_y = column + (side_x > 0), row + (side_y > 0)
    gap_x, gap_y = abs(edge_x - x), abs(edge_y - y)
    if beside or above:
        x = edge_x - side_x * radius if beside and gap_x < radius else x
        y = edge_y - side_y * radius if above and gap_y < radius else y
        return x, y
    gap_x, gap_y = gap_x + TINY, gap_y + TINY
    gap = math.sqrt(gap_x * gap_x + gap_y * gap_y)
    if gap < radius:
        return edge_x - side_x * (gap_x * radius / gap), edge_y - side_y * (gap_y * radius / gap)
    return x, y


def keep_many_off_walls(grid: Grid, x: Floats, y: Floats, radius: float) -> tuple[Floats, Floats]:
    """`keep_off_walls` for arrays of shape (bodies,)."""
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
    goal = keep_off_walls(grid, open_point(grid, goal, BLOCKS_WALK), radius)
    while stride > 0 and (waypoint := next_waypoint(grid, at, goal, radius * 0.9)) not in (None, at):
        assert waypoint is not None
        # A step longer than the radius could jump into a wall.
        step = min(stride, radius, distance(at, waypoint))
        if step <= TINY:
            break
        at = keep_off_walls(grid, along(at, direction(at, waypoint), step), radius)
        stride -= step
    return at

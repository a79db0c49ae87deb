"""What can be seen from a point, finer than a tile."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from game.ai.space import BLOCKS_SIGHT, Bools, Floats, Grid, ray_lengths
from game.records.units import Point

DETAIL = 8  # Samples along a tile's side.
_EVEN_RAYS = np.linspace(-math.pi, math.pi, 48, endpoint=False) + 0.01
_MOST_CORNERS = 200
_DENSE_RAYS = np.linspace(-math.pi, math.pi, 2 * _MOST_CORNERS, endpoint=False)


class Patch(NamedTuple):
    """Samples of a part of the map, as [row, column]."""

    tiles: pygame.Rect
    floor: Bools  # In the line of sight.
    shown: Bools  # That, and the walls that bound it.


def surroundings(grid: Grid, at: Point, reach: float) -> tuple[pygame.Rect, Bools]:
    """The tiles that can matter to sight from a point, and which of them stop it."""
    side = math.ceil(reach) + 1
    tiles = pygame.Rect(math.floor(at[0]) - side, math.floor(at[1]) - side, 2 * side + 1, 2 * side + 1)
    tiles = tiles.clip(0, 0, grid.width, grid.height) or pygame.Rect(0, 0, 1, 1)
    return tiles, grid.flags[tiles.top : tiles.bottom, tiles.left : tiles.right] & BLOCKS_SIGHT != 0


def visible_patch(grid: Grid, at: Point, reach: float) -> Patch:
    tiles, solid = surroundings(grid, at, reach)
    angles = _ray_angles(solid, (at[0] - tiles.x, at[1] - tiles.y))
    headings = np.stack([np.cos(angles), np.sin(angles)])
    outline = (headings * ray_lengths(grid, at[0], at[1], headings[0], headings[1], reach)).T + at
    canvas = pygame.Surface((tiles.width * DETAIL, tiles.height * DETAIL), depth=8)
    pygame.draw.polygon(canvas, 1, ((outline - tiles.topleft) * DETAIL).tolist())
    walls = solid.repeat(DETAIL, 1).repeat(DETAIL, 0)
    floor = (pygame.surfarray.pixels2d(canvas).T != 0) & ~walls
    return Patch(tiles, floor, floor | (walls & _grown_by_a_tile(floor)))


def _ray_angles(solid: Bools, at: Point) -> Floats:
    """Rays that pass just either side of each corner give shadows with exact edges, which do not shimmer."""
    cells = np.ones((solid.shape[0] + 2, solid.shape[1] + 2), np.bool_)
    cells[1:-1, 1:-1] = solid
    a, b, c, d = cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]
    rows, columns = np.nonzero(((a != b) | (c != d)) & ((a != c) | (b != d)))
    if len(rows) > _MOST_CORNERS:
        nearest = np.argsort(np.hypot(columns - at[0], rows - at[1]))[: _MOST_CORNERS // 2]
        rows, columns, even = rows[nearest], columns[nearest], _DENSE_RAYS
    else:
        even = _EVEN_RAYS
    corners = np.arctan2(rows - at[1], columns - at[0])
    return np.sort(np.concatenate([corners - 1e-3, corners + 1e-3, even]))


def _grown_by_a_tile(samples: Bools) -> Bools:
    grown = samples.copy()
    for view in (grown, grown.T):
        for shift in (1, 3, DETAIL - 4):
            before = view.copy(order="K")
            view[shift:] |= before[:-shift]
            view[:-shift] |= before[shift:]
    return grown

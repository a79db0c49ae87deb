"""What can be seen from a point, finer than a tile, and what the players see and have seen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ai.space import STOPS_SIGHT, Flags, Floats, Grid, ray_lengths
from game.records.units import Point

DETAIL = 8  # Samples along a tile's side.
SIGHT_REACH = 20
_EVEN_RAYS = np.linspace(-math.pi, math.pi, 48, endpoint=False) + 0.01
_MOST_CORNERS = 200
_DENSE_RAYS = np.linspace(-math.pi, math.pi, 2 * _MOST_CORNERS, endpoint=False)


class Patch(NamedTuple):
    """Samples of a part of the map, as [row, column]."""

    tiles: pygame.Rect
    floor: Flags  # In the line of sight.
    shown: Flags  # That, and the walls that bound it.


def surroundings(grid: Grid, at: Point, reach: float) -> tuple[pygame.Rect, Flags]:
    """The tiles that can matter to sight from a point, and which of them stop it."""
    side = math.ceil(reach) + 1
    tiles = pygame.Rect(math.floor(at[0]) - side, math.floor(at[1]) - side, 2 * side + 1, 2 * side + 1)
    tiles = tiles.clip(0, 0, grid.width, grid.height) or pygame.Rect(0, 0, 1, 1)
    return tiles, grid.flags[tiles.top : tiles.bottom, tiles.left : tiles.right] & STOPS_SIGHT != 0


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


def _ray_angles(solid: Flags, at: Point) -> Floats:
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


def _grown_by_a_tile(samples: Flags) -> Flags:
    grown = samples.copy()
    for view in (grown, grown.T):
        for shift in (1, 3, DETAIL - 4):
            before = view.copy(order="K")
            view[shift:] |= before[:-shift]
            view[:-shift] |= before[shift:]
    return grown


def _samples(tiles: pygame.Rect, corner: tuple[int, int], detail: int, stride: int = 1) -> tuple[slice, slice]:
    """Where some tiles are in an array that starts at the tile `corner`."""
    left, top, right, bottom = (edge * detail for edge in (*tiles.move(-corner[0], -corner[1]).topleft, *tiles.size))
    return slice(top + stride // 2, top + bottom, stride), slice(left + stride // 2, left + right, stride)


class Sight:
    """The players' sight of one level."""

    def __init__(self, width: int, height: int) -> None:
        self._map = pygame.Rect(0, 0, width, height)
        self._explored = np.zeros((height * DETAIL, width * DETAIL), np.bool_)
        self._grid: Grid | None = None
        self._patches: dict[Point, Patch] = {}

    @property
    def explored(self) -> Flags:
        """For each tile, as [row, column]."""
        return self._explored[DETAIL // 2 :: DETAIL, DETAIL // 2 :: DETAIL]

    def look(self, grid: Grid, eyes: Sequence[Point]) -> None:
        known, self._grid, self._patches = self._patches if grid is self._grid else {}, grid, {}
        for at in eyes:
            patch = self._patches[at] = known.get(at) or visible_patch(grid, at, SIGHT_REACH)
            if at not in known:
                self._explored[_samples(patch.tiles, (0, 0), DETAIL)] |= patch.shown

    def has_explored(self, at: Point) -> bool:
        inside = 0 <= at[0] < self._map.width and 0 <= at[1] < self._map.height
        return inside and bool(self._explored[int(at[1] * DETAIL), int(at[0] * DETAIL)])

    def sees(self, x: Floats, y: Floats) -> Flags:
        """Whether some part of a body at each place is in a player's line of sight."""
        across, down = np.array([[0, 0.3, -0.3, 0, 0], [0, 0, 0, 0.3, -0.3]])[..., None]
        seen = np.zeros(len(x), np.bool_)
        for tiles, floor, _ in self._patches.values():
            columns = np.floor((x + across - tiles.x) * DETAIL).astype(np.intp)
            rows = np.floor((y + down - tiles.y) * DETAIL).astype(np.intp)
            inside = (columns >= 0) & (columns < floor.shape[1]) & (rows >= 0) & (rows < floor.shape[0])
            seen |= (inside & floor[rows * inside, columns * inside]).any(axis=0)
        return seen

    def knowledge(self, tiles: pygame.Rect, detail: int) -> NDArray[np.uint8]:
        """For samples of these tiles: 0 unexplored, 1 remembered, 2 in sight. `detail` divides DETAIL."""
        known = np.zeros((tiles.height * detail, tiles.width * detail), np.uint8)
        layers = [(self._map, self._explored), *((patch.tiles, patch.shown) for patch in self._patches.values())]
        for index, (area, samples) in enumerate(layers):
            if both := tiles.clip(area):
                part = known[_samples(both, tiles.topleft, detail)]
                taken = samples[_samples(both, area.topleft, DETAIL, DETAIL // detail)]
                np.maximum(part, taken * np.uint8(2 if index else 1), out=part)
        return known

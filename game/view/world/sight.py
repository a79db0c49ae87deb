"""What the players see, and what they have explored."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ai.space import Bools, Floats, Grid
from game.records.units import Point
from game.view.world.visibility import DETAIL, Patch, surroundings, visible_patch

SIGHT_REACH = 20
UNEXPLORED, REMEMBERED, IN_SIGHT = 0, 7, 14
# Exploring spreads a few steps past what was seen and fades, so that a pillar leaves no black wedge in a room.
_BY_STEPS_LEFT = np.array([UNEXPLORED, 2, 5, REMEMBERED, REMEMBERED], np.uint8)


def _samples(tiles: pygame.Rect, corner: tuple[int, int], detail: int, stride: int = 1) -> tuple[slice, slice]:
    """Where some tiles are in an array that starts at the tile `corner`."""
    left, top, right, bottom = (edge * detail for edge in (*tiles.move(-corner[0], -corner[1]).topleft, *tiles.size))
    return slice(top + stride // 2, top + bottom, stride), slice(left + stride // 2, left + right, stride)


class Sight:
    """The players' sight of one level."""

    def __init__(self, width: int, height: int) -> None:
        self._map = pygame.Rect(0, 0, width, height)
        self._explored = np.zeros((height, width), np.uint8)
        self._grid: Grid | None = None
        self._patches: dict[Point, Patch] = {}

    @property
    def explored(self) -> Bools:
        """For each tile, as [row, column]."""
        return self._explored > UNEXPLORED

    def look(self, grid: Grid, eyes: Sequence[Point]) -> None:
        known, self._grid, self._patches = self._patches if grid is self._grid else {}, grid, {}
        for at in eyes:
            patch = self._patches[at] = known.get(at) or visible_patch(grid, at, SIGHT_REACH)
            if at not in known:
                part = self._explored[_samples(patch.tiles, (0, 0), 1)]
                np.maximum(part, _explored_from(patch, surroundings(grid, at, SIGHT_REACH)[1]), out=part)

    def has_explored(self, at: Point) -> bool:
        inside = 0 <= at[0] < self._map.width and 0 <= at[1] < self._map.height
        return inside and bool(self._explored[int(at[1]), int(at[0])])

    def sees(self, x: Floats, y: Floats) -> Bools:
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
        """From UNEXPLORED to IN_SIGHT for samples of these tiles. `detail` divides DETAIL."""
        around = tiles.inflate(2, 2)
        explored = np.zeros((around.height, around.width), np.uint8)
        if both := around.clip(self._map):
            explored[_samples(both, around.topleft, 1)] = self._explored[_samples(both, (0, 0), 1)]
        known = _smoothly_enlarged(explored, detail)
        for patch in self._patches.values():
            if both := tiles.clip(patch.tiles):
                shown = patch.shown[_samples(both, patch.tiles.topleft, DETAIL, DETAIL // detail)]
                known[_samples(both, tiles.topleft, detail)][shown] = IN_SIGHT
        return known


def _explored_from(patch: Patch, solid: Bools) -> NDArray[np.uint8]:
    most = len(_BY_STEPS_LEFT) - 1
    steps = patch.floor[DETAIL // 2 :: DETAIL, DETAIL // 2 :: DETAIL] * np.int8(most)
    for _ in range(most - 1):
        steps = np.maximum(steps, np.maximum(_most_beside(steps), _most_beside(steps.T).T) - 1) * ~solid
    explored: NDArray[np.uint8] = _BY_STEPS_LEFT[np.where(solid, _most_beside(_most_beside(steps).T).T, steps)]
    return explored


def _most_beside(values: NDArray[np.int8]) -> NDArray[np.int8]:
    """The largest of each value and those above and below it."""
    most = values.copy()
    np.maximum(most[1:], values[:-1], out=most[1:])
    np.maximum(most[:-1], values[1:], out=most[:-1])
    return most


def _smoothly_enlarged(tiles: NDArray[np.uint8], detail: int) -> NDArray[np.uint8]:
    """All but the outermost tiles, at `detail` samples each. Nothing bleeds into a tile that is 0."""
    inner = tiles[1:-1, 1:-1]
    small = pygame.Surface(tiles.shape[::-1], depth=32)
    pygame.surfarray.pixels_red(small)[:] = tiles.T
    large = pygame.transform.smoothscale(small, ((small.width - 1) * detail, (small.height - 1) * detail))
    start = (detail + 1) // 2
    smooth = pygame.surfarray.pixels_red(large).T[start:, start:][: len(inner) * detail, : inner.shape[1] * detail]
    enlarged: NDArray[np.uint8] = (inner > 0).repeat(detail, 1).repeat(detail, 0) * smooth
    return enlarged

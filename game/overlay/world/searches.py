"""The searchers' occupancy maps, as a wash over the cells where they think that a lost target could be."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.ai.space.occupancy import CERTAIN, OccupancyMap
from game.overlay import colours
from game.view import Camera

_LEVELS = 8  # Of opacity.
_FAINTEST = 22
_STRONGEST = 95


def draw_searches(surface: pygame.Surface, camera: Camera, maps: Sequence[OccupancyMap]) -> None:
    left, top, right, bottom = camera.bounds(1)
    size = camera.tile_px
    for occupancy in maps:
        x, y = occupancy.places()
        shown = (x > left) & (x < right) & (y > top) & (y < bottom)
        x, y = x[shown], y[shown]
        # Shades are relative to the likeliest cell, so that an old search shows as well as a new one.
        shares = occupancy.likelihood(x, y) * CERTAIN / max(max(occupancy.cells), 1)
        levels = np.rint(shares**3 * _LEVELS).astype(int).tolist()
        corners = (np.stack([x, y], axis=1) - 0.5) * size + camera.origin
        surface.fblits([(_cell(size, level), corner) for level, corner in zip(levels, corners.tolist(), strict=True)])


@lru_cache(maxsize=4 * _LEVELS)
def _cell(size: int, level: int) -> pygame.Surface:
    """With a gap round it, so that the floor and the grid still show."""
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    opacity = _FAINTEST + (_STRONGEST - _FAINTEST) * level // _LEVELS
    gap = max(1, size // 10)
    pygame.draw.rect(image, (*colours.SEARCH, opacity), image.get_rect().inflate(-gap, -gap), border_radius=gap)
    return image

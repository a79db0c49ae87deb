"""How brightly each cell is lit."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .geometry import Floats, Point, length
from .grid import BLOCKS_SIGHT, Grid
from .raycast import lines_clear


class Lamp(NamedTuple):
    at: Point
    radius: float  # Tiles.
    strength: float = 1.0  # The light at its centre.


def light_map(grid: Grid, lamps: Sequence[Lamp], ambient: float) -> Floats:
    """Light from 0 to 1 for each cell, looked up by `grid.index`.

    A lamp adds strength * (1 - distance / radius) to the cells whose centres it has a line to.
    """
    lamps = tuple(lamps)
    return grid.cached(BLOCKS_SIGHT, ("light", lamps, ambient), lambda: _add_up(grid, lamps, ambient))


def _add_up(grid: Grid, lamps: Sequence[Lamp], ambient: float) -> Floats:
    levels = np.full((grid.height + 2, grid.stride), float(ambient))
    for (x, y), radius, strength in lamps:
        if radius > 0 and grid.index(x, y):
            left, top = max(math.floor(x - radius), 0), max(math.floor(y - radius), 0)
            window = grid.flags[top : math.ceil(y + radius), left : math.ceil(x + radius)] & BLOCKS_SIGHT
            height, width = window.shape
            glow = _glow(window.tobytes(), width, Lamp((x - left, y - top), radius, strength))
            levels[top + 1 : top + 1 + height, left + 1 : left + 1 + width] += glow
    clamped: Floats = np.minimum(levels, 1.0).ravel()
    return clamped


@lru_cache(maxsize=2048)
def _glow(window: bytes, width: int, lamp: Lamp) -> Floats:
    """Keyed by the walls around the lamp, so that a door costs work only for the lamps near it."""
    flags = np.frombuffer(window, np.uint8).reshape(-1, width).copy()
    flags[math.floor(lamp.at[1]), math.floor(lamp.at[0])] = 0  # A lamp may hang on a wall.
    y, x = np.indices(flags.shape) + 0.5
    falloff = np.maximum(1 - length(x - lamp.at[0], y - lamp.at[1]) / lamp.radius, 0.0)
    glow: Floats = lamp.strength * falloff * lines_clear(Grid(flags), lamp.at[0], lamp.at[1], x, y)
    return glow

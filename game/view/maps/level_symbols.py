"""The marks on a level's picture. Each differs in shape as well as in colour."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.view.widgets import theme

_OVERSAMPLE = 4
_Outline = tuple[tuple[float, float], ...]


def _regular(corners: int, inner: float = 1.0) -> _Outline:
    """A polygon with a corner at the top; a star, if every other corner is drawn in."""
    spokes = ((math.tau * index / corners, inner if index % 2 else 1.0) for index in range(corners))
    return tuple((reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in spokes)


def _box(x: float, y: float) -> _Outline:
    return (-x, -y), (x, -y), (x, y), (-x, y)


_PLUS = tuple(
    corner
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
    for corner in ((x + 0.4 * y, y - 0.4 * x), (x - 0.4 * y, y + 0.4 * x), (0.4 * (x - y), 0.4 * (y + x)))
)


class Symbol(NamedTuple):
    label: str
    colour: theme.Colour
    outline: _Outline  # Within the unit circle or square.
    size: float = 1.0  # In cells.


# Back to front.
THINGS = {
    "light": Symbol("Light", (255, 242, 176), _regular(16, 0.55), 0.85),
    "door": Symbol("Door", theme.ORANGE, _box(0.95, 0.55)),
    "gate": Symbol("Boss gate", theme.BLOOD, _box(0.95, 0.55)),
    "ward": Symbol("Ward", theme.GOLD, _regular(8, 0.45), 1.3),
    "crate": Symbol("Crate", (207, 161, 101), _box(0.8, 0.8)),
    "point": Symbol("Query point", theme.VIOLET, _regular(4), 0.8),
    "pickup": Symbol("Pickup", theme.GOOD, _PLUS, 0.8),
    "sentry": Symbol("Sentry", theme.GOOD, _regular(3), 0.9),
    "hive": Symbol("Hive", (224, 88, 154), _regular(6), 1.15),
    "exit": Symbol("Exit", (70, 140, 255), _regular(10, 0.5), 1.3),
    "enemy": Symbol("Enemy", theme.BAD, ((1, 0), (-0.8, 0.8), (-0.35, 0), (-0.8, -0.8)), 1.1),
    "player": Symbol("Player start", theme.ACCENT_LIGHT, _regular(32)),
}
# Largest first, since one cell can be all three.
BAKED = {
    "doorway": Symbol("Doorway point", (96, 158, 120), _box(1, 1), 0.38),
    "corner": Symbol("Corner point", (122, 69, 181), _regular(3), 0.42),
    "cover": Symbol("Cover point", (23, 105, 138), _regular(16), 0.22),
}


@lru_cache(maxsize=256)
def symbol_image(symbol: Symbol, pixels: int, facing: tuple[float, float] = (1.0, 0.0)) -> pygame.Surface:
    side = (pixels + 2) * _OVERSAMPLE
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    (cos, sin), middle, reach = facing, side / 2, pixels * _OVERSAMPLE / 2
    corners = [(middle + reach * (x * cos - y * sin), middle + reach * (x * sin + y * cos)) for x, y in symbol.outline]
    image.fill((*symbol.colour[:3], 0))
    pygame.draw.polygon(image, symbol.colour, corners)
    if symbol not in BAKED.values():
        pygame.draw.lines(image, theme.INK, True, corners, max(2, min(6, pixels // 3)))
    return pygame.transform.smoothscale(image, (pixels + 2, pixels + 2))

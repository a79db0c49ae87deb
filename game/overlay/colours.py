"""The overlay's colours, and its markers in the world."""

import math
from functools import lru_cache
from typing import Literal

import pygame

from game.view.widgets import theme
from game.view.widgets.theme import Colour

# Blue to yellow, and dark to light, so that it reads with any kind of colour blindness. Markers grow with it too.
_RAMP = ((92, 76, 190), (56, 118, 196), (44, 160, 170), (140, 208, 120), (255, 238, 70))
SHADES = 16

WINNER, CLAIMED, REJECTED, PINNED = theme.BRIGHT, (255, 150, 70), (200, 200, 212), (255, 120, 215)
PATH, NOISE, LAST_KNOWN = theme.ACCENT_LIGHT, (170, 205, 255), (255, 166, 198)
FUTURE = (255, 196, 120)
SELECTED_FUTURE = (130, 255, 190)
STALE_FUTURE = (226, 172, 104)
OLD_FUTURE = (168, 160, 176)
ATTACK = (255, 92, 92)
SEARCH = (255, 150, 40)
BAKED = {"cover": (120, 190, 255), "corner": theme.GOLD, "doorway": theme.BRIGHT, "placed": theme.VIOLET}
DETAILS = (theme.BRIGHT, theme.GOLD, (120, 190, 255))

Shape = Literal["disc", "ring", "cross", "square", "diamond", "burst"]
_OVERSAMPLE = 4


@lru_cache(maxsize=SHADES)
def shade(step: int) -> Colour:
    """From 0, the lowest score, to SHADES - 1."""
    along = step / (SHADES - 1) * (len(_RAMP) - 1)
    stop = min(int(along), len(_RAMP) - 2)
    red, green, blue, _ = pygame.Color(_RAMP[stop]).lerp(_RAMP[stop + 1], along - stop)
    return red, green, blue


@lru_cache(maxsize=512)
def marker(shape: Shape, radius: int, colour: Colour, line: int = 2) -> pygame.Surface:
    """With a dark rim, so that it shows on any floor."""
    side = 2 * (radius + line + 1)
    large = pygame.Surface((side * _OVERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*theme.INK, 0))
    middle = side * _OVERSAMPLE // 2
    for ink, rim in ((theme.INK, _OVERSAMPLE), (colour, 0)):
        reach, width = radius * _OVERSAMPLE, line * _OVERSAMPLE + 2 * rim
        low, high = middle - reach, middle + reach
        if shape in ("disc", "ring"):
            pygame.draw.circle(large, ink, (middle, middle), reach + rim, width if shape == "ring" else 0)
        elif shape == "square":
            pygame.draw.rect(large, ink, pygame.Rect(low, low, 2 * reach, 2 * reach).inflate(2 * rim, 2 * rim), width)
        elif shape == "burst":  # Filled if it has no line.
            spokes = [(math.tau * corner / 16, reach * (0.5 if corner % 2 else 1) + rim * 1.5) for corner in range(16)]
            corners = [(middle + math.cos(turn) * out, middle + math.sin(turn) * out) for turn, out in spokes]
            pygame.draw.polygon(large, ink, corners, width if line else 0)
        elif shape == "cross":
            pygame.draw.line(large, ink, (low, low), (high, high), width)
            pygame.draw.line(large, ink, (low, high), (high, low), width)
        else:
            pygame.draw.polygon(large, ink, [(middle, low), (high, middle), (middle, high), (low, middle)], width)
    return pygame.transform.smoothscale(large, (side, side))


def stamp(surface: pygame.Surface, image: pygame.Surface, centre: tuple[int, int]) -> None:
    surface.blit(image, (centre[0] - image.width // 2, centre[1] - image.height // 2))

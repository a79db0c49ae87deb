"""Small cached pictures that effects are made of."""

from functools import lru_cache

import numpy as np
import pygame

from game.view.widgets.theme import INK, Colour

_GLYPHS = {
    "?": (" #### ", "##  ##", "    ##", "  ### ", "  ##  ", "      ", "  ##  ", "  ##  "),
    "!": ("##", "##", "##", "##", "##", "  ", "##"),
    "search": (" ###   ", "#   #  ", "#   #  ", "#   #  ", " ##### ", "    ###", "     ##"),
    "crosshair": (*["     #     "] * 3, "", "", "###  #  ###", "", "", *["     #     "] * 3),
}
_UNFILLED = (170, 180, 194)


@lru_cache(maxsize=128)
def glyph(name: str, dot: int, colour: Colour, filled_rows: int = 8) -> pygame.Surface:
    """An outlined sign in pixels of size `dot`, coloured from the bottom up."""
    rows = _GLYPHS[name]
    image = pygame.Surface((len(rows[0]) + 2, len(rows) + 2), pygame.SRCALPHA)
    marks = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    for x, y in marks:
        image.fill(INK, (x, y, 3, 3))
    for x, y in marks:
        image.set_at((x + 1, y + 1), colour if len(rows) - y <= filled_rows else _UNFILLED)
    return _run_length_coded(pygame.transform.scale_by(image, dot))


@lru_cache(maxsize=256)
def bar(width: int, filled: int, dot: int, colour: Colour) -> pygame.Surface:
    image = pygame.Surface((width + 2, 3))
    image.fill(INK)
    image.fill((60, 64, 86), (1, 1, width, 1))
    image.fill(colour, (1, 1, filled, 1))
    return pygame.transform.scale_by(image, dot)


@lru_cache(maxsize=128)
def shadow(width: int, dot: int) -> pygame.Surface:
    """An oval that is `width` pixels of the art across."""
    image = pygame.Surface((width, max(2, round(width * 0.55))), pygame.SRCALPHA)
    pygame.draw.ellipse(image, (*INK, 105), image.get_rect())
    return _run_length_coded(pygame.transform.scale_by(image, dot))


@lru_cache(maxsize=512)
def speck(size: int, colour: Colour, opacity: int) -> pygame.Surface:
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    image.fill((*colour[:3], opacity))
    return image


@lru_cache(maxsize=128)
def glow(radius: int, colour: Colour) -> pygame.Surface:
    """A soft disc on black, to be added."""
    offsets = (np.arange(2 * radius) + 0.5) / max(1, radius) - 1
    falloff = np.maximum(0, 1 - np.hypot(offsets[:, None], offsets)) ** 1.6
    image = pygame.Surface(falloff.shape, depth=32)
    pygame.surfarray.blit_array(image, (falloff[..., None] * colour[:3]).astype(np.uint8))
    return image


def add_glow(surface: pygame.Surface, centre: tuple[float, float], radius: float, colour: Colour) -> None:
    size = max(1, round(radius))
    surface.blit(glow(size, colour), (centre[0] - size, centre[1] - size), special_flags=pygame.BLEND_RGB_ADD)


def _run_length_coded(image: pygame.Surface) -> pygame.Surface:
    image.set_alpha(255, pygame.RLEACCEL)
    return image

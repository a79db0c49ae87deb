"""Cached boxes and icons. Smooth ones are drawn large and scaled down."""

from functools import lru_cache
from itertools import pairwise
from typing import Literal

import pygame

from game.view.widgets.theme import Colour

_OVERSAMPLE = 4

Icon = Literal[
    "left", "right", "up", "down", "play", "pause", "step", "back", "tick", "cross", "dot", "plus", "minus", "endless"
]
_Shape = tuple[tuple[float, float], ...]

# On a square from 0 to 10.
_STROKES: dict[str, tuple[_Shape, ...]] = {
    "left": (((6.5, 1.5), (3, 5), (6.5, 8.5)),),
    "right": (((3.5, 1.5), (7, 5), (3.5, 8.5)),),
    "up": (((1.5, 6.5), (5, 3), (8.5, 6.5)),),
    "down": (((1.5, 3.5), (5, 7), (8.5, 3.5)),),
    "tick": (((1.2, 5.4), (4, 8), (8.8, 2.2)),),
    "cross": (((2, 2), (8, 8)), ((8, 2), (2, 8))),
    "plus": (((1.5, 5), (8.5, 5)), ((5, 1.5), (5, 8.5))),
    "minus": (((1.5, 5), (8.5, 5)),),
}
_FILLS: dict[str, tuple[_Shape, ...]] = {
    "play": (((2, 0.5), (9.5, 5), (2, 9.5)),),
    "pause": (((1.5, 1), (4, 1), (4, 9), (1.5, 9)), ((6, 1), (8.5, 1), (8.5, 9), (6, 9))),
    "step": (((1, 1), (7, 5), (1, 9)), ((7, 1), (9, 1), (9, 9), (7, 9))),
    "back": (((9, 1), (3, 5), (9, 9)), ((1, 1), (3, 1), (3, 9), (1, 9))),
}


@lru_cache(maxsize=768)
def box(size: tuple[int, int], fill: Colour, edge: Colour | None, radius: int, line: int) -> pygame.Surface:
    """A rounded rectangle. Only its corners are oversampled, so a large one is cheap too."""
    width, height = size
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill(edge or fill)
    image.fill(fill, image.get_rect().inflate(-2 * line, -2 * line))
    radius = min(radius, width // 2, height // 2)
    if radius > 0:
        large = pygame.Surface((2 * radius * _OVERSAMPLE,) * 2, pygame.SRCALPHA)
        large.fill((*(edge or fill)[:3], 0))
        pygame.draw.circle(large, edge or fill, large.get_rect().center, radius * _OVERSAMPLE)
        pygame.draw.circle(large, fill, large.get_rect().center, (radius - line) * _OVERSAMPLE)
        disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            corner = pygame.Rect(right * (width - radius), low * (height - radius), radius, radius)
            image.fill((0, 0, 0, 0), corner)
            image.blit(disc, corner, (right * radius, low * radius, radius, radius), pygame.BLEND_RGBA_MAX)
    return image


@lru_cache(maxsize=256)
def stepped_box(size: tuple[int, int], fill: Colour, edge: Colour | None, steps: int, dot: int) -> pygame.Surface:
    """A rectangle with `steps` pixels of size `dot` cut from each corner."""
    image = pygame.Surface(size, pygame.SRCALPHA)
    whole = image.get_rect()
    steps = min(steps, min(size) // (4 * dot))
    layers = [(whole, edge, steps), (whole.inflate(-2 * dot, -2 * dot), fill, max(0, steps - 1))] if edge else []
    for rect, colour, cut in layers or [(whole, fill, steps)]:
        for step in range(cut + 1):
            image.fill(colour, rect.inflate(-2 * dot * step, -2 * dot * (cut - step)))
    return image


@lru_cache(maxsize=256)
def icon(name: Icon, size: int, colour: Colour) -> pygame.Surface:
    """A square picture, `size` real pixels wide."""
    side = size * _OVERSAMPLE
    unit = side / 10
    large = pygame.Surface((side, side), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    if name == "dot":
        pygame.draw.circle(large, colour, (side / 2, side / 2), side / 2)
    if name == "endless":
        for x in (2.9, 7.1):
            pygame.draw.circle(large, colour, (x * unit, side / 2), 2.6 * unit, round(1.1 * unit))
    for shape in _FILLS.get(name, ()):
        pygame.draw.polygon(large, colour, [(x * unit, y * unit) for x, y in shape])
    for shape in _STROKES.get(name, ()):
        for start, end in pairwise(shape):
            for step in range(side + 1):
                pygame.draw.circle(large, colour, pygame.Vector2(start).lerp(end, step / side) * unit, 0.95 * unit)
    return pygame.transform.smoothscale(large, (size, size))

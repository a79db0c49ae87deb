"""Stand-ins for missing art, so that a new kind of enemy is playable before anyone has drawn it."""

import math

import pygame

from game.view.art.sheets import Animation, Layout
from game.view.camera import ART_PX
from game.view.widgets import theme

_DIRECTIONS = 8
# For each column: the legs' stride, the body's lift and forward lunge, and how much it is flattened.
_POSES = (
    *((0, 0, 0, 0), (0, 1, 0, 0)),
    *((1, 1, 0, 0), (0, 0, 0, 0), (-1, 1, 0, 0), (0, 0, 0, 0)),
    *((0, 3, -2, 0), (1, 0, 3, 0)),
    *((0, -1, 0, 0.2), (0, -3, 0, 0.4)),
)
_ANIMATIONS = {
    "idle": Animation(first=0, frames=2, fps=3),
    "walk": Animation(first=2, frames=4, fps=9),
    "run": Animation(first=2, frames=4, fps=15),
    "windup": Animation(first=6),
    "attack": Animation(first=7),
    "die": Animation(first=8, frames=2, loop=False),
}


def creature(colour: pygame.Color, radius: float) -> tuple[pygame.Surface, Layout]:
    """A beetle whose head and eyes show which way it faces."""
    body = max(5, min(60, round(radius * ART_PX)))
    side = 4 * body + 12
    sheet = pygame.Surface((side * len(_POSES), side * _DIRECTIONS), pygame.SRCALPHA)
    for row in range(_DIRECTIONS):
        ahead = pygame.Vector2(1, 0).rotate(360 * row / _DIRECTIONS)
        for column, pose in enumerate(_POSES):
            frame = sheet.subsurface(column * side, row * side, side, side)
            _draw_beetle(frame, colour, body, ahead, *pose)
            _outline(frame)
    return sheet, Layout(frame=(side, side), directions=_DIRECTIONS, animations=_ANIMATIONS)


def token(colour: pygame.Color, radius: float) -> tuple[pygame.Surface, Layout]:
    """A bead, for a prop or a shot."""
    size = max(2, round(radius * ART_PX))
    image = pygame.Surface((2 * size + 4,) * 2, pygame.SRCALPHA)
    _draw_ball(image, colour, pygame.Vector2(image.get_rect().center), size, 0)
    _outline(image)
    return image, Layout(frame=image.size)


def _draw_beetle(
    frame: pygame.Surface,
    colour: pygame.Color,
    body: int,
    ahead: pygame.Vector2,
    stride: float,
    lift: float,
    lunge: float,
    flat: float,
) -> None:
    ground = pygame.Vector2(frame.get_rect().center)
    centre = ground + ahead * lunge - (0, 3 + lift)
    colour = colour.lerp(theme.INK, flat)
    for index, angle in enumerate((50, 95, 140, -140, -95, -50)):
        reach = ahead.rotate(angle + 16 * stride * (-1) ** index * math.copysign(1, angle)) * (body + 4)
        foot = ground + pygame.Vector2(reach.x, reach.y * 0.75)
        pygame.draw.lines(frame, colour.lerp(theme.INK, 0.5), False, (centre, centre.lerp(foot, 0.8) - (0, 2), foot))
    head = centre + pygame.Vector2(ahead.x, ahead.y * 0.8) * body * 0.85
    parts = [(centre - ahead * body * 0.2, body, colour), (head, body * 0.66, colour.lerp(theme.BRIGHT, 0.15))]
    for at, size, shade in sorted(parts, key=lambda part: part[0].y):
        _draw_ball(frame, shade, at, size, flat)
    if not flat:
        for turn in (-48, 48):
            eye = head + ahead.rotate(turn) * body * 0.45
            frame.fill(theme.INK, (round(eye.x) - 1, round(eye.y) - 1, 2, 3))
            frame.fill((255, 242, 176), (round(eye.x) - 1, round(eye.y) - 1, 2, 2))


def _draw_ball(image: pygame.Surface, colour: pygame.Color, at: pygame.Vector2, size: float, flat: float) -> None:
    shades = (colour.lerp(theme.INK, 0.45), colour, colour.lerp(theme.BRIGHT, 0.4))
    for shade, share, shift in zip(shades, (1.0, 0.8, 0.32), (0.0, 0.14, 0.36), strict=True):
        oval = pygame.Rect(0, 0, round(2 * size * share), round(2 * size * share * (0.92 - flat)))
        oval.center = round(at.x - size * shift * 0.7), round(at.y - size * shift)
        pygame.draw.ellipse(image, shade, oval)


def _outline(image: pygame.Surface) -> None:
    figure, shape = image.copy(), pygame.mask.from_surface(image).to_surface(setcolor=theme.INK, unsetcolor=(0,) * 4)
    image.fblits([(shape, offset) for offset in ((1, 0), (-1, 0), (0, 1), (0, -1))])
    image.blit(figure)

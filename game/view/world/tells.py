"""Warnings of where an attack is about to land."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import pygame

from game.ai.space import ray_lengths
from game.view.playback import Effect
from game.view.world.moment import Body, Moment

_MOST_TELLS = 16
_GAVE_UP = ("idle", "walk", "run", "stunned", "die")  # Poses that mean a wind-up was broken off.
_DANGER = (255, 92, 64)


def draw_windups(surface: pygame.Surface, moment: Moment) -> None:
    winding = {body.number: body for body in moment.bodies if body.health > 0 and body.pose not in _GAVE_UP}
    tells = (
        (winding.pop(index), effect, age)
        for effect, age in moment.effects("windup", anywhere=True)
        if (index := moment.playback.enemy_index(effect.event.by)) is not None and index in winding
    )
    for body, effect, age in islice(tells, _MOST_TELLS):
        ahead = pygame.Vector2(effect.at) - effect.source
        ahead = ahead.normalize() if ahead else pygame.Vector2(1, 0).rotate(360 * body.turn)
        (_draw_lane if effect.event.radius else _draw_fan)(surface, moment, body, effect, ahead, age / effect.lifetime)


def _draw_lane(
    surface: pygame.Surface, moment: Moment, body: Body, effect: Effect, ahead: pygame.Vector2, progress: float
) -> None:
    reach = min(effect.event.radius or 0.0, 64.0)
    length = ray_lengths(moment.grid, body.x, body.y, np.array([ahead.x]), np.array([ahead.y]), reach)[0]
    start, along = pygame.Vector2(body.left, body.top), ahead * float(length) * moment.tile_px
    side = ahead.rotate(90) * body.look.radius * moment.tile_px
    whole, filled = (
        [start - side, start + side, start + side + end, start - side + end] for end in (along, along * progress)
    )
    draw_filling(surface, whole, filled, moment.dot)


def _draw_fan(
    surface: pygame.Surface, moment: Moment, body: Body, _: Effect, ahead: pygame.Vector2, progress: float
) -> None:
    start, inner = pygame.Vector2(body.left, body.top), body.look.radius + 0.05
    rays = [ahead.rotate(angle) * moment.tile_px for angle in range(-36, 37, 12)]
    near = [start + ray * inner for ray in reversed(rays)]
    whole, filled = (near + [start + ray * (inner + 0.65 * share) for ray in rays] for share in (1.0, progress))
    draw_filling(surface, whole, filled, moment.dot)


def draw_filling(
    surface: pygame.Surface, whole: Sequence[pygame.Vector2], filled: Sequence[pygame.Vector2], dot: int
) -> None:
    """A translucent outline that fills up as the blow nears, in pixels of the art's size."""
    xs, ys = [point.x for point in whole], [point.y for point in whole]
    area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2 * dot, max(ys) - min(ys) + 2 * dot)
    area = area.clip(surface.get_clip())
    layer = pygame.Surface((area.width // dot, area.height // dot), pygame.SRCALPHA)
    for shape, opacity, line in ((whole, 56, 0), (filled, 130, 0), (whole, 230, 1)):
        pygame.draw.polygon(layer, (*_DANGER, opacity), [(point - area.topleft) / dot for point in shape], line)
    surface.blit(pygame.transform.scale_by(layer, dot), area)

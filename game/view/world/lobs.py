"""Lobbed shots: the mark where one will land, its arc, and the blast. Fog never hides a mark."""

import math

import numpy as np
import pygame

from game.ai.space import ray_lengths
from game.records.snapshot import Shot
from game.records.units import Point
from game.view.art import stamps
from game.view.widgets import theme
from game.view.world.moment import Moment
from game.view.world.tells import draw_filling

_MOST = 12
_WIDEST = 8.0  # Tiles of radius that are drawn.
_ARC_HEIGHT = 2.6  # Tiles.
_FIRE = (200, 110, 30)
_ANGLES = np.linspace(0, math.tau, 48, endpoint=False)


def draw_lobs(surface: pygame.Surface, moment: Moment) -> None:
    lobs = [(shot, shot.lands_at, at) for shot, at in moment.playback.shots_at(moment.alpha) if shot.lands_at]
    for shot, lands_at, at in [lob for lob in lobs if moment.in_view(lob[1], lob[0].radius)][:_MOST]:
        _draw_mark(surface, moment, shot, lands_at)
        _draw_pod(surface, moment, shot, at)
    for effect, age in moment.effects("blast", _MOST):
        _draw_blast(surface, moment, effect.at, effect.event.radius or 0.0, age / effect.lifetime)


def _outline(moment: Moment, centre: Point, radius: float, most: float) -> list[pygame.Vector2]:
    """A circle in pixels, cut by the walls that would stop a blast of radius `most`."""
    cos, sin = np.cos(_ANGLES), np.sin(_ANGLES)
    lengths = np.minimum(ray_lengths(moment.grid, *centre, cos, sin, min(most, _WIDEST)), radius) * moment.tile_px
    middle = pygame.Vector2(moment.to_screen(centre))
    return [middle + offset for offset in zip((cos * lengths).tolist(), (sin * lengths).tolist(), strict=True)]


def _draw_mark(surface: pygame.Surface, moment: Moment, shot: Shot, lands_at: Point) -> None:
    whole = _outline(moment, lands_at, shot.radius, shot.radius)
    draw_filling(surface, whole, _outline(moment, lands_at, shot.radius * shot.progress, shot.radius), moment.dot)
    blinks = shot.progress > 0.6 and int(moment.seconds * 12) % 2
    stud = stamps.speck(2 * moment.dot, theme.BRIGHT if blinks else theme.GOLD, 255)
    surface.fblits([(stud, point - (moment.dot, moment.dot)) for point in whole[::2]])


def _draw_pod(surface: pygame.Surface, moment: Moment, shot: Shot, at: Point) -> None:
    x, y = moment.to_screen(at)
    oval = stamps.shadow(8, moment.dot)
    surface.blit(oval, (x - oval.width // 2, y - oval.height // 2))
    y -= round(4 * shot.progress * (1 - shot.progress) * _ARC_HEIGHT * moment.tile_px)
    stamps.add_glow(surface, (x, y), 0.8 * moment.tile_px, _FIRE)
    image, left, top = moment.sprites.thing(shot.sprite, 0.2).frame("idle", moment.seconds, 0.0, moment.tile_px)
    surface.blit(image, (x + left, y + top))


def _draw_blast(surface: pygame.Surface, moment: Moment, at: Point, radius: float, progress: float) -> None:
    radius = min(radius, _WIDEST)
    heat = round(4 * (1 - progress)) / 4  # In steps, as glows are cached by colour.
    glow = round(255 * heat), round(170 * heat), round(70 * heat)
    stamps.add_glow(surface, moment.to_screen(at), 1.5 * radius * moment.tile_px, glow)
    front = radius * (1 - (1 - progress) ** 4)
    for share, colour, dots in ((1.0, theme.GOLD, 3), (0.7, _FIRE, 2)):
        speck = stamps.speck(dots * moment.dot, colour, round(255 * heat))
        middle = pygame.Vector2(speck.size) / 2
        surface.fblits([(speck, point - middle) for point in _outline(moment, at, front * share, radius)])

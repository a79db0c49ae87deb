"""How far a noise or an alarm carries. Only news gets a ring, so that a firefight is not hidden under them."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pygame

from game.ai.space import WALL
from game.view.art import stamps
from game.view.playback import Effect
from game.view.widgets import theme
from game.view.world.moment import Moment

_MOST_RINGS = 3  # Of each type.
_MOST_WEIGHED = 32
_NOISE_SECONDS = 0.6
_ALARM_SECONDS = 0.9
_REPEAT_TICKS = 110
_SAME_PLACE = 6.0  # Tiles.
_DOTS_A_TILE = 2.5


def draw_rings(surface: pygame.Surface, moment: Moment) -> None:
    for effect, progress in islice(_news(moment, "noise", _NOISE_SECONDS), _MOST_RINGS):
        _draw_ring(surface, moment, effect, progress, theme.TEXT, moment.dot)
    for effect, progress in islice(_news(moment, "alarm", _ALARM_SECONDS), _MOST_RINGS):
        _draw_ring(surface, moment, effect, progress, theme.BAD, moment.dot + 1)


def _news(moment: Moment, type: str, seconds: float) -> Iterator[tuple[Effect, float]]:
    """Rings that are still spreading, newest first, less those that repeat an earlier one."""
    recent = list(moment.effects(type, _MOST_WEIGHED))
    for place, (effect, age) in enumerate(recent):
        is_footstep = effect.event.name == "steps"  # Always shown, as it is what a sneaking player watches.
        if age < seconds and (is_footstep or not any(_repeats(effect, old) for old, _ in recent[place + 1 :])):
            yield effect, age / seconds


def _repeats(new: Effect, old: Effect) -> bool:
    no_louder = (new.event.radius or 0) <= (old.event.radius or 0)
    return no_louder and new.tick - old.tick < _REPEAT_TICKS and math.dist(new.at, old.at) < _SAME_PLACE


def _draw_ring(
    surface: pygame.Surface, moment: Moment, effect: Effect, progress: float, colour: theme.Colour, size: int
) -> None:
    """Dots on the floor only: none on walls, or in the dark that nobody has explored."""
    reach, grid = effect.event.radius or 0.0, moment.grid
    count = min(400, max(16, round(reach * math.tau * _DOTS_A_TILE)))
    angles = np.arange(count) * (math.tau / count)
    places = np.stack([np.cos(angles), np.sin(angles)], axis=1) * reach * (1 - (1 - progress) ** 3) + effect.at
    places = places[((places >= 0) & (places < (grid.width, grid.height))).all(axis=1)]
    columns, rows = places.astype(int).T
    shown = grid.flags[rows, columns] & WALL != WALL
    if moment.sight is not None:
        shown &= moment.sight.explored[rows, columns]
    image = stamps.speck(size, colour, 16 * round(12 * (1 - progress**3)))
    surface.fblits([(image, pixel) for pixel in (places[shown] * moment.tile_px + moment.origin).tolist()])

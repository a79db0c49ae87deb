"""Noise as it spreads: a wave that goes round corners and dies in walls, as far as ordinary ears would hear it."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
import pygame

from game.ai.space import BLOCKS_SIGHT, Floats, Grid, sound_distances
from game.overlay import colours
from game.records.frame import Frame
from game.records.units import Point
from game.view import Camera
from game.view.widgets import Ui, theme

_MOST_WAVES, _WAVE_TICKS = 3, 42
_SAMPLES_ACROSS = 40


@dataclass
class _Wave:
    at: Point
    radius: float
    tick: int
    heard: tuple[Floats, Floats] | None = None  # Places, and how far the sound has come to each.


class Noises:
    def __init__(self) -> None:
        self._waves: deque[_Wave] = deque(maxlen=_MOST_WAVES)

    def take(self, frame: Frame) -> None:
        for event in frame.snapshot.events:
            if event.type not in ("noise", "alarm") or not event.at or not event.radius:
                continue
            # One wave will do for a burst of shots, or for a pack that calls out together.
            fresh = (wave for wave in self._waves if wave.radius == event.radius and 0 <= frame.tick - wave.tick < 10)
            if all(math.dist(wave.at, event.at) > event.radius / 2 for wave in fresh):
                self._waves.append(_Wave(event.at, event.radius, frame.tick))

    def clear(self) -> None:
        self._waves.clear()

    def draw(self, ui: Ui, camera: Camera, grid: Grid, tick: int) -> None:
        for wave in self._waves:
            if not 0 <= tick - wave.tick < _WAVE_TICKS:
                continue
            places, distances = wave.heard = wave.heard or _spread(grid, wave)
            share = (tick - wave.tick + 1) / _WAVE_TICKS
            front = _contour(places, distances, wave.radius * (1 - (1 - share) ** 1.5))
            colour = pygame.Color(colours.NOISE).lerp(theme.FAINT, share * share)
            for start, end in (front * camera.tile_px + camera.origin).tolist():
                pygame.draw.line(ui.surface, colour, start, end, max(1, ui.px(2)))


def _spread(grid: Grid, wave: _Wave) -> tuple[Floats, Floats]:
    """Samples that line up with the cells, so that the front ends at walls."""
    gap = 2.0 ** max(-1, math.ceil(math.log2(2 * wave.radius / _SAMPLES_ACROSS)))
    steps = np.arange(-(wave.radius // gap) - 2, wave.radius // gap + 3) * gap + gap / 2
    x, y = np.meshgrid(wave.at[0] // gap * gap + steps, wave.at[1] // gap * gap + steps)
    in_air = (x > 0) & (y > 0) & (x < grid.width) & (y < grid.height)
    in_air &= ~grid.has_many(x.ravel(), y.ravel(), BLOCKS_SIGHT).reshape(x.shape)
    distances = np.full(x.shape, np.nan)
    distances[in_air] = sound_distances(grid, wave.at, x[in_air], y[in_air], wave.radius + 2 * gap + 1)
    return np.stack([x, y], axis=-1), np.where(np.isinf(distances), np.nan, distances)


def _contour(places: Floats, distances: Floats, level: float) -> Floats:
    """Where the distance is `level`, as (segments, 2 ends, 2), by marching squares."""
    corners = [np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, 1:], np.s_[1:, :-1], np.s_[:-1, :-1]]
    above = np.stack([distances[corner] - level for corner in corners], axis=-1)
    here, there = above[..., :-1], above[..., 1:]
    crossed = ((here < 0) & (there >= 0)) | ((here >= 0) & (there < 0))
    rows, columns, sides = np.nonzero(crossed & (crossed.sum(axis=-1, keepdims=True) == 2))
    share = here[rows, columns, sides] / (here[rows, columns, sides] - there[rows, columns, sides])
    down, across = np.array([0, 0, 1, 1, 0]), np.array([0, 1, 1, 0, 0])
    start, end = (places[rows + down[side], columns + across[side]] for side in (sides, sides + 1))
    ends: Floats = start + (end - start) * share[:, None]
    return ends.reshape(-1, 2, 2)

"""Noise as it spreads: a wave that goes round corners and dies in walls, as far as ordinary ears would hear it."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from game.ai.space import STOPS_SIGHT, Floats, Grid, sound_distances
from game.overlay import colours
from game.records.frame import Frame
from game.records.units import Point
from game.view import Camera
from game.view.widgets import Ui

_MOST_WAVES, _WAVE_TICKS = 4, 42
_SAMPLES_ACROSS = 40
_BANDS = 3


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
            behind = ((tick - wave.tick + 4) / _WAVE_TICKS * 1.1 * wave.radius - distances) / _gap(wave) * 2
            for band in range(_BANDS):
                dot = ui.px(2.2 - 0.6 * band) or 1
                image = colours.marker("disc", dot, colours.NOISE, 0)
                corners = places[(behind >= band) & (behind < band + 1)] * camera.tile_px + camera.origin
                ui.surface.fblits([(image, corner) for corner in (corners - image.width // 2).tolist()])


def _gap(wave: _Wave) -> float:
    return max(1 / 3, 2 * wave.radius / _SAMPLES_ACROSS)


def _spread(grid: Grid, wave: _Wave) -> tuple[Floats, Floats]:
    steps = np.arange(-wave.radius, wave.radius, _gap(wave))
    x, y = (part.ravel() for part in np.meshgrid(wave.at[0] + steps, wave.at[1] + steps))
    open_air = (x > 0) & (y > 0) & (x < grid.width) & (y < grid.height) & ~grid.have(x, y, STOPS_SIGHT)
    x, y = x[open_air], y[open_air]
    return np.stack([x, y], axis=1), sound_distances(grid, wave.at, x, y, wave.radius)

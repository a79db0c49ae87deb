"""Behind the title's menu: a bot's game, and the game's name."""

from contextlib import suppress
from functools import lru_cache

import numpy as np
import pygame

from game.ai.problems import BadInput
from game.app.playing.clock import Clock
from game.app.playing.source import random_seed
from game.content.launch import WorldOptions, prepare
from game.records.units import tick_at
from game.runner.session import Session
from game.view import Camera, Renderer
from game.view.widgets import theme

_LONGEST_GAME = tick_at(120)
_FADE_TICKS = 40
_OFF_CENTRE = 0.17  # Of the window's width: the action stays clear of the menu.

_LETTERS = (
    ".####. ##..## ###### ###### ##.... .####. ##..## ##..##",
    "##..## ##..## ..##.. ##.... ##.... ##..## ###.## ##.##.",
    "##..## ##..## ..##.. ##.... ##.... ##..## ###.## ####..",
    "##..## ##..## ..##.. #####. ##.... ###### ###### ###...",
    "##..## ##..## ..##.. ##.... ##.... ##..## ##.### ####..",
    "##..## ##..## ..##.. ##.... ##.... ##..## ##.### ##.##.",
    ".####. .####. ..##.. ##.... ###### ##..## ##..## ##..##",
)
_FIRST_HALF = 21  # Columns in "OUT".
_COLD = (theme.BRIGHT, theme.BRIGHT, theme.BRIGHT, theme.ACCENT_LIGHT, theme.ACCENT_LIGHT, theme.ACCENT, theme.ACCENT)
_HOT = (theme.GOLD, theme.GOLD, theme.ORANGE, theme.ORANGE, theme.BAD, theme.BAD, theme.BLOOD)


class Backdrop:
    """Silent, and never recorded. If the game's files are broken it stays blank; starting a game says why."""

    def __init__(self) -> None:
        self._clock, self._camera = Clock(), Camera()
        self._camera.shakes = False
        self._game: tuple[Session, Renderer] | None = None
        with suppress(BadInput):
            self._start()

    def update(self, seconds: float) -> None:
        if not self._game:
            return
        session, renderer = self._game
        for _ in range(self._clock.due(seconds)):
            frame = session.advance()
            renderer.take(frame.snapshot, frame.stage)
        if session.outcome or session.game.frame.tick > _LONGEST_GAME:
            self._game = None
            with suppress(BadInput):
                self._start()

    def draw(self, screen: pygame.Surface) -> None:
        if not self._game:
            screen.fill(theme.INK)
            return
        camera, renderer, alpha = self._camera, self._game[1], self._clock.alpha
        camera.fit(screen.size)
        x, y = renderer.player_at(0, alpha)
        camera.follow((x - screen.width * _OFF_CENTRE / camera.tile_px, y))
        renderer.draw(screen, camera, alpha)
        screen.blit(_shade(screen.size), special_flags=pygame.BLEND_RGB_MULT)
        if renderer.snapshot.tick < _FADE_TICKS:
            screen.fill([55 + 200 * renderer.snapshot.tick // _FADE_TICKS] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def _start(self) -> None:
        session = Session(prepare(WorldOptions(seed=random_seed(), bot="fighter", enemies=6)))
        frame = session.game.frame
        renderer = Renderer(frame.stage, session.game.bundle, frame.snapshot)
        renderer.reveal = True
        self._game = session, renderer


@lru_cache(maxsize=1)
def _shade(size: tuple[int, int]) -> pygame.Surface:
    """Darkest on the left, behind the menu, and toward the top and bottom."""
    across, down = np.linspace(0, 1, 128)[:, None], np.linspace(-1, 1, 72)
    ramp = np.clip((across - 0.3) / 0.32, 0, 1)
    level = (0.17 + 0.68 * ramp * ramp * (3 - 2 * ramp)) * (1 - 0.45 * down**2)
    small = pygame.Surface((128, 72), depth=32)
    pygame.surfarray.blit_array(small, (level[..., None] * (240, 235, 255)).astype(np.uint8))
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=2)
def wordmark(pixel: int) -> pygame.Surface:
    image = pygame.Surface(((len(_LETTERS[0]) + 1) * pixel, (len(_LETTERS) + 1) * pixel), pygame.SRCALPHA)
    cells = [(x, y) for y, row in enumerate(_LETTERS) for x, mark in enumerate(row) if mark == "#"]
    for x, y in cells:
        shadow = theme.ACCENT_DARK if x < _FIRST_HALF else (104, 26, 48)
        image.fill(shadow, (x * pixel, y * pixel + pixel // 2, pixel, pixel))
    for x, y in cells:
        image.fill((_COLD if x < _FIRST_HALF else _HOT)[y], (x * pixel, y * pixel, pixel, pixel))
    return image

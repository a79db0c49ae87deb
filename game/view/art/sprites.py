"""Frames of sprite sheets, cut out and scaled on first use."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame

from game.ai.problems import BadInput, Problem
from game.records.bundle import Bundle
from game.records.snapshot import Look
from game.records.units import JUMP_POSE
from game.view.art import placeholder
from game.view.art.sheets import Animation, Layout, read_sheet
from game.view.camera import ART_PX
from game.view.widgets import theme

Frame = tuple[pygame.Surface, int, int]  # An image, and its top-left corner from the body's position.
Blit = tuple[pygame.Surface, tuple[int, int]]

_STAND_INS = {"run": "walk", "sneak": "walk", "dodge": "run", "strike": "attack", JUMP_POSE: "attack"}
_MOST_FRAMES = 1500
_DRAIN_SECONDS = 0.9
_DRAIN_STEPS = 3
_ASH = (0.98, 0.94, 1.06)  # The cast of a corpse's grey, in red, green and blue.


class Sheet:
    def __init__(self, image: pygame.Surface, layout: Layout) -> None:
        self._image, self._size, self._directions = image, layout.frame, layout.directions
        self._anchor = layout.anchor or (layout.frame[0] // 2, layout.frame[1] // 2)
        self._animations = layout.animations or {}
        self._frames: dict[tuple[int, int, int, bool], Frame] = {}
        self._corpses: dict[tuple[int, int, int, int], Frame] = {}
        idle = self.animation("idle").first
        top = min(self._cell(idle, row).get_bounding_rect().top for row in range(layout.directions))
        self.height = (self._anchor[1] - top) / ART_PX  # From the body's position to the top of its head, in tiles.

    def has(self, name: str) -> bool:
        return name in self._animations

    def animation(self, name: str) -> Animation:
        while name not in self._animations and name != "idle":
            name = _STAND_INS.get(name, "idle")
        return self._animations.get(name) or Animation()

    def frame(self, name: str, seconds: float, turn: float, tile_px: int, flash: bool = False) -> Frame:
        """An animation's frame, for a body that faces `turn` full turns clockwise from east."""
        column = (self._animations.get(name) or self.animation(name)).column(seconds)
        key = column, round(turn * self._directions) % self._directions, tile_px, flash
        return self._frames.get(key) or self._cut(*key)

    def remains(self, seconds: float, turn: float, tile_px: int) -> Frame:
        """A body so long after its death. Its colour drains away, so that it is never taken for the living."""
        dying = self._animations.get("die")
        drained = min(_DRAIN_STEPS, int(seconds / _DRAIN_SECONDS * _DRAIN_STEPS))
        row = round(turn * self._directions) % self._directions
        key = dying.column(seconds) if dying else -1, row, tile_px, drained
        if key not in self._corpses:
            if len(self._corpses) > _MOST_FRAMES:
                self._corpses.clear()
            image, left, top = self.frame("die", seconds if dying else 0.0, turn, tile_px)
            if not dying:
                image, top = pygame.transform.scale(image, (image.width, image.height // 2)), top // 2
            self._corpses[key] = _drained(image, max(0, drained) / _DRAIN_STEPS), left, top
        return self._corpses[key]

    def _cell(self, column: int, row: int) -> pygame.Surface:
        return self._image.subsurface((column * self._size[0], row * self._size[1]), self._size)

    def _cut(self, column: int, row: int, tile_px: int, flash: bool) -> Frame:
        if len(self._frames) > _MOST_FRAMES:
            self._frames.clear()
        cell, scale = self._cell(column, row), tile_px / ART_PX
        used = cell.get_bounding_rect()
        resize = pygame.transform.scale if scale >= 1 or not used else pygame.transform.smoothscale
        image = resize(cell.subsurface(used), (math.ceil(used.width * scale), math.ceil(used.height * scale)))
        if flash:
            image.fill((190, 190, 190), special_flags=pygame.BLEND_RGB_ADD)
        image.set_alpha(255, pygame.RLEACCEL)  # Run-length coding makes the blit four times as fast.
        frame = image, round((used.x - self._anchor[0]) * scale), round((used.y - self._anchor[1]) * scale)
        self._frames[column, row, tile_px, flash] = frame
        return frame


def _drained(image: pygame.Surface, share: float) -> pygame.Surface:
    corpse = image.copy()
    colours = pygame.surfarray.array3d(image).astype(float)
    ashen = 0.8 * colours.mean(axis=2, keepdims=True) * _ASH + 0.12 * colours
    pygame.surfarray.pixels3d(corpse)[:] = colours + (ashen - colours) * share
    return corpse


class Sprites:
    """A bundle's sheets. One that is missing or broken gets a placeholder, and a broken one is listed in `problems`."""

    def __init__(self, bundle: Bundle) -> None:
        self.problems: list[Problem] = []
        self._bundle = bundle
        self._sheets: dict[str, Sheet | None] = {}

    def creature(self, look: Look) -> Sheet:
        return self.find(look.sprite) or _placeholder(placeholder.creature, look.colour, look.radius)

    def player(self, colour: int) -> Sheet:
        index = colour % len(theme.PLAYERS)
        return self.find(f"player{index}") or _placeholder(placeholder.creature, theme.PLAYERS[index], 0.3)

    def thing(self, name: str, radius: float = 0.35) -> Sheet:
        return self.find(name) or _placeholder(placeholder.token, theme.GOLD, radius)

    def find(self, name: str) -> Sheet | None:
        if name not in self._sheets and f"sprites/{name}.png" in self._bundle.files:
            try:
                self._sheets[name] = Sheet(*read_sheet(self._bundle, name))
            except BadInput as error:
                self._sheets[name] = None
                self.problems += error.problems
        return self._sheets.get(name)


@lru_cache(maxsize=128)
def _placeholder(
    draw: Callable[[pygame.Color, float], tuple[pygame.Surface, Layout]], colour: str | theme.Colour, radius: float
) -> Sheet:
    return Sheet(*draw(colour_of(colour), radius))


def colour_of(colour: str | theme.Colour) -> pygame.Color:
    try:
        return pygame.Color(colour)
    except ValueError:
        return pygame.Color(theme.MUTED)


def turn_of(facing: tuple[float, float]) -> float:
    return math.atan2(facing[1], facing[0]) / math.tau

"""Something that rides along with a PlayScene."""

from collections.abc import Callable
from typing import Protocol

import pygame

from game.app.playing.clock import Clock
from game.app.playing.show import Show
from game.app.playing.source import Source
from game.app.window import App
from game.records.frame import Frame


class Carrier(Protocol):
    """What an add-on may ask of the scene that it rides with."""

    app: App
    source: Source
    show: Show
    clock: Clock
    restarting: bool

    def refresh(self) -> None: ...


class Addon:
    """Override what you need. Hooks are called in the order of `PlayScene.addons`."""

    @property
    def inspecting(self) -> bool:
        """True while the player is studying the game: all is revealed, the wheel zooms, and focus may be lost."""
        return False

    def handle(self, event: pygame.event.Event) -> bool:
        """An event that no widget took. True keeps it from the scene and the player's controls."""
        return False

    def take(self, frame: Frame) -> None:
        """Each tick's frame, after the Show has taken it. Pausing the clock here stops the game on this tick."""

    def update(self, seconds: float) -> None:
        """Once a frame, paused or not."""

    def viewport(self, room: pygame.Rect) -> pygame.Rect:
        """What is left for the world, once the add-on's panels have had their share."""
        return room

    def draw_world(self, alpha: float) -> None:
        """Over the world and under the HUD."""

    def draw(self) -> None:
        """Over the HUD."""

    def may_leave(self, retry: Callable[[], None]) -> bool:
        """As `Scene.may_leave`."""
        return True

    def close(self) -> None:
        """Called once, when the scene closes."""

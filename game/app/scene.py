"""One screen of the game."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from game.app.window import App


class Scene:
    opaque = True  # False for a menu, which is drawn over the scene beneath it.

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def on_top(self) -> bool:
        return bool(self.app.scenes) and self.app.scenes[-1] is self

    @property
    def steering(self) -> bool:
        """Whether the keyboard is moving a player just now."""
        return False

    def intercept(self, event: pygame.event.Event) -> bool:
        """See an event before the widgets do. True keeps it from everything else."""
        return False

    def handle(self, event: pygame.event.Event) -> bool:
        """Take an event that no widget took. True keeps it from the player's controls."""
        return False

    def update(self, seconds: float) -> None:
        """Called once a frame, on top or not."""

    def draw(self) -> None:
        """Draw on `app.screen`, and run widgets through `app.ui`."""

    def may_leave(self, retry: Callable[[], None]) -> bool:
        """Return False to stop a quit or a restart, as when asking a question; call `retry` to go ahead later."""
        return True

    def close(self) -> None:
        """Called once, when the scene leaves the stack for any reason."""

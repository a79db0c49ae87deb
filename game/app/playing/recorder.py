"""Records every game that is played in the window."""

import sys
from pathlib import Path

import pygame

from game.app.playing.addon import Addon
from game.app.screens.menus import KEEP_KEY, is_key
from game.app.window import App
from game.runner.replaying import Recording
from game.runner.session import Session
from game.view.widgets import theme


class Recorder(Addon):
    """With no `path`, the replay goes among the latest in the user's folder."""

    def __init__(self, app: App, session: Session, path: Path | None) -> None:
        self._app = app
        self.recording = Recording(session, path, on_problem=app.report)

    def handle(self, event: pygame.event.Event) -> bool:
        if keeps := is_key(event, KEEP_KEY):
            self._app.toasts.add(f"This replay is kept: {self.recording.keep()}", theme.GOOD, seconds=6)
        return keeps

    def close(self) -> None:
        # Scenes close while a crash unwinds, which is what tells the recording to keep itself and print its path.
        self.recording.close(sys.exception())

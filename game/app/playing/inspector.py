"""The overlay and hot reload, riding along with a live game."""

from collections.abc import Callable
from contextlib import suppress

import pygame

from game.ai.problems import BadInput
from game.app.playing.addon import Addon, Carrier
from game.app.screens.menus import is_key
from game.content.scenarios.reading import Scenario
from game.overlay import BAR_HEIGHT, Overlay, Reloader, Subject, draw_bar, draw_keys
from game.records.frame import Frame
from game.runner.futures import as_scripted
from game.runner.game import Game
from game.view.widgets import Column, button, theme, tooltip
from game.view.widgets.ui import tool_scale_for

_CLOCK_KEYS = (("P", "pause"), (".", "step"), ("[ ]", "speed"))
_CAMERA_KEYS = (("Wheel", "zoom"), ("Middle drag", "pan"), ("Home", "follow"))
_VIEW_KEYS = (("N", "next enemy"), *_CAMERA_KEYS, ("F1", "close"), ("Esc", "menu"))
_CLOCK_WIDTH = 136


class Inspector(Addon):
    def __init__(self, play: Carrier, is_open: bool) -> None:
        self._play, self._app = play, play.app
        self.overlay = Overlay(play.app.toasts)
        self.overlay.open = is_open and play.source.session is not None
        self.shooting = True  # Whether the mouse is the player's gun while the game runs.
        self.reloader: Reloader | None = None
        self._bar = pygame.Rect()
        self._shown = 0
        self._discarded = False
        if session := play.source.session:
            self.reloader = Reloader(session.launch, play.app.toasts, tuner=self.overlay.tuner)
            self.overlay.futures.driver = as_scripted(session)
            self.overlay.comparing.launch = session.launch
            self.overlay.tuner.kept = dict(session.launch.difficulty.values)
            if scenario := session.launch.scenario:
                with suppress(BadInput):  # Before a restart, values may have been saved to it.
                    scenario = Scenario.read(scenario.path)
                self.overlay.tuner.kept |= scenario.overrides()
                self.overlay.tuner.scenario = scenario.path

    @property
    def inspecting(self) -> bool:
        return self.overlay.open

    @property
    def game(self) -> Game | None:
        session = self._play.source.session
        return session.game if session else None

    def handle(self, event: pygame.event.Event) -> bool:
        if self.game is None and is_key(event, pygame.K_F1):
            # A guest gets no thoughts, so all that the overlay could do for one is lift the fog.
            self._app.toasts.add("Only the host can open the overlay: the enemies think there.", theme.GOLD, seconds=4)
            return True
        return self.overlay.handle(event)

    def take(self, frame: Frame) -> None:
        if self.overlay.take(frame) and self._play.source.solo:
            self._play.clock.paused = True

    def update(self, seconds: float) -> None:
        play = self._play
        self.overlay.has_mouse = play.clock.paused or play.source.driven or not self.shooting
        if self.reloader and self.game and self.reloader.update(self.game, seconds):
            play.refresh()
        self._catch_up()

    def viewport(self, room: pygame.Rect) -> pygame.Rect:
        room = self.overlay.viewport(room)
        height = round(BAR_HEIGHT * tool_scale_for(self._app.screen.size)) * self.overlay.open
        self._bar = pygame.Rect(room.x, room.bottom - height, room.width, height)
        return pygame.Rect(room.topleft, (room.width, room.height - height))

    def draw_world(self, alpha: float) -> None:
        if self.overlay.open:
            show = self._play.show
            subject = Subject(show.frame, show.minds, self.game, paused=self._play.clock.paused)
            self.overlay.draw(self._app.ui, subject, show.renderer, show.camera, alpha)
            with self._app.ui.as_tool():
                self._draw_bar()

    def draw(self) -> None:
        if self.reloader:
            self.reloader.draw(self._app.ui, self._play.show.camera.viewport)

    def may_leave(self, retry: Callable[[], None]) -> bool:
        """A restart keeps the changes, and values from the command line are not the overlay's to lose."""
        session = self._play.source.session
        if not session or self._discarded or self._play.restarting:
            return True
        unsaved = self.overlay.tuner.unsaved(session.game, but_for=session.launch.options.overrides)

        def answered(answer: str) -> None:
            self._discarded = answer == "Discard"
            if self._discarded or (answer == "Save" and self.overlay.save(session.game)):
                retry()
            self._discarded = False

        if unsaved:
            listed = [*unsaved[:8], *([f"and {len(unsaved) - 8} more"] if len(unsaved) > 8 else [])]
            self._app.ask("Save your changes?", "\n".join(listed), ("Save", "Discard", "Cancel"), answered)
        return not unsaved

    def close(self) -> None:
        self.overlay.comparing.close()

    def _catch_up(self) -> None:
        """Show what the overlay's commands have done, which a paused game would not."""
        if self._shown != self.overlay.tuner.sent:
            self._shown = self.overlay.tuner.sent
            self._play.refresh()

    def _draw_bar(self) -> None:
        ui, clock = self._app.ui, self._play.clock
        inside = draw_bar(ui, "overlay.keys", self._bar)
        if not self._play.source.solo:
            draw_keys(ui, inside, _VIEW_KEYS)
            return
        buttons = Column(ui, pygame.Rect(inside.topleft, (ui.px(_CLOCK_WIDTH), inside.height)))
        pause, step, speed = buttons.cells((1, 1, 1.7), inside.height / ui.scale)
        if button(ui, "overlay.pause", pause, icon="play" if clock.paused else "pause", primary=clock.paused):
            clock.paused = not clock.paused
        if button(ui, "overlay.step", step, icon="step"):
            clock.step()
        if button(ui, "overlay.slow", speed, f"×{clock.speed:g}", primary=clock.speed != 1, size=theme.SMALL):
            clock.speed = 0.25 if clock.speed == 1 else 1.0
        tooltip(ui, speed, "Slow motion")
        taken = ui.px(_CLOCK_WIDTH + 12)
        keys = pygame.Rect(inside.x + taken, inside.y, inside.width - taken, inside.height)
        draw_keys(ui, keys, _CLOCK_KEYS + _VIEW_KEYS)

"""The window's loop, the stack of scenes, and what all scenes share."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from game.ai.problems import BadInput
from game.app.canvas import Canvas
from game.app.dialog import DialogScene
from game.app.display import is_unseen, open_display, set_fullscreen, waiting_events
from game.app.scene import Scene
from game.app.storage.settings import SettingsFile
from game.records.bundle import Bundle
from game.records.units import TICKS_PER_SECOND
from game.runner.collector import collecting_only_new_objects
from game.view import Controls, Speakers, Ui
from game.view.heads_up.notices import Toasts
from game.view.input.bindings import RESERVED, complete_bindings
from game.view.input.keyboard import as_shortcut, forget_layout, position_of
from game.view.widgets import theme

_SLOWEST_RATE, _FASTEST_RATE = 60, 240


class App:
    """`bundle` gives the icon and the menus' sounds."""

    def __init__(self, bundle: Bundle, size: tuple[int, int] | None = None) -> None:
        open_display(bundle, size)
        forget_layout()
        self._canvas = Canvas()
        self.bundle = bundle
        self.unseen = is_unseen()
        self.scenes: list[Scene] = []
        self.toasts = Toasts()  # Every Show's HUD draws these; other scenes call `toasts.draw`.
        self.speakers = Speakers(bundle)
        self.ui, self.controls = Ui(on_click=self.speakers.click), Controls()
        self.taught: set[str] = set()  # Hints that have been shown since the window opened.
        self.cursor = True  # A scene that draws a crosshair clears this, on every frame that it does.
        self.on_drop: Callable[[App, Path], None] | None = None  # Opens a file that is dropped on the window.
        self._windowed, self._fullscreen, self._hurried = pygame.display.get_window_size(), False, False
        self._reported: set[str] = set()
        self._settings_file = SettingsFile(self.report)
        self.settings = self._settings_file.load()
        self.apply_settings()

    @property
    def screen(self) -> pygame.Surface:
        return self._canvas.surface

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def remove(self, scene: Scene) -> None:
        """Close a scene and those over it, without asking them."""
        while scene in self.scenes:
            self.scenes.pop().close()

    def leave(self, scene: Scene, then: Callable[[], object] = lambda: None) -> None:
        """Remove a scene once it and those over it agree, and call `then`."""
        if scene not in self.scenes:
            return
        leaving = self.scenes[self.scenes.index(scene) :]
        if all(each.may_leave(lambda: self.leave(scene, then)) for each in reversed(leaving)):
            self.remove(scene)
            then()

    def quit(self) -> None:
        if self.scenes:
            self.leave(self.scenes[0])

    def ask(self, title: str, message: str, answers: Sequence[str], then: Callable[[str], object]) -> None:
        """The first answer has the focus, and Escape gives the last."""
        asked = (scene for scene in self.scenes if isinstance(scene, DialogScene))
        if not any((scene.title, scene.message) == (title, message) for scene in asked):
            self.push(DialogScene(self, title, message, answers, then))

    def tell(self, title: str, message: str) -> None:
        self.ask(title, message, ("OK",), lambda _answer: None)

    def warn(self, message: object) -> None:
        self.toasts.add(str(message), theme.GOLD, seconds=10)

    def report(self, message: str) -> None:
        """A warning about the player's files, which also goes to the console, once."""
        self.warn(message)
        if message not in self._reported:
            self._reported.add(message)
            print(f"warning: {message}", file=sys.stderr)

    def apply_settings(self) -> None:
        self.speakers.set_volume(self.settings.volume, self.settings.music)
        self.controls.bindings = complete_bindings(self.settings.bindings)
        if self.settings.fullscreen != self._fullscreen and not self.unseen:
            self._windowed = self._windowed if self._fullscreen else pygame.display.get_window_size()
            try:
                set_fullscreen(self.settings.fullscreen, self._windowed)
                self._fullscreen = self.settings.fullscreen
            except pygame.error as error:
                self.settings.fullscreen = self._fullscreen
                self.warn(f"The display cannot change: {error}")

    def save_settings(self) -> None:
        self.apply_settings()
        self._settings_file.save(self.settings)

    @collecting_only_new_objects()
    def run(self, hurry: bool = False) -> None:
        """Loop until no scene is left. To `hurry` is to draw nothing and not to wait for the clock."""
        pacer, rate, last = pygame.time.Clock(), _refresh_rate(), time.perf_counter()
        self._hurried = hurry
        try:
            while self.scenes:
                if hurry:
                    self.frame(1 / TICKS_PER_SECOND, draw=False)
                    continue
                pacer.tick(rate)
                before, last = last, time.perf_counter()
                self.frame(last - before)
        finally:
            if self.scenes:
                self.remove(self.scenes[0])

    def frame(self, seconds: float, draw: bool = True) -> None:
        """Take the waiting events, let `seconds` pass, and draw."""
        for event in waiting_events():
            with self._faults_as_dialogs():
                self._handle(self._canvas.locate(event))
        for scene in list(self.scenes):
            if scene in self.scenes:
                with self._faults_as_dialogs():
                    scene.update(seconds)
        self.speakers.music.update(seconds)
        if draw and self.scenes:
            self._draw()

    def _handle(self, event: pygame.event.Event) -> None:
        if not self.scenes:
            return
        top = self.scenes[-1]
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.DROPFILE and self.on_drop:
            self.on_drop(self, Path(event.file))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.settings.fullscreen = not self.settings.fullscreen
            self.save_settings()
        elif event.type == pygame.KEYMAPCHANGED:
            forget_layout()
        else:
            meant = self._as_meant(event)
            if not (top.intercept(meant) or self.ui.handle(meant) or top.handle(meant)):
                self.controls.handle(event)

    def _as_meant(self, event: pygame.event.Event) -> pygame.event.Event:
        """Where a layout puts a shortcut on a control's key, the control wins in play: AZERTY's Ctrl+Z is a sneak."""
        meant = as_shortcut(event)
        position = position_of(event) if event.type == pygame.KEYDOWN else None
        if not position or getattr(event, "mod", 0) & pygame.KMOD_GUI:
            return meant
        if meant.key == ord(position) and position not in RESERVED:  # The scenes allow for a US keyboard themselves.
            return meant
        in_play = self.scenes[-1].steering and not (self.ui.wants_keyboard or self.ui.wants_mouse)
        if in_play and self.controls.is_bound(position):
            return pygame.event.Event(event.type, event.dict | {"key": pygame.K_UNKNOWN})
        return meant

    def _draw(self) -> None:
        first = max((index for index, scene in enumerate(self.scenes) if scene.opaque), default=0)
        self.cursor = True
        if not self.scenes[first].opaque:
            self.screen.fill(theme.INK)
        self.ui.begin(self.screen)
        covered = self.toasts.hidden = not self.scenes[-1].opaque
        for scene in self.scenes[first:]:
            if scene in self.scenes:
                with self._faults_as_dialogs():
                    scene.draw()
        self.toasts.hidden = False
        if covered:
            self.toasts.draw(self.ui)
        self.ui.end()
        if self.cursor != pygame.mouse.get_visible():
            pygame.mouse.set_visible(self.cursor)
        self._canvas.show()

    @contextmanager
    def _faults_as_dialogs(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            if self._hurried or not self.scenes:  # Nobody is there to answer, or the window is closing.
                raise
            self.tell("That did not work", str(error))


def _refresh_rate() -> int:
    with suppress(pygame.error):
        return max(_SLOWEST_RATE, min(_FASTEST_RATE, pygame.display.get_current_refresh_rate()))
    return _SLOWEST_RATE

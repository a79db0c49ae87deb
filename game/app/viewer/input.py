"""The viewer's keys and gamepad buttons."""

from collections.abc import Callable, Mapping

import pygame

from game.app.screens.menus import is_key, is_pad_button
from game.app.screens.upgrades import UpgradeCards
from game.app.viewer.fork.forking import Forking
from game.app.viewer.viewing import Viewing
from game.records.units import TICKS_PER_SECOND

_STEPS = {pygame.K_LEFT: -1, pygame.K_COMMA: -1, pygame.K_RIGHT: 1, pygame.K_PERIOD: 1}
_PAD_KEYS = {
    pygame.CONTROLLER_BUTTON_A: pygame.K_SPACE,
    pygame.CONTROLLER_BUTTON_B: pygame.K_ESCAPE,
    pygame.CONTROLLER_BUTTON_START: pygame.K_ESCAPE,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: pygame.K_LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: pygame.K_RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: pygame.K_UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: pygame.K_DOWN,
}
_REPEAT_AFTER, _REPEAT_EVERY = 0.3, 1 / 30  # Seconds, for a step key that is held.


class Hands:
    """`shortcuts` are the keys of the scene's own panels and menus."""

    def __init__(
        self, viewing: Viewing, forking: Forking, cards: UpgradeCards, shortcuts: Mapping[int, Callable[[], object]]
    ) -> None:
        self._viewing, self._forking, self._cards, self._shortcuts = viewing, forking, cards, shortcuts
        self._held: tuple[int, int] | None = None  # A key, and how many ticks it steps.
        self._repeat_in = 0.0

    def handle(self, event: pygame.event.Event) -> bool:
        viewing, overlay, selected = self._viewing, self._viewing.overlay, self._viewing.overlay.selected
        released = event.type == pygame.KEYUP and self._held and self._held[0] == event.key
        if released or event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERBUTTONUP):
            self.let_go()
        if overlay.handle(event):
            viewing.watching |= overlay.selected != selected
            if is_key(event, pygame.K_F1):
                viewing.seek(viewing.tick)  # A closed overlay has not heard the latest noises.
            return True
        if viewing.steering:
            return self._steer(event)
        if event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _PAD_KEYS:
            return self._key(_PAD_KEYS[event.button], 0)
        if event.type == pygame.KEYDOWN and self._key(event.key, getattr(event, "mod", 0)):
            return True
        viewing.watching &= not is_key(event, pygame.K_HOME)
        return viewing.clock.handle(event) or viewing.show.handle(event)

    def update(self, seconds: float) -> None:
        self._repeat_in -= seconds
        if self._held and self._repeat_in <= 0:
            self._repeat_in = _REPEAT_EVERY
            self._viewing.step(self._held[1])

    def let_go(self) -> None:
        self._held = None

    def _key(self, key: int, mod: int) -> bool:
        viewing, shift = self._viewing, bool(mod & pygame.KMOD_SHIFT)
        if key in _STEPS:
            self._held, self._repeat_in = (key, _STEPS[key] * (TICKS_PER_SECOND if shift else 1)), _REPEAT_AFTER
            viewing.step(self._held[1])
            return True
        actions: dict[int, Callable[[], object]] = {
            pygame.K_SPACE: viewing.toggle_play,
            pygame.K_p: viewing.toggle_play,
            pygame.K_UP: lambda: viewing.jump_to_mark(-1, shift),
            pygame.K_DOWN: lambda: viewing.jump_to_mark(1, shift),
            pygame.K_0: lambda: viewing.seek(1),
            pygame.K_END: lambda: viewing.go_to(viewing.reel.last_tick),
            pygame.K_z: lambda: viewing.stretch.zoom(2, viewing.tick),
            pygame.K_x: lambda: viewing.stretch.zoom(0.5, viewing.tick),
            pygame.K_y: self._ask_why,
            pygame.K_f: self._forking.begin,
            pygame.K_t: self._forking.take_over,
            pygame.K_o: self._forking.end,
            **self._shortcuts,
        }
        if takes := key in actions and not mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            actions[key]()
        return takes

    def _ask_why(self) -> None:
        overlay = self._viewing.overlay
        overlay.open, overlay.choices.tab = True, "Why"

    def _steer(self, event: pygame.event.Event) -> bool:
        """The player's controls get all but the clock's keys and the way out."""
        clock, forking = self._viewing.clock, self._forking
        if is_key(event, pygame.K_ESCAPE) or is_pad_button(event, pygame.CONTROLLER_BUTTON_START):
            forking.hand_back()
            return True
        if self._cards.handle(event) or clock.handle(event) or self._viewing.show.handle(event, clock.paused):
            return True
        if event.type == pygame.WINDOWFOCUSLOST:
            clock.paused = forking.waiting = True
        elif forking.waiting and event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN):
            clock.paused = False
        return False

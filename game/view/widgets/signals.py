"""Sorts events into the widget that each is meant for, going by where the widgets were last drawn.

Doing so as each event arrives, and not once a frame, is what keeps quick clicks and fast typing from being lost.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import pygame

# surface: only stops the mouse. button: also takes Enter. dial: also takes left and right. field: takes all keys.
# scroll: takes the wheel. barrier: hides everything drawn before it from mouse and keyboard, and takes Escape.
Role = Literal["surface", "button", "dial", "field", "scroll", "barrier"]

_FOCUSABLE = ("button", "dial", "field")
_CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
_MOVES = {pygame.K_UP: -1, pygame.K_LEFT: -1, pygame.K_DOWN: 1, pygame.K_RIGHT: 1}
_PAD_KEYS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: pygame.K_UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: pygame.K_DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: pygame.K_LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: pygame.K_RIGHT,
    pygame.CONTROLLER_BUTTON_A: pygame.K_RETURN,
    pygame.CONTROLLER_BUTTON_B: pygame.K_ESCAPE,
}
_STICK_KEYS = {
    pygame.CONTROLLER_AXIS_LEFTX: (pygame.K_LEFT, pygame.K_RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (pygame.K_UP, pygame.K_DOWN),
}
_STICK_PUSHED, _STICK_RETURNED = 20000, 10000


class Signal(NamedTuple):
    """What a widget is told. `click` is a release over it, or Enter; `menu` is a press of the right button."""

    kind: Literal["press", "drag", "release", "click", "menu", "wheel", "key", "text", "blur", "back"]
    at: tuple[int, int] = (0, 0)  # The mouse; for a wheel, how far it turned.
    key: int = 0
    mod: int = 0
    text: str = ""


@dataclass(slots=True)
class Region:
    rect: pygame.Rect
    shown: pygame.Rect  # What clipping leaves of it.
    role: Role
    stop: bool  # Whether moving the focus with keys stops here.


class Router:
    def __init__(self) -> None:
        self.regions: dict[str, Region] = {}  # In the order drawn.
        self.inbox: dict[str, list[Signal]] = {}
        self.mouse = (-1, -1)
        self.held: str | None = None
        self.focus: str | None = None
        self.reveal: str | None = None  # A widget that its scroll area should bring into view.
        self.navigating = False
        self.back = False
        self._pushed_sticks: set[int] = set()

    def handle(self, event: pygame.event.Event) -> bool:
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(event.pos)
            case pygame.MOUSEBUTTONDOWN:
                return self._press(event.pos, event.button)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.mouse = event.pos
                self._release(clicks=True)
            case pygame.WINDOWFOCUSLOST:
                self._release(clicks=False)
            case pygame.MOUSEWHEEL:
                self._send(self.under_mouse(("scroll", "barrier")), Signal("wheel", (event.x, event.y)))
                return self.under_mouse() is not None
            case pygame.TEXTINPUT if self.role_in_focus == "field":
                self._send(self.focus, Signal("text", text=event.text))
                return True
            case pygame.KEYDOWN:
                return self._key(event.key, getattr(event, "mod", 0))
            case pygame.CONTROLLERBUTTONDOWN if self.navigating and event.button in _PAD_KEYS:
                return self._key(_PAD_KEYS[event.button], 0)
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK_KEYS:
                self._stick(event.axis, event.value)
        # Releases and motion are never swallowed, or a key held as a panel opens would stick.
        return False

    @property
    def role_in_focus(self) -> Role | None:
        region = self.regions.get(self.focus or "")
        return region.role if region else None

    @property
    def barrier(self) -> str | None:
        return next((id for id, region in reversed(self.regions.items()) if region.role == "barrier"), None)

    def under_mouse(self, roles: tuple[Role, ...] = ()) -> str | None:
        for id, region in reversed(self.regions.items()):
            if region.shown.collidepoint(self.mouse) and (not roles or region.role in roles):
                return id
        return None

    def reachable(self) -> list[str]:
        """The widgets that no barrier hides."""
        ids, barrier = list(self.regions), self.barrier
        return ids[ids.index(barrier) + 1 :] if barrier else ids

    def stops(self) -> list[str]:
        return [id for id in self.reachable() if self.regions[id].stop and self.regions[id].role in _FOCUSABLE]

    def set_focus(self, id: str | None) -> None:
        if id != self.focus:
            self._send(self.focus, Signal("blur"))
            self.focus = id

    def _send(self, id: str | None, signal: Signal) -> None:
        if id is not None:
            self.inbox.setdefault(id, []).append(signal)

    def _move(self, at: tuple[int, int]) -> None:
        self.mouse = at
        self._send(self.held, Signal("drag", at))
        if self.navigating and self.held is None and self.role_in_focus != "field":
            id = self.under_mouse()
            if id and self.regions[id].stop and self.regions[id].role in ("button", "dial"):
                self.set_focus(id)

    def _press(self, at: tuple[int, int], button: int) -> bool:
        self.mouse = at
        id = self.under_mouse()
        if button == pygame.BUTTON_LEFT:
            self._release(clicks=False)
            # During play a clicked button must not take the focus, or it would take Space from dodging.
            takers = _FOCUSABLE if self.navigating else ("dial", "field")
            self.set_focus(id if id and self.regions[id].role in takers else None)
            self.held = id
            self._send(id, Signal("press", at))
        elif button == pygame.BUTTON_RIGHT:
            self._send(id, Signal("menu", at))
        return id is not None

    def _release(self, clicks: bool) -> None:
        self._send(self.held, Signal("release", self.mouse))
        if clicks and self.held == self.under_mouse():
            self._send(self.held, Signal("click", self.mouse))
        self.held = None

    def _stick(self, axis: int, value: int) -> None:
        if abs(value) < _STICK_RETURNED:
            self._pushed_sticks.discard(axis)
        elif abs(value) > _STICK_PUSHED and axis not in self._pushed_sticks:
            self._pushed_sticks.add(axis)
            if self.navigating:
                self._key(_STICK_KEYS[axis][value > 0], 0)

    def _key(self, key: int, mod: int) -> bool:
        role = self.role_in_focus
        if role == "field" and key not in (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN):
            self._send(self.focus, Signal("key", key=key, mod=mod))
            if key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE) and not self._stays_in_field():
                self.set_focus(None)
            if key == pygame.K_ESCAPE and self.focus is not None:
                self._go_back()
            return not pygame.K_F1 <= key <= pygame.K_F12
        if role == "dial" and key in (pygame.K_LEFT, pygame.K_RIGHT):
            self._send(self.focus, Signal("key", key=key, mod=mod))
        elif (self.navigating or role == "field") and (key in _MOVES or key == pygame.K_TAB):
            self._step_focus(_MOVES.get(key, -1 if mod & pygame.KMOD_SHIFT else 1))
        elif self.navigating and key in _CONFIRM:
            self._send(self.focus, Signal("click", key=key))
        elif key == pygame.K_ESCAPE and self.navigating:
            self._go_back()
        elif key == pygame.K_ESCAPE and role:
            self.set_focus(None)
        else:
            return self.barrier is not None and not pygame.K_F1 <= key <= pygame.K_F12
        return True

    def _stays_in_field(self) -> bool:
        return self.navigating and self.focus in self.stops()

    def _go_back(self) -> None:
        self._send(self.barrier, Signal("back"))
        self.back = self.barrier is None

    def _step_focus(self, step: int) -> None:
        stops = self.stops() if self.navigating else []
        if not stops:
            self.set_focus(None)
            return
        start = stops.index(self.focus) if self.focus in stops else min(0, -step)
        self.set_focus(stops[(start + step) % len(stops)])
        self.reveal = self.focus

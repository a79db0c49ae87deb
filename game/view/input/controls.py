"""Keyboard, mouse and gamepad events to one player's Input."""

import math

import pygame

from game.records.input import DODGE, PLACE, RUN, SHOOT, SNEAK, STRIKE, SWAP, THROW, USE, WALK, Input, make_input
from game.records.units import Point
from game.view.camera import Camera
from game.view.input.bindings import DEFAULT_BINDINGS, WHEEL, Bindings, complete_bindings, control_name
from game.view.input.gamepad import PAD_LAYOUT, Gamepad
from game.view.input.keyboard import key_label

_WHILE_HELD = {"shoot": SHOOT, "use": USE}
_WHEN_PRESSED = {"dodge": DODGE, "strike": STRIKE, "throw": THROW, "swap": SWAP, "place": PLACE}
_PAD_REACH = 5.0  # Tiles to the aim point, which is where a decoy lands.


class Controls:
    """Give it every event that no widget took, in menus too, and `read` it once for each tick."""

    def __init__(self, bindings: Bindings = DEFAULT_BINDINGS) -> None:
        self.bindings = complete_bindings(bindings)
        self.using_gamepad = False
        self._gamepad = Gamepad()
        self._mouse: Point | None = None
        self._pad_heading: Point = (0.0, 0.0)
        self._held: set[str] = set()
        self._fresh: set[str] = set()  # Pressed since the last read, whether or not still held.
        self._choice = 0

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self.release_all()
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._mouse, self.using_gamepad = event.pos, False
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and self.is_bound(by_keycode := f"key {event.key}"):
            self._set(by_keycode, event.type == pygame.KEYDOWN)
            self.using_gamepad = False
        elif name := control_name(event):
            self._set(name, event.type not in (pygame.KEYUP, pygame.MOUSEBUTTONUP))
            self._held.discard(WHEEL)
            self.using_gamepad = False
        elif button := self._gamepad.handle(event):
            self._set(*button)
            self.using_gamepad |= button[1]
        elif event.type == pygame.CONTROLLERAXISMOTION:
            x, y = self._gamepad.aim if any(self._gamepad.aim) else self._gamepad.move
            if tilt := math.hypot(x, y):
                self._pad_heading, self.using_gamepad = (x / tilt, y / tilt), True

    def choose(self, offer: int) -> None:
        """Pick an offered upgrade, counting from 1, with the next Input."""
        self._choice = offer

    def forget_presses(self) -> None:
        """Drop the taps that no tick has read, as when a pause ends. What is still held stays held."""
        self._fresh.clear()

    def release_all(self) -> None:
        self._held.clear()
        self._fresh.clear()
        self._gamepad.centre_sticks()

    def aim(self, camera: Camera, player_at: Point) -> Point:
        """From the player to the aim point, in tiles."""
        if self.using_gamepad:
            return self._pad_heading[0] * _PAD_REACH, self._pad_heading[1] * _PAD_REACH
        if self._mouse is None:
            return 0.0, 0.0
        x, y = camera.to_world(self._mouse)
        return x - player_at[0], y - player_at[1]

    def crosshair(self, camera: Camera, player_at: Point) -> Point | None:
        """The pixel aimed at."""
        if not self.using_gamepad:
            return self._mouse
        x, y = self.aim(camera, player_at)
        return camera.to_screen((player_at[0] + x, player_at[1] + y)) if x or y else None

    def read(self, camera: Camera, player_at: Point) -> Input:
        active, fresh = self._actions(self._held | self._fresh), self._actions(self._fresh)
        keys = ("right" in active) - ("left" in active), ("down" in active) - ("up" in active)
        gait = SNEAK if "sneak" in active else RUN if "run" in active else WALK
        buttons = sum(bit for action, bit in _WHILE_HELD.items() if action in active)
        buttons += sum(bit for action, bit in _WHEN_PRESSED.items() if action in fresh)
        choice, self._choice = self._choice, 0
        self._fresh.clear()
        return make_input(keys if any(keys) else self._gamepad.move, self.aim(camera, player_at), gait, buttons, choice)

    def label(self, action: str) -> str:
        """What to call an action's control in a prompt: `Left Shift`, or `LB` while a gamepad is in use."""
        if self.using_gamepad:
            return PAD_LAYOUT.get(action, PAD_LAYOUT["move"])
        return key_label(next(iter(self.bindings[action]), "unbound"))

    def is_bound(self, name: str) -> bool:
        return any(name in names for names in self.bindings.values())

    def _set(self, name: str, down: bool) -> None:
        if not down:
            self._held.discard(name)
        elif name not in self._held:
            self._held.add(name)
            self._fresh.add(name)

    def _actions(self, names: set[str]) -> set[str]:
        # A pad's names are in capitals and a keyboard's are not, so the two cannot be confused.
        return {
            action
            for action, bound in self.bindings.items()
            if not names.isdisjoint(bound) or PAD_LAYOUT.get(action) in names
        }

"""Gamepads, through SDL's standard layout. Any number can be plugged in and out; they all drive one player."""

import math
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from game.records.units import Point

# Action to its name on the pad, for help screens.
PAD_LAYOUT = {
    "move": "left stick",
    "aim": "right stick",
    "run": "LB",
    "sneak": "LT",
    "shoot": "RT",
    "strike": "RB",
    "dodge": "A",
    "throw": "B",
    "place": "D-pad down",
    "swap": "Y",
    "use": "X",
}
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "D-pad down",
}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "LT", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "RT"}
_DEAD_ZONE, _FULL_TILT, _TRIGGER_PULLED = 0.25, 0.9, 0.3


class Gamepad:
    def __init__(self) -> None:
        self._devices: list[controller.Controller] = []  # SDL sends events only from devices that are kept open.
        self._axes: dict[int, float] = {}
        with suppress(pygame.error):
            controller.init()
            self._open_devices()

    def handle(self, event: pygame.event.Event) -> tuple[str, bool] | None:
        """The name of the button or trigger that an event is about, and whether it is down."""
        if event.type in (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED):
            self._open_devices()
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and event.button in _BUTTONS:
            return _BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._axes[event.axis] = event.value / 32767
            if event.axis in _TRIGGERS:
                return _TRIGGERS[event.axis], self._axes[event.axis] > _TRIGGER_PULLED
        return None

    def centre_sticks(self) -> None:
        self._axes.clear()

    @property
    def move(self) -> Point:
        return self._stick(pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)

    @property
    def aim(self) -> Point:
        return self._stick(pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY)

    def _stick(self, across: int, down: int) -> Point:
        x, y = self._axes.get(across, 0.0), self._axes.get(down, 0.0)
        tilt = math.hypot(x, y)
        if tilt <= _DEAD_ZONE:
            return 0.0, 0.0
        scale = min(1.0, (tilt - _DEAD_ZONE) / (_FULL_TILT - _DEAD_ZONE)) / tilt
        return x * scale, y * scale

    def _open_devices(self) -> None:
        with suppress(pygame.error):  # A pad can be pulled out between being listed and being opened.
            indices = range(controller.get_count())
            self._devices = [controller.Controller(index) for index in indices if controller.is_controller(index)]

"""Opening the window, and taking its events."""

import io
import os
from contextlib import suppress

import pygame

from game.ai.problems import refuse
from game.records.bundle import Bundle

USUAL_SIZE = 1280, 720
_UNSEEN_DRIVERS = ("dummy", "offscreen")
_DESKTOP_SHARE = 0.9
_WAKE = pygame.event.custom_type()


def is_unseen() -> bool:
    """Whether the display is one that nobody can watch."""
    return pygame.display.get_driver() in _UNSEEN_DRIVERS


def open_display(bundle: Bundle, size: tuple[int, int] | None = None) -> None:
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Or an input method's list of candidates stays hidden.
    try:
        pygame.display.init()
        # With no screen, SDL falls back to an unseen driver, where a game would wait for ever for a player.
        if is_unseen() and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no display was found")
        pygame.display.set_caption("Outflank")
        with suppress(KeyError, pygame.error):
            pygame.display.set_icon(pygame.image.load(io.BytesIO(bundle.files["sprites/icon.png"])))
        pygame.display.set_mode(size or _first_size(), pygame.RESIZABLE)
    except pygame.error as error:
        raise refuse(
            f"cannot open a window: {error}. `outflank sim` runs a game without one, "
            "and SDL_VIDEODRIVER=dummy lets `play --screenshot` work."
        ) from None


def set_fullscreen(on: bool, windowed: tuple[int, int]) -> None:
    if on:
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN)  # The size of whichever monitor the window is on.
    else:
        if pygame.display.is_fullscreen():  # Left in one step, the window would keep the desktop's size on X11.
            pygame.display.toggle_fullscreen()
        pygame.display.set_mode(windowed, pygame.RESIZABLE)


def waiting_events() -> list[pygame.event.Event]:
    """`pygame.event.get`, but other threads run meanwhile: on Windows it lasts as long as the window is dragged."""
    pygame.event.post(pygame.event.Event(_WAKE))
    events = [pygame.event.wait(1), *pygame.event.get(pump=False)]  # Only `wait` lets go of the interpreter's lock.
    return [event for event in events if event.type not in (_WAKE, pygame.NOEVENT)]


def _first_size() -> tuple[int, int]:
    if is_unseen():
        return USUAL_SIZE
    # It opens on the monitor that has the mouse, and pygame does not tell which that is.
    width, height = map(min, zip(*pygame.display.get_desktop_sizes(), strict=True))
    shrink = min(1.0, width / USUAL_SIZE[0], _DESKTOP_SHARE * height / USUAL_SIZE[1])
    return round(USUAL_SIZE[0] * shrink), round(USUAL_SIZE[1] * shrink)

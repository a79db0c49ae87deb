"""A creature's sprite, large, for cards and menus."""

import time

import pygame

from game.view.art.sprites import Sheet
from game.view.camera import ART_PX
from game.view.widgets import Ui, theme

_TOWARD_THE_VIEWER = 0.125


def draw_portrait(ui: Ui, sheet: Sheet, rect: pygame.Rect, in_shadow: bool = False) -> None:
    """As large as fits in whole pixels."""
    ui.box(rect, theme.RAISED, theme.EDGE, 6)
    still = sheet.frame("idle", 0.0, _TOWARD_THE_VIEWER, ART_PX)[0]
    scale = max(1, int(0.95 * min(rect.width / max(1, still.width), rect.height / max(1, still.height))))
    image = sheet.frame("idle", time.monotonic(), _TOWARD_THE_VIEWER, ART_PX * scale)[0]
    if in_shadow:
        image = pygame.mask.from_surface(image).to_surface(setcolor=theme.INK, unsetcolor=(0, 0, 0, 0))
    with ui.clipped(rect):
        ui.surface.blit(image, image.get_rect(center=rect.center))

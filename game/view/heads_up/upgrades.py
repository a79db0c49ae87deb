"""How upgrades and builds look, on the cards and in the HUD."""

import pygame

from game.view.art.sprites import Sprites
from game.view.camera import ART_PX
from game.view.widgets import theme

_BUILD_COLOURS = {"ghost": theme.VIOLET, "brawler": theme.ORANGE, "trickster": theme.ACCENT_LIGHT}


def build_colour(build: str) -> theme.Colour:
    return _BUILD_COLOURS.get(build, theme.GOLD)


def upgrade_icon(sprites: Sprites, name: str, build: str, scale: int) -> pygame.Surface | None:
    """A user's own sheet, or else the upgrade's own icon, its build's, or the casket."""
    choices = ((f"upgrade_{name}", "idle"), ("upgrade", name), ("upgrade", build), ("pickup", "upgrade"))
    for file, animation in choices:
        if (sheet := sprites.find(file)) and (animation == "idle" or sheet.has(animation)):
            return sheet.frame(animation, 0.0, 0.0, ART_PX * scale)[0]
    return None

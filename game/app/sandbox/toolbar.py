"""The row of the Sandbox's tools, with the setting of the one in hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from game.overlay import draw_bar
from game.records.level import LOW_COVER, PIT, WALL, ThingType
from game.view.widgets import Column, Ui, button, choice, slider, theme, tooltip

TOOLS = {
    "Select": "Click an enemy to study it, or a point to pin it. Drag anyone about, or drag the ground to pan.",
    "Spawn": "Click to add an enemy.",
    "Dummy": "Click to add a player who stands still and cannot die.",
    "Paint": "Drag to paint walls, pits or low cover.",
    "Erase": "Click an enemy or a dummy to remove it. Drag over walls, props and lights to clear them.",
    "Noise": "Click to make a noise.",
    "Shoot": "Aim and shoot as in a real game.",
    "Prop": "Click to place a door, a crate or a hive.",
    "Light": "Click to place a light, or drag out its reach. The slider sets the ambient light.",
    "Route": "Click an enemy, then each point of its patrol.",
}
KEYS = dict(zip((*range(pygame.K_1, pygame.K_9 + 1), pygame.K_0), TOOLS, strict=True))
BRUSHES = {"wall": WALL, "pit": PIT, "low cover": LOW_COVER}
PROPS: dict[str, ThingType] = {"door": "door", "crate": "crate", "hive": "hive"}

_SETTING_WIDTH = 190
_SIZE = 12


@dataclass
class InHand:
    kind: str
    tool: str = next(iter(TOOLS))
    brush: str = next(iter(BRUSHES))
    prop: str = next(iter(PROPS))


class Asked(NamedTuple):
    """What the toolbar wants done to the game."""

    ambient: float
    clears_route: bool
    saves: bool


def draw_toolbar(ui: Ui, rect: pygame.Rect, hand: InHand, kinds: Sequence[str], ambient: float) -> Asked:
    inside = draw_bar(ui, "sandbox.tools", rect).move(0, ui.px(2))
    labels = [f"{chr(key)} {name}" for key, name in KEYS.items()]
    widths = [ui.text_width(label, _SIZE) + ui.px(14) for label in (*labels, "Save scene")]
    widths.insert(-1, ui.px(_SETTING_WIDTH))
    *cells, setting, save = Column(ui, inside, gap=3).cells(widths, inside.height / ui.scale)
    for label, cell, (name, about) in zip(labels, cells, TOOLS.items(), strict=True):
        if button(ui, f"sandbox.{name}", cell, label, primary=name == hand.tool, size=_SIZE):
            hand.tool = name
        tooltip(ui, cell, about)
    setting.inflate_ip(-ui.px(8), 0)
    clears_route = False
    match hand.tool:
        case "Spawn":
            hand.kind = choice(ui, "sandbox.kind", setting, "", kinds, hand.kind)
        case "Paint":
            hand.brush = choice(ui, "sandbox.brush", setting, "", list(BRUSHES), hand.brush)
        case "Prop":
            hand.prop = choice(ui, "sandbox.prop", setting, "", list(PROPS), hand.prop)
        case "Light":
            words = ui.text("ambient", setting, theme.MUTED, _SIZE)
            ambient = slider(ui, "sandbox.ambient", setting.clip(setting.move(words.width, 0)), "", ambient, 0, 1).value
        case "Route":
            clears_route = button(ui, "sandbox.clear_route", setting, "Clear its route", size=_SIZE)
    tooltip(ui, save, "Save everyone's places, the map and your changed values as a scenario file.")
    return Asked(float(ambient), clears_route, button(ui, "sandbox.save", save, "Save scene", size=_SIZE))

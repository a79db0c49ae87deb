"""The row of the Sandbox's tools."""

from collections.abc import Sequence

import pygame

from game.overlay import draw_bar
from game.records.level import LOW_COVER, PIT, WALL
from game.view.widgets import Column, Ui, button, choice, theme, tooltip

TOOLS = {
    "Select": "Click an enemy to study it, or a point to pin it. Drag anyone about, or drag the ground to pan.",
    "Spawn": "Click to add an enemy of the kind beside this button.",
    "Dummy": "Click to add a player who stands still and cannot die.",
    "Paint": "Drag to paint walls, pits or low cover.",
    "Erase": "Click an enemy or a dummy to remove it. Drag over walls and props to clear them.",
    "Noise": "Click to make a noise.",
    "Shoot": "Aim and shoot as in a real game.",
}
BRUSHES = {"wall": WALL, "pit": PIT, "low cover": LOW_COVER}

_SHARES = (1, 1, 1.25, 1.05, 0.95, 1.3, 0.95, 0.95, 1, 0.1, 1.3)


def draw_toolbar(
    ui: Ui, rect: pygame.Rect, tool: str, kinds: Sequence[str], kind: str, brush: str
) -> tuple[str, str, str, bool]:
    """Returns the tool, the kind and the brush, and whether the scene is to be saved."""
    inside = draw_bar(ui, "sandbox.tools", rect).move(0, ui.px(2))
    cells = iter(Column(ui, inside).cells(_SHARES, inside.height / ui.scale))
    for number, (name, about) in enumerate(TOOLS.items(), 1):
        cell = next(cells)
        if button(ui, f"sandbox.{name}", cell, f"{number}  {name}", primary=name == tool, size=12):
            tool = name
        tooltip(ui, cell, about)
        if name == "Spawn" and (picked := choice(ui, "sandbox.kind", next(cells), "", kinds, kind)) != kind:
            tool, kind = name, picked
        if name == "Paint" and (picked := choice(ui, "sandbox.brush", next(cells), "", list(BRUSHES), brush)) != brush:
            tool, brush = name, picked
    *_, cell = cells
    tooltip(ui, cell, "Save everyone's places, the map and your changed values as a scenario file.")
    return tool, kind, brush, button(ui, "sandbox.save", cell, "Save scene", size=theme.SMALL + 1)

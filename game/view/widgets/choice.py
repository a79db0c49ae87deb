"""One of several options, from a list that drops down."""

from collections.abc import Sequence

import pygame

from game.view.widgets import theme
from game.view.widgets.buttons import clicks, labelled, nudge
from game.view.widgets.layout import scroll_area
from game.view.widgets.slider import LABEL_SHARE
from game.view.widgets.ui import Ui

_MOST_ROWS = 12


def choice(
    ui: Ui,
    id: str,
    rect: pygame.Rect,
    label: str,
    options: Sequence[str],
    current: str,
    *,
    dimmed: bool = False,
    changed: bool = False,
) -> str:
    """Returns the chosen option. Left and right step through them."""
    indent = round(rect.width * LABEL_SHARE) if label else 0
    well = pygame.Rect(rect.x + indent, rect.y, rect.width - indent, rect.height)
    list_id = f"{id} list"
    signals = ui.claim(id, well, "dial")
    for signal in signals:
        if options and nudge(signal):
            index = options.index(current) + nudge(signal) if current in options else 0
            current = options[index % len(options)]
    is_open = ui.memory.get("open choice") == id
    if is_open:
        picked = [option for option in options if clicks(ui, ui.signals(f"{id}.{option}"))]
        current = picked[-1] if picked else current
        if picked or any(signal.kind in ("press", "back") for signal in ui.signals(list_id)):
            is_open = False
            del ui.memory["open choice"]
            ui.set_focus(id)
    elif clicks(ui, signals) and options:
        is_open, ui.memory["open choice"] = True, id
        ui.set_focus(f"{id}.{current}")
    if is_open:
        ui.on_top(lambda: _drop_down(ui, id, list_id, well, options, current))
    if ui.shows(rect):
        lit = id in (ui.hovered, ui.focus)
        labelled(ui, pygame.Rect(rect.x, rect.y, indent, rect.height), label, lit, dimmed, changed)
        ui.box(well, theme.HOVER if lit else theme.RAISED, theme.ACCENT if ui.focus == id else theme.EDGE)
        room = pygame.Rect(well.x + ui.px(8), well.y, well.width - ui.px(28), well.height)
        ui.text(current, room, theme.MUTED if dimmed else theme.BRIGHT)
        ui.icon("down", (well.right - ui.px(12), well.centery), theme.MUTED, 9)
    return current


def _drop_down(ui: Ui, id: str, list_id: str, well: pygame.Rect, options: Sequence[str], current: str) -> None:
    window, rim = ui.surface.get_rect(), ui.px(3)
    ui.claim(list_id, window, "barrier")
    width = max(well.width, max(ui.text_width(option) for option in options) + ui.px(40))
    height = min(len(options), _MOST_ROWS) * ui.px(theme.ROW) + 2 * rim
    below = well.bottom + height <= window.bottom
    rect = pygame.Rect(well.x, well.bottom if below else well.y - height, width, height).clamp(window)
    ui.box(rect, theme.WELL, theme.ACCENT_DARK)
    with scroll_area(ui, f"{id} rows", rect.inflate(-2 * rim, -2 * rim), gap=0) as column:
        for option in options:
            row = column.row()
            ui.claim(f"{id}.{option}", row, "button")
            if ui.focus == f"{id}.{option}":
                ui.box(row, theme.RAISED)
            ui.text(option, row.inflate(-ui.px(12), 0), theme.ACCENT_LIGHT if option == current else theme.TEXT)

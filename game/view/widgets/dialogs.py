"""What goes on top: menus, dialogs and tooltips."""

from collections.abc import Collection, Sequence

import pygame

from game.view.widgets import theme
from game.view.widgets.buttons import button, clicks
from game.view.widgets.layout import Column, panel, paragraph, paragraph_height, scroll_area
from game.view.widgets.ui import Ui

_TOOLTIP_FRAMES, _TOOLTIP_WIDTH = 15, 280
_MENU_ROW, _DIALOG_WIDTH, _DIALOG_BUTTONS = 38, 460, 30


def menu(ui: Ui, id: str, column: Column, labels: Sequence[str], disabled: Collection[str] = ()) -> str | None:
    """Large entries for the mouse, the keyboard or a gamepad. Returns the one that was picked."""
    ui.navigate()
    picked = None
    for label in labels:
        entry, row = f"{id}.{label}", column.row(_MENU_ROW)
        signals = ui.claim(entry, row, "surface" if label in disabled else "button")
        if label not in disabled and clicks(ui, signals):
            picked = label
        if ui.focus == entry:
            ui.box(row, (*theme.ACCENT_DARK, 150), theme.ACCENT, 6)
            ui.icon("right", (row.x + ui.px(18), row.centery), theme.ACCENT_LIGHT, 12)
        colour = theme.FAINT if label in disabled else theme.BRIGHT if ui.focus == entry else theme.TEXT
        ui.text(label, row.inflate(-ui.px(60), 0), colour, theme.LARGE, "centre")
    return picked


def modal(ui: Ui, id: str, width: float, height: float, title: str = "") -> tuple[pygame.Rect, bool]:
    """Shade and block everything drawn so far, and put a panel in the middle.

    Returns the room inside, and whether Escape was pressed.
    """
    window = ui.surface.get_rect()
    escaped = any(signal.kind == "back" for signal in ui.claim(id, window, "barrier"))
    ui.surface.fill((96, 92, 112), special_flags=pygame.BLEND_RGB_MULT)
    return panel(ui, ui.anchored("center", width, height), title), escaped


def dialog(ui: Ui, id: str, title: str, message: str, answers: Sequence[str] = ("OK",)) -> str | None:
    """Ask until it returns an answer. The first answer has the focus, and Escape gives the last."""
    words = paragraph_height(ui, message, ui.px(_DIALOG_WIDTH) - 2 * ui.px(theme.PADDING)) / ui.scale
    inside, escaped = modal(ui, id, _DIALOG_WIDTH, words + _DIALOG_BUTTONS + 2 * theme.PADDING + 46, title)
    footer = pygame.Rect(inside.x, inside.bottom - ui.px(_DIALOG_BUTTONS), inside.width, ui.px(_DIALOG_BUTTONS))
    inside.height -= footer.height + ui.px(8)
    with scroll_area(ui, f"{id} message", inside) as column:
        paragraph(ui, column, message)
    picked = answers[-1] if escaped else None
    cells = Column(ui, footer, gap=8).cells(max(3, len(answers)), _DIALOG_BUTTONS)[-len(answers) :]
    for answer, cell in zip(answers, cells, strict=True):
        if button(ui, f"{id}.{answer}", cell, answer, primary=answer == answers[0]):
            picked = answer
    return picked


def tooltip(ui: Ui, rect: pygame.Rect, words: str) -> None:
    """Show some help once the mouse has rested in a rectangle."""
    if words and ui.still_frames >= _TOOLTIP_FRAMES and not ui.tips_dismissed and ui.pointing_at(rect):
        ui.on_top(lambda: _draw_tooltip(ui, rect, words))


def _draw_tooltip(ui: Ui, about: pygame.Rect, words: str) -> None:
    rim, window = ui.px(8), ui.surface.get_rect()
    width = max(ui.text_width(line) for line in ui.wrap(words, ui.px(_TOOLTIP_WIDTH)))
    box = pygame.Rect(0, 0, width + 2 * rim, paragraph_height(ui, words, width) + 2 * rim)
    box.midtop = ui.mouse[0], min(about.bottom + ui.px(6), ui.mouse[1] + ui.px(28))
    if box.bottom > window.bottom:
        box.bottom = max(about.top - ui.px(6), ui.mouse[1] - ui.px(28))
    box.clamp_ip(window)
    ui.box(box, theme.WELL, theme.FAINT)
    paragraph(ui, Column(ui, box.inflate(-2 * rim, -2 * rim)), words)

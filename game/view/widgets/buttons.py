"""Buttons, switches and tabs."""

from collections.abc import Sequence

import pygame

from game.view.widgets import theme
from game.view.widgets.shapes import Icon
from game.view.widgets.signals import Signal
from game.view.widgets.ui import Ui

MARK_ROOM = 10  # Left of every label, for the mark on a changed value.


def clicks(ui: Ui, signals: Sequence[Signal]) -> int:
    count = sum(signal.kind == "click" for signal in signals)
    if count:
        ui.on_click()
    return count


def nudge(signal: Signal) -> int:
    """-1 for the left key, 1 for the right, else 0."""
    return (signal.key == pygame.K_RIGHT) - (signal.key == pygame.K_LEFT)


def labelled(ui: Ui, rect: pygame.Rect, label: str, lit: bool, dimmed: bool, changed: bool) -> None:
    """The name beside a value."""
    if changed:
        ui.icon("dot", (rect.x + ui.px(4), rect.centery), theme.GOLD, 5)
    colour = theme.FAINT if dimmed and not lit else theme.GOLD if changed else theme.BRIGHT if lit else theme.TEXT
    indent = ui.px(MARK_ROOM)
    room = pygame.Rect(rect.x + indent, rect.y, rect.width - indent - ui.px(4), rect.height)
    ui.text(label, room, colour, theme.BODY if ui.text_width(label) <= room.width else theme.SMALL)


def button(
    ui: Ui,
    id: str,
    rect: pygame.Rect,
    label: str = "",
    *,
    icon: Icon | None = None,
    primary: bool = False,
    enabled: bool = True,
    size: float = theme.BODY,
) -> bool:
    """True when clicked. `primary` also suits the chosen one of a row of tools."""
    clicked = clicks(ui, ui.claim(id, rect, "button")) > 0 if enabled else False
    if not enabled:
        ui.claim(id, rect)
    if ui.shows(rect):
        lit = enabled and id in (ui.hovered, ui.focus) and id != ui.held
        fill = ((theme.RAISED, theme.HOVER), (theme.ACCENT_DARK, (31, 132, 162)))[primary and enabled][lit]
        ui.box(rect, fill, theme.ACCENT_LIGHT if ui.focus == id else theme.EDGE if not primary else None)
        colour = theme.FAINT if not enabled else theme.BRIGHT if lit or primary else theme.TEXT
        indent = ui.px(16) if icon else 0
        room = pygame.Rect(rect.x + ui.px(3) + indent, rect.y, rect.width - ui.px(6) - indent, rect.height)
        words = ui.text(label, room, colour, size, "centre")
        if icon:
            ui.icon(icon, (words.x - ui.px(10), rect.centery) if label else rect.center, colour)
    return clicked


def switch(
    ui: Ui, id: str, rect: pygame.Rect, label: str, on: bool, *, dimmed: bool = False, changed: bool = False
) -> bool:
    """Returns the new value."""
    on ^= clicks(ui, ui.claim(id, rect, "button")) % 2 == 1
    if ui.shows(rect):
        lit = id in (ui.hovered, ui.focus)
        if ui.focus == id:
            ui.box(rect, theme.RAISED)
        pill = pygame.Rect(0, 0, ui.px(30), ui.px(16))
        pill.midright = rect.right - ui.px(2), rect.centery
        labelled(ui, pygame.Rect(rect.x, rect.y, pill.x - rect.x, rect.height), label, lit, dimmed, changed)
        ui.box(pill, (theme.FAINT if dimmed else theme.ACCENT) if on else theme.HOVER, radius=8)
        knob = pill.right - pill.height // 2 if on else pill.x + pill.height // 2
        ui.icon("dot", (knob, pill.centery), theme.BRIGHT if on or lit else theme.MUTED, 12)
    return on


def tabs(ui: Ui, id: str, rect: pygame.Rect, names: Sequence[str], current: str) -> str:
    """Returns the name of the open tab."""
    widths = [ui.text_width(name) + ui.px(12) for name in names]
    cells, x = {}, float(rect.x)
    for name, width in zip(names, widths, strict=True):
        share = width * rect.width / sum(widths)
        cells[name] = pygame.Rect(round(x), rect.y, round(x + share) - round(x), rect.height)
        x += share
        if clicks(ui, ui.claim(f"{id}.{name}", cells[name], "button")):
            current = name
    line = max(1, int(ui.scale))
    pygame.draw.rect(ui.surface, theme.EDGE, (rect.x, rect.bottom - line, rect.width, line))
    for name, cell in cells.items():
        if f"{id}.{name}" in (ui.hovered, ui.focus):
            ui.box(cell.inflate(0, -4 * line).move(0, -line), theme.RAISED)
        ui.text(name, cell.move(0, -line), theme.BRIGHT if name == current else theme.MUTED, align="centre")
        if name == current:
            pygame.draw.rect(ui.surface, theme.ACCENT, (cell.x, cell.bottom - 2 * line, cell.width, 2 * line))
    return current

"""Panels, rows, running text and scrolling."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

import pygame

from game.view.widgets import theme
from game.view.widgets.signals import Signal
from game.view.widgets.theme import Colour
from game.view.widgets.ui import Ui

LINE_SPACING = 1.35
_WHEEL_STEP, _BAR_ROOM, _SHORTEST_THUMB = 56, 12, 24


class Column:
    """Hands out rectangles from the top of an area downward."""

    def __init__(self, ui: Ui, area: pygame.Rect, gap: float = theme.GAP) -> None:
        self.area, self.y = area, area.y
        self._ui, self._gap = ui, ui.px(gap)

    def row(self, height: float = theme.ROW) -> pygame.Rect:
        rect = pygame.Rect(self.area.x, self.y, self.area.width, self._ui.px(height))
        self.y = rect.bottom + self._gap
        return rect

    def cells(self, shares: int | Sequence[float], height: float = theme.ROW) -> list[pygame.Rect]:
        """A row cut into so many equal cells, or into cells of these relative widths."""
        row = self.row(height)
        weights = [1.0] * shares if isinstance(shares, int) else shares
        edges = [round((row.width + self._gap) * sum(weights[:i]) / sum(weights)) for i in range(len(weights) + 1)]
        return [pygame.Rect(row.x + a, row.y, b - a - self._gap, row.height) for a, b in pairwise(edges)]

    def skip(self, height: float = theme.GAP) -> None:
        self.y += self._ui.px(height)

    def rest(self) -> pygame.Rect:
        """What is left of the area."""
        return pygame.Rect(self.area.x, self.y, self.area.width, max(0, self.area.bottom - self.y))


def panel(ui: Ui, rect: pygame.Rect, title: str = "", radius: float = 6) -> pygame.Rect:
    """A background that keeps the mouse from the world. Returns the room inside it."""
    ui.claim(f"panel {rect}", rect)
    ui.box(rect, theme.PANEL, theme.EDGE, radius)
    column = Column(ui, rect.inflate(-2 * ui.px(theme.PADDING), -2 * ui.px(theme.PADDING)), gap=8)
    if title:
        ui.text(title, column.row(22), theme.BRIGHT, theme.LARGE)
    return column.rest()


def heading(ui: Ui, rect: pygame.Rect, words: str) -> None:
    """Small capitals with a rule, to start a group of rows."""
    left = ui.text(words.upper(), rect, theme.ACCENT_LIGHT, theme.SMALL).right + ui.px(8)
    if left < rect.right:
        pygame.draw.rect(ui.surface, theme.EDGE, (left, rect.centery, rect.right - left, max(1, int(ui.scale))))


def paragraph(ui: Ui, column: Column, words: str, colour: Colour = theme.TEXT, size: float = theme.BODY) -> None:
    """Wrapped text, in as many rows as it needs."""
    for line in ui.wrap(words, column.area.width, size):
        row = pygame.Rect(column.area.x, column.y, column.area.width, ui.px(size * LINE_SPACING))
        column.y = row.bottom
        if ui.shows(row):
            ui.text(line, row, colour, size)
    column.skip()


def paragraph_height(ui: Ui, words: str, width: int, size: float = theme.BODY) -> int:
    return len(ui.wrap(words, width, size)) * ui.px(size * LINE_SPACING)


@dataclass
class _Scroll:
    offset: int = 0
    content: int = 0
    grip: int = 0  # Where on the thumb it is held.


@contextmanager
def scroll_area(ui: Ui, id: str, rect: pygame.Rect, gap: float = theme.GAP) -> Iterator[Column]:
    """A clipped Column that scrolls, by wheel or bar, when its rows outgrow the rectangle."""
    state: _Scroll = ui.memory.setdefault(id, _Scroll())
    track = pygame.Rect(rect.right - ui.px(_BAR_ROOM), rect.y, ui.px(_BAR_ROOM), rect.height)
    for signal in ui.claim(id, rect, "scroll"):
        if signal.kind == "wheel":
            state.offset -= signal.at[1] * ui.px(_WHEEL_STEP)
    overflows = state.content > rect.height > 0
    if overflows:
        _drag_bar(ui, state, track, ui.claim(f"{id}.bar", track))
    state.offset = max(0, min(state.offset, state.content - rect.height))
    if overflows:
        thumb = _thumb(ui, state, track).inflate(-ui.px(7), 0).move(ui.px(3), 0)
        ui.box(thumb, theme.MUTED if ui.hovered == f"{id}.bar" else theme.HOVER, radius=3)
    top = rect.y - state.offset
    column = Column(ui, pygame.Rect(rect.x, top, rect.width - track.width * overflows, rect.height), gap)
    with ui.clipped(rect):
        yield column
    state.content = column.y - top - ui.px(gap)
    if wanted := ui.wanted_in_view(since=id):
        state.offset += min(wanted.top - rect.top, max(0, wanted.bottom - rect.bottom))


def _thumb(ui: Ui, state: _Scroll, track: pygame.Rect) -> pygame.Rect:
    height = min(track.height, max(ui.px(_SHORTEST_THUMB), track.height * track.height // state.content))
    top = (track.height - height) * state.offset // (state.content - track.height)
    return pygame.Rect(track.x, track.y + top, track.width, height)


def _drag_bar(ui: Ui, state: _Scroll, track: pygame.Rect, signals: Sequence[Signal]) -> None:
    for signal in signals:
        thumb = _thumb(ui, state, track)
        if signal.kind == "press":
            state.grip = signal.at[1] - thumb.y if thumb.collidepoint(signal.at) else thumb.height // 2
        if signal.kind in ("press", "drag"):
            travel = max(1, track.height - thumb.height)
            state.offset = (signal.at[1] - state.grip - track.y) * (state.content - track.height) // travel

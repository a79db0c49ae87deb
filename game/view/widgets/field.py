"""A line of text to type in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from game.view.widgets import text, theme
from game.view.widgets.signals import Signal
from game.view.widgets.ui import Ui

_INSET = 6


class Typed(NamedTuple):
    text: str
    entered: bool = False  # Enter was pressed.


@dataclass
class Editor:
    text: str
    caret: int
    selected: bool = False  # All of it, so that typing replaces it.
    limit: int = 200

    def insert(self, letters: str) -> None:
        if self.selected:
            self.text, self.caret, self.selected = "", 0, False
        letters = text.printable(letters)[: max(0, self.limit - len(self.text))]
        self.text = self.text[: self.caret] + letters + self.text[self.caret :]
        self.caret += len(letters)

    def take(self, signal: Signal) -> None:
        key, command = signal.key, signal.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        moves = {pygame.K_LEFT: self.caret - 1, pygame.K_RIGHT: self.caret + 1, pygame.K_HOME: 0}
        moves[pygame.K_END] = len(self.text)
        if signal.kind == "text":
            self.insert(signal.text)
        elif key in moves:
            self.caret, self.selected = max(0, min(len(self.text), moves[key])), False
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE) and self.selected:
            self.insert("")
        elif key == pygame.K_BACKSPACE and self.caret:
            self.caret -= 1
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]
        elif key == pygame.K_DELETE:
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]
        elif command and key == pygame.K_a:
            self.selected = True
        elif command and key in (pygame.K_c, pygame.K_v):
            with suppress(pygame.error):  # Some displays have no clipboard.
                if key == pygame.K_v:
                    self.insert(pygame.scrap.get_text().strip())
                else:
                    pygame.scrap.put_text(self.text)

    def left_edge(self, ui: Ui, rect: pygame.Rect) -> int:
        """Where the text starts, slid left if need be to keep the caret in view."""
        room = rect.width - 2 * ui.px(_INSET)
        return rect.x + ui.px(_INSET) - max(0, ui.text_width(self.text[: self.caret]) - room)

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        ui.box(rect, theme.WELL, theme.ACCENT)
        line = pygame.Rect(self.left_edge(ui, rect), rect.y, ui.text_width(self.text), rect.height)
        with ui.clipped(rect.inflate(-ui.px(4), 0)):
            band = pygame.Rect(line.x, rect.centery - ui.px(8), line.width, ui.px(16))
            if self.selected and self.text:
                pygame.draw.rect(ui.surface, theme.ACCENT_DARK, band)
            else:
                caret = line.x + ui.text_width(self.text[: self.caret])
                pygame.draw.rect(ui.surface, theme.ACCENT_LIGHT, (caret, band.y, max(1, ui.px(1)), band.height))
            ui.text(self.text, line, theme.BRIGHT)


def is_enter(signal: Signal) -> bool:
    return signal.kind == "key" and signal.key in (pygame.K_RETURN, pygame.K_KP_ENTER)


def text_field(ui: Ui, id: str, rect: pygame.Rect, value: str, *, hint: str = "", limit: int = 200) -> Typed:
    """Returns the text as it now stands. `hint` shows while it is empty."""
    signals = ui.claim(id, rect, "field")
    editor: Editor | None = ui.memory.get(id)
    if editor is None or editor.text != value:
        editor = ui.memory[id] = Editor(value, len(value), limit=limit)
    _edit(ui, editor, rect, signals)
    _draw(ui, id, rect, editor, hint)
    return Typed(editor.text, any(map(is_enter, signals)))


def committed_field(ui: Ui, id: str, rect: pygame.Rect, value: str, *, hint: str = "", limit: int = 200) -> str:
    """Returns `value` while the typing goes on, and the new text once Enter or a click elsewhere ends it.

    Escape drops what was typed.
    """
    signals = ui.claim(id, rect, "field")
    editor: Editor | None = ui.memory.pop(id, None)
    if editor is None:
        editor = Editor(value, len(value), limit=max(limit, len(value)))
    _edit(ui, editor, rect, signals)
    if any(signal.key == pygame.K_ESCAPE for signal in signals):
        editor.text = value
    _draw(ui, id, rect, editor, hint)
    if ui.focus == id and not any(map(is_enter, signals)):
        ui.memory[id] = editor
        return value
    return editor.text.strip() if signals else value


def _draw(ui: Ui, id: str, rect: pygame.Rect, editor: Editor, hint: str) -> None:
    if ui.focus == id:
        editor.draw(ui, rect)
    else:
        ui.box(rect, theme.WELL, theme.FAINT if ui.hovered == id else theme.EDGE)
        ui.text(editor.text, rect.inflate(-2 * ui.px(_INSET), 0))
    if not editor.text:
        ui.text(hint, rect.inflate(-2 * ui.px(_INSET + 2), 0), theme.FAINT)


def suggest(ui: Ui, id: str, value: str, limit: int = 200) -> None:
    """Give a text field the focus with `value` selected, so that typing replaces it."""
    ui.memory[id] = Editor(value, len(value), selected=True, limit=limit)
    ui.set_focus(id)


def _edit(ui: Ui, editor: Editor, rect: pygame.Rect, signals: Sequence[Signal]) -> None:
    for signal in signals:
        if signal.kind == "press":
            along = signal.at[0] - editor.left_edge(ui, rect)
            gaps = [abs(ui.text_width(editor.text[:i]) - along) for i in range(len(editor.text) + 1)]
            editor.caret, editor.selected = gaps.index(min(gaps)), False
        editor.take(signal)

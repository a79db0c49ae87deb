"""Lines that name keys: `Dodge with [Space].` shows Space on a key cap."""

import re

import pygame

from game.view.widgets import Ui, theme

_PIECE = re.compile(r"\[([\[\]]|\[.\]|[^\[\]]+)\]|( +)|([^ \[]+|\[)")  # The keypad's keys are called `[1]` and so on.
_SIZE, _CAP_SIZE, _ROW, _MOST_LINES = 17, 13, 26, 6


def cap_width(ui: Ui, label: str, size: float = 12) -> int:
    return max(ui.px(size + 8), ui.text_width(label, size) + ui.px(12))


def key_cap(ui: Ui, label: str, row: pygame.Rect, size: float = 12) -> pygame.Rect:
    """A key's name in a small box, at the right end of a row."""
    cap = pygame.Rect(0, 0, cap_width(ui, label, size), ui.px(size + 8)).move_to(midright=row.midright)
    ui.box(cap, theme.RAISED, theme.FAINT)
    ui.text(label, cap, theme.BRIGHT, size, "centre")
    return cap


def draw_prompt(ui: Ui, area: pygame.Rect, words: str, upward: bool = False) -> pygame.Rect:
    """Wrapped on a plate, at the top of an area or its bottom. Returns the plate."""
    lines: list[list[tuple[str, bool, int]]] = [[]]
    widths = [0]
    for key, space, word in _PIECE.findall(words):
        width = cap_width(ui, key, _CAP_SIZE) + ui.px(3) if key else ui.text_width(space or word, _SIZE)
        if widths[-1] + width > area.width - ui.px(28) and (key or word[:1].isalnum()):
            lines.append([])
            widths.append(0)
        lines[-1].append((key or word, bool(key), width))
        widths[-1] += width
    row = ui.px(_ROW)
    plate = pygame.Rect(0, 0, max(widths) + ui.px(28), row * min(len(lines), _MOST_LINES) + ui.px(12))
    plate.midtop = area.centerx, area.bottom - plate.height if upward else area.top
    ui.box(plate, (*theme.INK, 215), theme.EDGE, 6)
    for number, line in enumerate(lines[:_MOST_LINES]):
        x = plate.centerx - widths[number] // 2
        for piece, is_key, width in line:
            cell = pygame.Rect(x, plate.y + ui.px(6) + number * row, width, row)
            if is_key:
                key_cap(ui, piece, cell.move(-ui.px(1), 0), _CAP_SIZE)
            else:
                ui.text(piece, cell, theme.BRIGHT, _SIZE)
            x += width
    return plate

"""A dialog to pick a node or a test from, by typing part of its name or of what it does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from game.overlay.context import Context
from game.overlay.graph.cards import CATEGORIES
from game.view.widgets import Column, Ui, button, heading, modal, paragraph, scroll_area, text_field, theme
from game.view.widgets.buttons import clicks

_SEARCH = "palette.search"
_ACROSS = 3
_CHIP = 23


class Offer(NamedTuple):
    label: str
    category: str
    help: str


class Palette:
    """`pick` is given the offer's place in the list."""

    def __init__(self, ui: Ui, title: str, offers: Sequence[Offer], pick: Callable[[Context, int], object]) -> None:
        self._title, self._offers, self._pick = title, offers, pick
        self._typed = ""
        ui.memory.pop("palette.offers", None)

    def __call__(self, context: Context) -> bool:
        ui = context.ui
        inside, escaped = modal(ui, "palette", 800, 600, self._title)
        aside = pygame.Rect(inside.right - ui.px(230), inside.y, ui.px(230), inside.height)
        column = Column(ui, pygame.Rect(inside.topleft, (inside.width - aside.width - ui.px(16), inside.height)), 8)
        hint = "Type to search. Enter takes the first."
        self._typed, entered = text_field(ui, _SEARCH, column.row(28), self._typed, hint=hint, limit=40)
        found = self._matches()
        picked = found[0] if entered and found else None
        lit = found[0] if found and self._typed else None
        with scroll_area(ui, "palette.offers", column.rest(), gap=3) as rows:
            if not found:
                paragraph(ui, rows, "Nothing matches.", theme.MUTED)
            for category in dict.fromkeys(self._offers[number].category for number in found):
                heading(ui, rows.row(20), f"{category}s")
                numbers = [number for number in found if self._offers[number].category == category]
                for first in range(0, len(numbers), _ACROSS):
                    for number, cell in zip(numbers[first : first + _ACROSS], rows.cells(_ACROSS, _CHIP), strict=False):
                        id = f"palette.{category}.{self._offers[number].label}"
                        picked = number if clicks(ui, ui.claim(id, cell, "button")) else picked
                        is_pointed = id in (ui.hovered, ui.focus)
                        _draw_chip(ui, cell, self._offers[number], is_pointed or number == lit)
                        lit = number if is_pointed else lit
        cancelled = self._draw_aside(ui, aside, lit)
        if picked is not None:
            self._pick(context, picked)
        return escaped or cancelled or picked is not None

    def _matches(self) -> list[int]:
        """The best first: the very name, names that start so, names that hold it, and then descriptions."""
        wanted = _plain(self._typed)
        ranked = []
        for number, offer in enumerate(self._offers):
            label = _plain(offer.label)
            fits = (label == wanted, label.startswith(wanted), wanted in label, wanted in _plain(offer.help))
            if any(fits):
                ranked.append((fits.index(True), number))
        return [number for _, number in sorted(ranked)]

    def _draw_aside(self, ui: Ui, rect: pygame.Rect, lit: int | None) -> bool:
        """The help. True if Cancel was clicked."""
        well = pygame.Rect(rect.topleft, (rect.width, rect.height - ui.px(38)))
        ui.box(well, theme.WELL, theme.EDGE)
        column = Column(ui, well.inflate(-ui.px(20), -ui.px(16)))
        with ui.clipped(column.area):
            if lit is None:
                paragraph(ui, column, "Point at one to see what it does.", theme.MUTED, 12)
            else:
                ui.text(self._offers[lit].label, column.row(22), theme.BRIGHT, 15)
                paragraph(ui, column, self._offers[lit].help, theme.TEXT, 12)
        return button(
            ui, "palette.Cancel", pygame.Rect(rect.x, rect.bottom - ui.px(30), rect.width, ui.px(30)), "Cancel"
        )


def summary(docstring: str | None) -> str:
    """Its first paragraph, as one line of plain text."""
    return " ".join((docstring or "").strip().split("\n\n")[0].replace("`", "").split())


def _draw_chip(ui: Ui, rect: pygame.Rect, offer: Offer, lit: bool) -> None:
    if ui.shows(rect):
        ui.box(rect, CATEGORIES.get(offer.category, theme.RAISED), theme.ACCENT_LIGHT if lit else theme.EDGE)
        ui.text(offer.label, rect.inflate(-ui.px(14), 0), theme.BRIGHT if lit else theme.TEXT, 12)


def _plain(words: str) -> str:
    return "".join(words.casefold().replace("_", " ").split())

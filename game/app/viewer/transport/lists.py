"""Findings and bookmarks, in a drawer under the overlay's panel or at the side of the world."""

import pygame

from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.viewing import Viewing
from game.replay.format.stored import MAX_NOTE
from game.view.widgets import Column, Ui, button, panel, paragraph, scroll_area, text_field, theme
from game.view.widgets.buttons import clicks
from game.view.widgets.layout import paragraph_height

WIDTH = 280
SHARE = 0.4  # Of the height of the overlay's panel, while that is open.
FINDINGS, BOOKMARKS = "Findings", "Bookmarks"
_TIME, _SIZE = 56, 12


class Drawer:
    def __init__(self, viewing: Viewing) -> None:
        self._viewing, self._note = viewing, ""
        self.open: str | None = None

    def toggle(self, name: str) -> None:
        self.open = None if self.open == name else name

    def start_bookmark(self) -> None:
        self.open, self._viewing.clock.paused = BOOKMARKS, True
        self._viewing.app.ui.on_top(lambda: self._viewing.app.ui.set_focus("bookmarks.note"))

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        column = Column(ui, panel(ui, rect, self.open or "", radius=0))
        close = pygame.Rect(rect.right - ui.px(34), rect.y + ui.px(11), ui.px(22), ui.px(22))
        (self._draw_findings if self.open == FINDINGS else self._draw_bookmarks)(ui, column)
        if button(ui, "drawer.close", close, icon="cross"):
            self.open = None

    def _draw_findings(self, ui: Ui, column: Column) -> None:
        viewing, reel = self._viewing, self._viewing.reel
        findings = reel.findings
        if reel.read < reel.length:
            paragraph(ui, column, f"Looking for likely faults: {reel.read * 100 // reel.length}%", theme.ACCENT, _SIZE)
        elif not findings:
            words = "No likely faults. No enemy is stuck or dithers, and no query keeps finding nothing."
            paragraph(ui, column, words, theme.MUTED, _SIZE)
        with scroll_area(ui, "findings", column.rest(), gap=2) as rows:
            for number, found in enumerate(findings):
                lasting = f" ({(found.end - found.start) / 60:.1f} s)" if found.end > found.start else ""
                now = found.start <= viewing.tick <= found.end and found.enemy == viewing.overlay.selected
                if _entry(ui, f"findings.{number}", rows, found.start, f"{found.enemy} {found.text}{lasting}", now):
                    viewing.go_to(found.start, found.enemy)

    def _draw_bookmarks(self, ui: Ui, column: Column) -> None:
        viewing, (field, add) = self._viewing, column.cells((4, 1), 26)
        hint = f"A note for {minutes(viewing.tick)}"
        self._note, entered = text_field(ui, "bookmarks.note", field, self._note, hint=hint, limit=MAX_NOTE)
        if button(ui, "bookmarks.add", add, "Add", primary=True) or entered:
            viewing.reel.add_bookmark(viewing.tick, self._note.strip())
            self._note = ""
        column.skip()
        if not viewing.reel.bookmarks:
            paragraph(ui, column, "Bookmarks are saved in the replay, for whoever opens it next.", theme.MUTED, _SIZE)
        with scroll_area(ui, "bookmarks", column.rest(), gap=2) as rows:
            for number, mark in enumerate(viewing.reel.bookmarks):
                id, remove = (
                    f"bookmarks.{number}",
                    pygame.Rect(rows.area.right - ui.px(22), rows.y, ui.px(22), ui.px(24)),
                )
                if _entry(ui, id, rows, mark.tick, mark.note or "No note", mark.tick == viewing.tick, spare=18):
                    viewing.go_to(mark.tick)
                if clicks(ui, ui.claim(f"{id}.remove", remove, "button")):
                    viewing.reel.remove_bookmark(mark)
                ui.icon("cross", remove.center, theme.BAD if ui.hovered == f"{id}.remove" else theme.FAINT, 9)


def _entry(ui: Ui, id: str, column: Column, tick: int, words: str, current: bool, spare: float = 0) -> bool:
    """True when clicked."""
    width = column.area.width - ui.px(_TIME + 6 + spare)
    row = column.row(paragraph_height(ui, words, width, _SIZE) / ui.scale + 8)
    if not ui.shows(row):
        return False
    clicked = clicks(ui, ui.claim(id, row, "button")) > 0
    if current or ui.hovered == id:
        ui.box(row, theme.RAISED, theme.ACCENT if current else None)
    ui.text(minutes(tick), pygame.Rect(row.x + ui.px(5), row.y, ui.px(_TIME), ui.px(24)), theme.GOLD, _SIZE)
    paragraph(ui, Column(ui, pygame.Rect(row.x + ui.px(_TIME + 2), row.y + ui.px(4), width, 0)), words, size=_SIZE)
    return clicked

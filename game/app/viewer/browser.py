"""The list of the user's replays."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import pygame

from game.ai.problems import BadInput
from game.app.screens.menus import MenuScene
from game.app.viewer.opening import open_file
from game.app.viewer.transport.visible_range import minutes
from game.app.window import App
from game.replay import Replay, is_kept, keep, list_replays
from game.replay.library import LATEST
from game.view.widgets import Column, Ui, button, modal, paragraph, scroll_area, theme, tooltip
from game.view.widgets.buttons import clicks

_SHARES, _ROW = (2.5, 3.2, 1, 2.8, 1.1), 30


class Summary(NamedTuple):
    date: str = ""
    world: str = "…"
    length: str = ""
    remarks: str = ""
    problem: str = ""


def summarise(path: Path) -> Summary:
    date = ""
    try:
        date = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}".lstrip("0")
        replay = Replay(path)
        stage, snapshot = replay.history(replay.last_tick, 1)[0]
    except (BadInput, OSError) as error:
        return Summary(date, path.stem, "", "cannot be opened", str(error))
    world = f"Run, seed {stage.seed}, floor {stage.floor}" if stage.floors > 1 else stage.level.name
    forked, marks = replay.head.forked_at, len(replay.bookmarks)
    remarks = (
        "" if forked is None else f"fork at {minutes(forked, 0)}",
        "cut short" if replay.cut_short else "crashed" if replay.note else snapshot.outcome,
        f"{marks} bookmark{'s' * (marks > 1)}" if marks else "",
    )
    return Summary(date, world, minutes(replay.last_tick, 0), ", ".join(filter(None, remarks)))


class ShelfScene(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._paths = list_replays()
        self._summaries: dict[Path, Summary] = {}
        self._was_covered = False

    def update(self, seconds: float) -> None:
        """One file is read in each frame, so that a long list opens at once."""
        if self.on_top and self._was_covered:
            self._paths = list_replays()
        self._was_covered = not self.on_top
        if self.on_top and (path := next((path for path in self._paths if path not in self._summaries), None)):
            self._summaries[path] = summarise(path)

    def draw_menu(self, ui: Ui) -> None:
        height = min(600, 130 + (_ROW + 2) * max(3, len(self._paths)))
        inside, escaped = modal(ui, "replays", 840, height, "Replays")
        footer = pygame.Rect(inside.x, inside.bottom - ui.px(30), inside.width, ui.px(30))
        column = Column(ui, pygame.Rect(inside.topleft, (inside.width, inside.height - ui.px(38))))
        if not self._paths:
            paragraph(ui, column, "There are none yet. Every game that you play is recorded here.", theme.TEXT, 15)
        with scroll_area(ui, "replays.list", column.rest(), gap=2) as rows:
            for number, path in enumerate(self._paths):
                self._draw_entry(ui, f"replays.{number}", rows.row(_ROW), path)
        hint = f"The latest {LATEST} stay, and those that you keep. Drop any replay on this window to open it."
        ui.text(hint, footer, theme.MUTED, 12)
        if button(ui, "replays.back", footer.move_to(width=ui.px(110)).move_to(right=footer.right), "Back") or escaped:
            self.dismiss()

    def _draw_entry(self, ui: Ui, id: str, row: pygame.Rect, path: Path) -> None:
        summary, clicked = self._summaries.get(path, Summary()), clicks(ui, ui.claim(id, row, "button"))
        if lit := ui.focus == id:
            ui.box(row, (*theme.ACCENT_DARK, 150), theme.ACCENT, 6)
        *cells, last = Column(ui, row.inflate(-ui.px(16), 0), gap=10).cells(_SHARES, _ROW)
        remark = theme.BAD if summary.problem else theme.MUTED
        colours = theme.MUTED, theme.BRIGHT if lit else theme.TEXT, theme.TEXT, remark
        for cell, words, colour in zip(cells, summary, colours, strict=False):
            ui.text(words, cell, colour)
        tooltip(ui, cells[1], summary.problem or str(path))
        if is_kept(path):
            ui.text("kept", last, theme.GOOD, 12, "centre")
        elif button(ui, f"{id}.keep", last.inflate(0, -ui.px(8)), "Keep", size=12):
            keep(path)
            self._paths = list_replays()
        if clicked:
            open_file(self.app, path)

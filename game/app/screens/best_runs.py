"""The table of the best runs."""

from game.app.playing.score import today
from game.app.screens.menus import MenuScene
from game.app.storage.best_runs import MOST_BEST, BestRuns, FinishedRun, best_file
from game.app.window import App
from game.records.units import TICKS_PER_SECOND
from game.view.heads_up.notices import a_kind
from game.view.widgets import Column, Ui, button, modal, theme

_COLUMNS = {"": 0.35, "Score": 1.0, "End": 2.6, "Time": 0.7, "Difficulty": 1.3, "Seed": 1.5, "Date": 1.0}


def minutes_and_seconds(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


class BestRunsScene(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.best = best_file(app.report).load() or BestRuns()

    def draw_menu(self, ui: Ui) -> None:
        ui.navigate()
        inside, escaped = modal(ui, "best", 880, 510)
        column = Column(ui, inside.inflate(-ui.px(24), -ui.px(16)))
        ui.text("Best runs", column.row(38), theme.BRIGHT, theme.TITLE)
        for cell, name in zip(column.cells(list(_COLUMNS.values()), 22), _COLUMNS, strict=True):
            ui.text(name.upper(), cell, theme.ACCENT_LIGHT, theme.SMALL)
        for place in range(1, MOST_BEST + 1):
            self._draw_row(ui, column, place)
        column.skip(12)
        note, back = column.cells((4, 1), 32)
        daily = self.best.daily_score(today())
        words = "You have not finished today's daily run." if daily is None else f"Today's daily run: {daily:,}"
        ui.text(words, note, theme.MUTED)
        if button(ui, "best.Back", back, "Back", primary=True) or escaped:
            self.dismiss()

    def _draw_row(self, ui: Ui, column: Column, place: int) -> None:
        number, score, *cells = column.cells(list(_COLUMNS.values()), 31)
        ui.box(number.union(cells[-1]), theme.WELL)
        ui.text(str(place), number, theme.MUTED, align="centre")
        if place <= len(self.best.runs):
            run = self.best.runs[place - 1]
            ui.text(f"{run.score:,}", score, theme.GOLD if run.won else theme.BRIGHT, 20)
            for cell, words in zip(cells, _facts(run), strict=True):
                ui.text(words, cell, theme.TEXT)


def _facts(run: FinishedRun) -> tuple[str, ...]:
    killer = f", killed by {a_kind(run.killer)}" if run.killer else ""
    return (
        "Won the run" if run.won else f"Floor {run.floor}{killer}",
        minutes_and_seconds(run.ticks),
        run.difficulty.replace("_", " ").capitalize() + (", tuned" if run.tuned else ""),
        "Daily" if run.is_daily else str(run.seed),
        run.day.isoformat(),
    )

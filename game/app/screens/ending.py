"""The screen at a game's end: death, a win, or a scenario's time being up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from game.app.playing.chronicle import Chronicle
from game.app.playing.highlights import Highlight
from game.app.playing.show import Show
from game.app.screens.best_runs import minutes_and_seconds
from game.app.screens.highlight import HighlightScene, asks_for_highlight
from game.app.screens.menus import MENU_ROW, Choice, MenuScene, is_key, offer, split
from game.app.screens.portrait import draw_portrait
from game.content.difficulties import Difficulty
from game.view.heads_up.hud import place_name
from game.view.widgets import Column, Ui, modal, paragraph, theme
from game.view.widgets.layout import paragraph_height

_WIDTH, _MARGIN, _PORTRAIT, _STORY_SIZE = 640, 16, 104, 15


class Score(NamedTuple):
    points: int
    difficulty: Difficulty
    place: int | None  # Among the best runs.


class EndScene(MenuScene):
    """`again` is what R does."""

    def __init__(
        self,
        show: Show,
        chronicle: Chronicle,
        outcome: str,
        choices: Sequence[Choice],
        again: Callable[[], object],
        score: Score | None = None,
        highlight: Highlight | None = None,
    ) -> None:
        super().__init__(show.app)
        self._show, self._chronicle, self._choices, self._again = show, chronicle, choices, again
        self.outcome, self.score, self._highlight = outcome, score, highlight
        if highlight:
            self._choices = [*choices[:-1], ("Watch their best moment (H)", self._watch), *choices[-1:]]
        self.death = chronicle.death if outcome == "lost" else None

    def intercept(self, event: pygame.event.Event) -> bool:
        if restarts := is_key(event, pygame.K_r):
            self._again()
        elif self._highlight and asks_for_highlight(event):
            self._watch()
            return True
        return restarts

    def _watch(self) -> None:
        if self._highlight:
            self.app.push(HighlightScene(self._show, self._highlight))

    def draw_menu(self, ui: Ui) -> None:
        story = 0.0
        if self.death:
            room = ui.px(_WIDTH - 2 * (theme.PADDING + _MARGIN) - _PORTRAIT - 24)
            story = max(_PORTRAIT, 40 + paragraph_height(ui, self.death.how, room, _STORY_SIZE) / ui.scale) + 16
        inside, _ = modal(ui, "end", _WIDTH, 200 + story + 42 * bool(self.score) + MENU_ROW * len(self._choices))
        column = Column(ui, inside.inflate(-2 * ui.px(_MARGIN), -ui.px(_MARGIN)))
        title, colour, subtitle = self._headline()
        ui.text(title, column.row(46), colour, 38, "centre")
        ui.text(subtitle, column.row(18), theme.MUTED, align="centre")
        column.skip(10)
        if self.death:
            self._draw_death(ui, column.row(story - 16))
            column.skip(12)
        if self.score:
            _draw_score(ui, column.row(38), self.score)
        self._draw_figures(ui, column)
        column.skip(12)
        offer(ui, "end", Column(ui, column.rest().inflate(-ui.px(180), 0)), self._choices)

    def _headline(self) -> tuple[str, theme.Colour, str]:
        stage = self._show.frame.stage
        subtitle = f"{place_name(stage)}  ·  Seed {stage.seed}"
        if self.outcome == "won":
            return "You won the run" if stage.floors > 1 else "You made it", theme.GOLD, subtitle
        return ("You died", theme.BAD, subtitle) if self.outcome == "lost" else ("Time is up", theme.BRIGHT, subtitle)

    def _draw_death(self, ui: Ui, area: pygame.Rect) -> None:
        assert self.death
        if look := self._show.frame.stage.looks.get(self.death.kind):
            picture, area = split(ui, area, _PORTRAIT, 20)
            picture.height = picture.width
            draw_portrait(ui, self._show.renderer.sprites.creature(look), picture)
        column = Column(ui, area)
        ui.text(self.death.what, column.row(32), theme.BRIGHT, 20)
        paragraph(ui, column, self.death.how, theme.TEXT, _STORY_SIZE)

    def _draw_figures(self, ui: Ui, column: Column) -> None:
        tally = self._chronicle.tally
        figures = {
            "Time": minutes_and_seconds(tally.ticks),
            "Kills": tally.kills,
            "From behind": tally.silent_kills,
            "Noticed by": tally.spotted,
        }
        for cell, (name, value) in zip(column.cells(len(figures), 56), figures.items(), strict=True):
            ui.box(cell, theme.WELL, radius=6)
            inner = Column(ui, cell.inflate(0, -ui.px(14)), gap=2)
            ui.text(str(value), inner.row(24), theme.BRIGHT, 22, "centre")
            ui.text(name, inner.row(16), theme.MUTED, 12, "centre")


def _draw_score(ui: Ui, row: pygame.Rect, score: Score) -> None:
    ui.box(row, theme.WELL, radius=6)
    inside, difficulty = row.inflate(-ui.px(28), 0), score.difficulty
    ui.text(f"Score {score.points:,}", inside, theme.GOLD, theme.TITLE)
    notes = [difficulty.name.replace("_", " ").capitalize() + (f" ×{difficulty.score:g}" * (difficulty.score != 1))]
    if score.place:
        notes.append("Your best run" if score.place == 1 else f"No. {score.place} of your runs")
    ui.text("  ·  ".join(notes), inside, theme.BRIGHT if score.place == 1 else theme.MUTED, align="right")

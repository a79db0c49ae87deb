"""In the corner of the world: a comparison's progress, and then its result."""

import pygame

from game.overlay.tuning.comparing import Comparing
from game.runner.experiments.comparison import Metrics
from game.runner.experiments.intervals import Estimate
from game.runner.experiments.measures import MEASURES
from game.runner.game import Game
from game.view.widgets import Column, Ui, button, paragraph, theme, tooltip

_WIDTH = 390
_MARGIN = 8
_ROW = 16
_SIZE = 12
_COLUMNS = (3.3, 1.1, 1.1, 2.1)


def draw_comparison(ui: Ui, view: pygame.Rect, comparing: Comparing, game: Game | None) -> None:
    run = comparing.run
    if run is None:
        return
    run.poll()
    body = _ROW * (len(MEASURES) + 2) + 4 if run.result else 50 if run.error else 12
    room = view.inflate(-2 * ui.px(_MARGIN), -2 * ui.px(_MARGIN))
    card = pygame.Rect(0, 0, min(ui.px(_WIDTH), room.width), ui.px(56 + body)).move_to(bottomright=room.bottomright)
    card.top = max(card.top, view.top)
    ui.claim("compare.card", card)
    ui.box(card, theme.PANEL[:3], theme.EDGE)
    column = Column(ui, card.inflate(-ui.px(20), -ui.px(14)), gap=0)
    title, close = column.cells((17, 1), 20)
    first, *more = comparing.changes or [""]
    if game and comparing.is_outdated(game):
        title.width -= ui.text("changed since", title, theme.ORANGE, theme.SMALL, "right").width + ui.px(8)
    ui.text(first + (f" and {len(more)} more" if more else ""), title, theme.BRIGHT, _SIZE)
    tooltip(ui, title, "\n".join(comparing.changes[:15]))
    ui.text(comparing.games, column.row(18), theme.MUTED, theme.SMALL)
    column.skip(4)
    if run.result:
        _draw_table(ui, column, run.result)
    elif run.error:
        with ui.clipped(column.rest()):
            paragraph(ui, column, f"It failed: {run.error}", theme.BAD, _SIZE)
    else:
        bar, words = column.cells((3, 1), 12)
        bar = bar.inflate(0, -ui.px(5))
        ui.box(bar, theme.WELL, radius=3)
        ui.box(pygame.Rect(bar.topleft, (bar.width * run.played / run.total, bar.height)), theme.ACCENT, radius=3)
        ui.text(f"{run.played} of {run.total} games", words, theme.TEXT, theme.SMALL, "right")
    if button(ui, "compare.close", close, icon="cross"):
        comparing.close()


def _draw_table(ui: Ui, column: Column, metrics: Metrics) -> None:
    def row(cells: tuple[str, ...], colour: theme.Colour) -> None:
        for place, (words, rect) in enumerate(zip(cells, column.cells(_COLUMNS, _ROW), strict=True)):
            ui.text(words, rect, colour, _SIZE, "right" if place else "left")

    row(("", "without", "with", "difference"), theme.FAINT)
    for name, contrast in metrics.items():
        title, unit = MEASURES[name]
        mean, margin, _ = contrast.difference
        difference = "" if mean is None else f"{mean:+.2f}" + ("" if margin is None else f" ± {margin:.2f}")
        cells = title + " (s)" * (unit == "s"), _mean(contrast.baseline), _mean(contrast.changed), difference
        row(cells, theme.MUTED if contrast.within_noise else theme.GOLD)
    column.skip(4)
    any_differs = not all(contrast.within_noise for contrast in metrics.values())
    verdict = "Gold differences are beyond noise" if any_differs else "Every difference is within noise"
    ui.text(f"{verdict}. Means, with 95% intervals.", column.row(_ROW), theme.TEXT, theme.SMALL)


def _mean(estimate: Estimate) -> str:
    return "none" if estimate.mean is None else f"{estimate.mean:.2f}"

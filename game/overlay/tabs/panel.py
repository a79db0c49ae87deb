"""The panel at the side: the selected enemy, its tabs, and undo, reset and save."""

from collections.abc import Callable

import pygame

from game.overlay.bars import BACKGROUND
from game.overlay.context import TABS, Choices, Context, reported
from game.overlay.subject import Subject
from game.overlay.tabs.kind_tabs import draw_body_tab, draw_senses_tab
from game.overlay.tabs.query_tab import draw_query_tab
from game.overlay.tabs.tree_tab import draw_tree_tab
from game.overlay.tabs.why_not_tab import draw_why_not_tab
from game.overlay.tabs.why_tab import draw_why_tab
from game.overlay.tuning.comparing import SEEDS, Comparing
from game.overlay.tuning.tuner import Tuner
from game.records.snapshot import ALERTS
from game.runner.game import Game
from game.view.heads_up.notices import Toasts
from game.view.input.keyboard import shortcut_label
from game.view.widgets import Column, Ui, button, paragraph, tabs, theme, tooltip
from game.view.widgets.ui import tool_scale_for

_NARROWEST = 360
_WIDEST = 440
_WINDOW_SHARE = 0.23
_FOOTER = 28
_DRAW: dict[str, Callable[[Context, pygame.Rect], None]] = dict(
    zip(
        TABS,
        (draw_query_tab, draw_senses_tab, draw_body_tab, draw_tree_tab, draw_why_tab, draw_why_not_tab),
        strict=True,
    )
)


def panel_width(window: tuple[int, int]) -> int:
    scale = tool_scale_for(window)
    return round(max(_NARROWEST * scale, min(_WIDEST * scale, window[0] * _WINDOW_SHARE)))


def draw_frame(ui: Ui, rect: pygame.Rect) -> tuple[pygame.Rect, pygame.Rect]:
    """The background. Returns the room for the enemy, and the room for the footer."""
    ui.claim("overlay.panel", rect)
    ui.surface.fill(BACKGROUND, rect)
    ui.surface.fill(theme.EDGE, (rect.topleft, (max(1, int(ui.scale)), rect.height)))
    inside = rect.inflate(-2 * ui.px(theme.PADDING), -ui.px(14))
    footer = pygame.Rect(inside.x, inside.bottom - ui.px(_FOOTER), inside.width, ui.px(_FOOTER))
    inside.height -= footer.height + ui.px(8)
    return inside, footer


def draw_nobody(ui: Ui, area: pygame.Rect, subject: Subject) -> None:
    words = "Click an enemy to see what it thinks." if subject.living() else "There are no enemies here."
    paragraph(ui, Column(ui, area), words, theme.MUTED)


def draw_enemy(context: Context, area: pygame.Rect) -> None:
    ui, enemy, choices = context.ui, context.enemy, context.choices
    column = Column(ui, area)
    title, before, after = column.cells((10, 1, 1))
    alert = ALERTS[enemy.alert] if enemy.health > 0 else "dead"
    kind = "" if enemy.name.startswith(enemy.kind) else f"{enemy.kind} · "
    state = ui.text(
        f"{kind}{alert} · {enemy.health:.0%}", title.inflate(-ui.px(8), 0), theme.ALERTS[enemy.alert], 12, "right"
    )
    ui.text(
        enemy.name, pygame.Rect(title.topleft, (state.x - title.x - ui.px(6), title.height)), theme.BRIGHT, theme.LARGE
    )
    step = button(ui, "overlay.next", after, icon="right") - button(ui, "overlay.previous", before, icon="left")
    tooltip(ui, before.union(after), "Select another enemy. N does too, and so does a click on one.")
    if step:
        select_next(choices, enemy.subject, step)
    choices.tab = tabs(ui, "overlay.tab", column.row(26), TABS, choices.tab)
    column.skip(3)
    if enemy.legend is None:
        paragraph(
            ui, column, enemy.subject.reason or "Only the host of a game knows what its enemies think.", theme.GOLD
        )
    else:
        _DRAW[choices.tab](context, column.rest())


def select_next(choices: Choices, subject: Subject, step: int) -> None:
    row, living = subject.row_of(choices.selected), subject.living()
    onward = [other for other in living[::step] if row is not None and (other - row) * step > 0] or living[::step]
    if onward:
        choices.selected = subject.frame.snapshot.enemies.names[onward[0]]


def draw_footer(
    ui: Ui, rect: pygame.Rect, game: Game | None, tuner: Tuner, comparing: Comparing, toasts: Toasts
) -> None:
    changes = tuner.unsaved(game) if game else []
    undo, redo, reset, compare, save = Column(ui, rect, gap=4).cells((1, 1, 1.05, 1.5, 2.45), _FOOTER)
    live = game is not None
    with reported(toasts):
        if button(ui, "overlay.undo", undo, "Undo", enabled=live and tuner.can_undo) and game:
            tuner.undo(game)
        if button(ui, "overlay.redo", redo, "Redo", enabled=live and tuner.can_redo) and game:
            tuner.redo(game)
        if button(ui, "overlay.reset", reset, "Reset", enabled=bool(changes)) and game:
            tuner.reset(game)
        if button(ui, "overlay.compare", compare, "Compare", enabled=bool(changes)) and game:
            comparing.start(game, tuner)
    label = f"Save {len(changes)} change{'s' * (len(changes) != 1)}" if changes else "Nothing to save"
    if button(ui, "overlay.save", save, label, primary=bool(changes), enabled=bool(changes)) and game:
        save_changes(game, tuner, toasts)
    tooltip(ui, undo, shortcut_label("Ctrl+Z"))
    tooltip(ui, redo, shortcut_label("Ctrl+Y"))
    tooltip(ui, reset, "Put every changed value and edited file back to what is saved.")
    tooltip(ui, compare, f"A bot plays {SEEDS} games without your unsaved changes and with them, in the background.")
    tooltip(ui, save, "\n".join([shortcut_label("Ctrl+S"), *changes[:15]]))


def save_changes(game: Game, tuner: Tuner, toasts: Toasts) -> bool:
    """Says how it went. False if it failed."""
    with reported(toasts, "Nothing was saved. "):
        if paths := tuner.save(game):
            toasts.add(f"Saved {', '.join(paths)}", theme.GOOD, seconds=6)
        return True
    return False

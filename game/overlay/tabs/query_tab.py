"""The Query tab: which query, who shares it, the colours' legend, and its sliders."""

import pygame

from game.content.values.knobs import query_groups, query_prefix
from game.overlay.colours import SHADES, shade
from game.overlay.context import TOTAL, Context
from game.overlay.subject import Enemy
from game.overlay.tabs.naming import start_naming
from game.overlay.tabs.pin_box import draw_pin_box
from game.overlay.tabs.rows import ROW, draw_groups
from game.overlay.tuning.tuner import names_in_tree
from game.overlay.world.points import span_of
from game.records.snapshot import ALERTS
from game.view.widgets import Column, button, choice, paragraph, scroll_area, theme, tooltip


def first_query(enemy: Enemy) -> str | None:
    """The one that it is fighting with or, before a fight, the last in its tree that not every kind has."""
    legend, game, own = enemy.subject.frame.legend, enemy.subject.game, enemy.legend
    if not legend or not own or not own.queries:
        return None
    if enemy.latest_query in own.queries and ALERTS[enemy.alert] == "combat":
        return enemy.latest_query
    special = [name for name in own.queries if not all(name in kind.queries for kind in legend.kinds.values())]
    named = [name for name in special if not game or names_in_tree(game, enemy.kind, name)]
    return named[-1] if named else own.queries[0]


def draw_query_tab(context: Context, area: pygame.Rect) -> None:
    ui, enemy, game, query = context.ui, context.enemy, context.game, context.query
    column = Column(ui, area, gap=3)
    if query is None or enemy.legend is None:
        paragraph(ui, column, f"A {enemy.kind}'s tree runs no query.", theme.MUTED)
        return
    _draw_which(context, column, query)
    if game is None:
        if latest := enemy.subject.minds.latest(enemy.row, "query"):
            paragraph(ui, column, f"Its latest answer, from {latest[1].name}: {latest[1].detail}.")
        paragraph(ui, column, context.no_game, theme.GOLD)
        return
    _draw_legend(context, column)
    rest = column.rest()
    rest.height -= draw_pin_box(context, game, query, rest)
    with scroll_area(ui, f"overlay.sliders.{query}", rest, gap=1) as rows:
        draw_groups(context, game, rows, query_groups(game.rules, query), query_prefix(query))


def _draw_which(context: Context, column: Column, query: str) -> None:
    ui, enemy, game, legend = context.ui, context.enemy, context.game, context.enemy.subject.frame.legend
    assert legend and enemy.legend
    left, right = column.cells((3, 2), ROW + 1)
    options = list(dict.fromkeys([*enemy.legend.queries, *(game.rules.queries if game else ())]))
    picked = choice(ui, "overlay.query", left, "", options, query)
    if game or picked != query:  # The first guess is a poor one without a game, which a replay may yet bring.
        context.choices.queries[enemy.kind] = picked
    latest = enemy.latest_query
    if latest == query:
        ui.text("in use now", right, theme.GOOD, theme.SMALL, "centre")
    elif latest in options and latest:
        if button(ui, "overlay.latest", right, f"now: {latest}", size=theme.SMALL):
            context.choices.queries[enemy.kind] = latest
        tooltip(ui, right, f"Show {latest}, the query that it ran last.")

    users = [name for name, kind in legend.kinds.items() if query in kind.queries]
    words = f"Shared by {', '.join(users)}." if len(users) > 1 else f"Used by {users[0]} alone." if users else "Unused."
    offers = game is not None and bool(names_in_tree(game, enemy.kind, query))
    row = column.rest()
    row.width -= ui.px(112) * offers
    names = Column(ui, row.move(0, ui.px(3)))
    paragraph(ui, names, words, theme.MUTED, theme.SMALL)
    if offers:
        place = pygame.Rect(row.right + ui.px(4), row.y, ui.px(108), ui.px(ROW - 1))
        if button(ui, "overlay.save_as", place, "Save as new…", size=theme.SMALL):
            start_naming(context, query)
        tooltip(ui, place, f"Save this query, with your changes, under a new name for the {enemy.kind} alone.")
    column.y = max(names.y, row.y + ui.px(ROW + 3))


def _draw_legend(context: Context, column: Column) -> None:
    ui, choices, seen = context.ui, context.choices, context.probe.seen
    row = column.row(ROW)
    column.skip(3)
    if not seen or not seen.points:
        why = context.probe.fault or ("It makes no points just now." if seen else "The dead have no points.")
        ui.text(why, row, theme.GOLD, theme.SMALL)
        tooltip(ui, row, why)
        return
    label, menu, low, ramp, high = Column(ui, row).cells((1.05, 2.1, 0.65, 1.7, 0.65), ROW)
    ui.text("Colour by", label, theme.MUTED, theme.SMALL)
    options = [TOTAL, *seen.points[0].scores]
    choices.colour_by = choice(ui, "overlay.colour", menu, "", options, choices.colour_by)
    ends = span_of(seen, choices.colour_by)
    ui.text(f"{ends[0]:.2f}", low, theme.TEXT, theme.SMALL, "right")
    ui.text(f"{ends[1]:.2f}", high, theme.TEXT, theme.SMALL)
    for step in range(SHADES):
        left, right = (ramp.x + ramp.width * edge // SHADES for edge in (step, step + 1))
        ui.surface.fill(shade(step), (left, ramp.centery - ui.px(5), right - left, ui.px(10)))

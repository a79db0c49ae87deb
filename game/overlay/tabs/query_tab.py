"""The Query tab: which query, who shares it, the colours' legend, and its sliders."""

import pygame

from game.ai.query import PointTest
from game.content.values.knobs import query_groups, query_prefix
from game.overlay.colours import SHADES, shade
from game.overlay.context import TOTAL, Context
from game.overlay.editing.naming import ask_to_copy_query
from game.overlay.editing.query_edits import offer_tests
from game.overlay.tabs.pin_box import draw_pin_box
from game.overlay.tabs.rows import ROW, draw_groups
from game.overlay.tuning.tuner import names_in_tree
from game.overlay.world.points import span_of
from game.view.widgets import Column, button, choice, paragraph, scroll_area, theme, tooltip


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
        groups = query_groups(game.rules, query)
        tests = [group for group in groups if isinstance(group.params, PointTest)]
        draw_groups(context, game, rows, tests, query_prefix(query))
        if button(ui, "overlay.add_test", rows.row(ROW), "Add a test", icon="plus", size=12):
            offer_tests(context, game, query)
        rows.skip(7)
        draw_groups(context, game, rows, groups[len(tests) :], query_prefix(query))


def _draw_which(context: Context, column: Column, query: str) -> None:
    ui, enemy, game, legend = context.ui, context.enemy, context.game, context.enemy.subject.frame.legend
    assert legend and enemy.legend
    left, right = column.cells((3, 2), ROW + 1)
    options = list(dict.fromkeys([*enemy.legend.queries, *(game.rules.queries if game else ())]))
    picked = choice(ui, "overlay.query", left, "", options, query)
    if picked != query:
        context.choices.queries[enemy.kind] = picked
    if enemy.kind not in context.choices.queries:
        is_in_use = enemy.latest_query == query
        ui.text(
            "in use now" if is_in_use else "not in use now",
            right,
            theme.GOOD if is_in_use else theme.MUTED,
            11,
            "centre",
        )
        tooltip(ui, right, "This tab follows the query in use, until you choose one.")
    else:
        if button(ui, "overlay.latest", right, "Follow the one in use", size=theme.SMALL):
            del context.choices.queries[enemy.kind]
        tooltip(ui, right, f"It ran {enemy.latest_query or 'no query'} last.")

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
            ask_to_copy_query(context, query)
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

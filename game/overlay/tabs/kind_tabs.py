"""The Senses and Body tabs: targets × detectors, and the sliders of the enemy's kind."""

import pygame

from game.content.values.knobs import body_groups, sense_groups
from game.overlay.context import Context
from game.overlay.tabs.rows import draw_groups
from game.overlay.tabs.unsensed import draw_unsensed
from game.records.thoughts import WARY
from game.view.widgets import Column, paragraph, scroll_area, theme, tooltip

_ROW, _MOST_ACROSS = 18, 4


def draw_senses_tab(context: Context, area: pygame.Rect) -> None:
    ui, game, kind = context.ui, context.game, context.enemy.kind
    column = Column(ui, area, gap=0)
    # A short table stays in view while the sliders scroll.
    fixed = len(_targets(context)) <= _MOST_ACROSS
    if fixed:
        _draw_targets(context, column)
    with scroll_area(ui, "overlay.senses", column.rest(), gap=1) as rows:
        if not fixed:
            _draw_targets(context, rows)
        snapshot = context.enemy.subject.frame.snapshot
        names = [snapshot.name_of(number) for number in _targets(context)]
        names += [sentry.name for sentry in snapshot.sentries if sentry.health > 0 and sentry.name not in names]
        draw_unsensed(context, rows, names)
        if game:
            draw_groups(context, game, rows, sense_groups(game.rules, kind, game.extensions))
        else:
            paragraph(ui, rows, context.no_game, theme.GOLD)


def draw_body_tab(context: Context, area: pygame.Rect) -> None:
    with scroll_area(context.ui, "overlay.body", area, gap=1) as rows:
        if game := context.game:
            draw_groups(context, game, rows, body_groups(game.rules, context.enemy.kind))
        else:
            paragraph(context.ui, rows, context.no_game, theme.GOLD)


def _targets(context: Context) -> dict[int, int]:
    """From the number of each player, and of each rival that it has in mind, to its index in the values."""
    frame = context.enemy.subject.frame
    players = frame.snapshot.players
    rivals = frame.thoughts.rivals(context.enemy.row) if frame.thoughts else []
    present = {slot: slot for slot, player in enumerate(players) if player.present}
    return present | dict(sorted((number, len(players) + rank) for rank, number in enumerate(rivals)))


def _draw_targets(context: Context, column: Column) -> None:
    enemy, frame = context.enemy, context.enemy.subject.frame
    if not (frame.thoughts and frame.legend and enemy.legend):
        return
    slots = list(_targets(context))
    for first in range(0, len(slots), _MOST_ACROSS):
        _draw_table(context, column, slots[first : first + _MOST_ACROSS])
        column.skip(6)
    if enemy.target is None:
        words = f"No target. It is {enemy.awareness:.0%} of the way to noticing someone."
    else:
        name = frame.snapshot.name_of(enemy.target)
        words = f"Its target is {name}. Another must lead by over {enemy.legend.switch_margin:g}."
    if frame.thoughts.columns[WARY, enemy.row]:
        words += " It has found a body, and is wary."
    paragraph(context.ui, column, words, theme.MUTED, theme.SMALL)
    column.skip(4)


def _draw_table(context: Context, column: Column, slots: list[int]) -> None:
    ui, enemy, frame = context.ui, context.enemy, context.enemy.subject.frame
    assert frame.thoughts and frame.legend and enemy.legend
    indices = _targets(context)
    values = (frame.thoughts.values[[indices[slot] for slot in slots], :, enemy.row] / 100).tolist()
    weights, shares = enemy.legend.weights, (1.15, 0.85, *[max(1.0, 2.4 / len(slots))] * len(slots))
    cells = column.cells(shares, _ROW)
    ui.text("detector", cells[0], theme.MUTED, theme.SMALL)
    ui.text("weight", cells[1], theme.MUTED, theme.SMALL, "centre")
    for slot, cell in zip(slots, cells[2:], strict=True):
        name = frame.snapshot.name_of(slot)
        ui.text(name, cell, theme.GOLD if slot == enemy.target else theme.MUTED, theme.SMALL, "centre")
        tooltip(ui, cell, name)
    for index, (detector, weight) in enumerate(zip(frame.legend.detectors, weights, strict=True)):
        cells = column.cells(shares, _ROW)
        ui.text(detector, cells[0], theme.TEXT if weight else theme.FAINT, 12)
        ui.text(f"×{weight:g}", cells[1], theme.MUTED if weight else theme.FAINT, 12, "centre")
        for row, cell in zip(values, cells[2:], strict=True):
            well = cell.inflate(-ui.px(3), -ui.px(2))
            pygame.draw.rect(ui.surface, theme.WELL, well)
            pygame.draw.rect(
                ui.surface, theme.ACCENT_DARK, (well.topleft, (well.width * min(1, row[index]), well.height))
            )
            ui.text(f"{row[index]:.2f}", cell, theme.BRIGHT if row[index] else theme.FAINT, 12, "centre")
    cells = column.cells(shares, _ROW + 3)
    ui.text("weighted sum", cells[0].union(cells[1]), theme.BRIGHT, 12)
    for slot, row, cell in zip(slots, values, cells[2:], strict=True):
        total = sum(value * weight for value, weight in zip(row, weights, strict=True))
        if slot == enemy.target:
            ui.box(cell.inflate(-ui.px(3), -ui.px(2)), theme.RAISED, theme.GOLD)
        ui.text(f"{total:.2f}", cell, theme.GOLD if slot == enemy.target else theme.TEXT, 12, "centre")

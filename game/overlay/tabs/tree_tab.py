"""The Tree tab: each node with its status and line, breakpoints, and the blackboard."""

import pygame

from game.overlay.context import Context
from game.records.thoughts import TreeNode
from game.view.widgets import Column, heading, paragraph, scroll_area, theme, tooltip
from game.view.widgets.buttons import clicks
from game.view.widgets.shapes import Icon

_ROW, _INDENT, _GUTTER, _LINE_ROOM = 17, 7, 14, 28
_BOARD_HEIGHT, _FLASH_TICKS = 190, 45
_STATUSES: dict[str, tuple[str, Icon, theme.Colour]] = {
    "R": ("running", "play", theme.GOLD),
    "S": ("succeeded", "tick", theme.GOOD),
    "F": ("failed", "cross", theme.BAD),
    "K": ("skipped", "minus", theme.MUTED),
}


def draw_tree_tab(context: Context, area: pygame.Rect) -> None:
    ui, enemy = context.ui, context.enemy
    if enemy.legend is None:
        return
    outline, statuses = enemy.legend.outline, enemy.statuses
    column = Column(ui, area, gap=2)
    for cell, (name, icon, colour) in zip(column.cells(4, 16), _STATUSES.values(), strict=True):
        ui.icon(icon, (cell.x + ui.px(6), cell.centery), colour, 8)
        ui.text(name, cell.move(ui.px(15), 0), theme.MUTED, theme.SMALL)
    paragraph(ui, column, "Click a node to pause the game when it starts.", theme.MUTED, theme.SMALL)
    nodes = column.rest()
    nodes.height -= min(ui.px(_BOARD_HEIGHT), nodes.height // 2)
    # It follows the running node, but holds still under the mouse.
    newest = context.breakpoints.hit if context.breakpoints.hit is not None else statuses.rfind("R")
    if ui.memory.get("overlay.followed") != (enemy.name, newest) and (
        not ui.pointing_at(area) or newest == context.breakpoints.hit
    ):
        ui.memory["overlay.followed"] = enemy.name, newest
        ui.reveal(f"overlay.node.{min(newest, len(outline) - 1)}" if newest >= 0 else None)
    with scroll_area(ui, "overlay.tree", nodes, gap=0) as rows:
        for index, (node, status) in enumerate(zip(outline, statuses, strict=True)):
            if index == 0 or node.file != outline[index - 1].file:
                _draw_file(context, rows.row(_ROW - 2), node)
            _draw_node(context, rows.row(_ROW), index, node, status)
    _draw_board(
        context, pygame.Rect(area.x, nodes.bottom + ui.px(4), area.width, area.bottom - nodes.bottom - ui.px(4))
    )


def node_label(node: TreeNode) -> str:
    return f"{node.name} · {node.type}" if node.name else node.type


def _draw_file(context: Context, row: pygame.Rect, node: TreeNode) -> None:
    """Says which file the line numbers below it are in."""
    if context.ui.shows(row):
        words = context.ui.text(node.file.removeprefix("trees/"), row, theme.ACCENT, theme.SMALL, "right")
        pygame.draw.line(context.ui.surface, theme.RAISED, row.midleft, (words.x - context.ui.px(6), row.centery))


def _draw_node(context: Context, row: pygame.Rect, index: int, node: TreeNode, status: str) -> None:
    ui, id, kind, breakpoints = context.ui, f"overlay.node.{index}", context.enemy.kind, context.breakpoints
    if clicks(ui, ui.claim(id, row, "button", stop=False)):
        breakpoints.toggle(kind, index, node)
    if not ui.shows(row):
        return
    if index == breakpoints.hit or status == "R" or ui.hovered == id:
        fill = (96, 34, 44) if index == breakpoints.hit else theme.HOVER if ui.hovered == id else theme.RAISED
        pygame.draw.rect(ui.surface, fill, row)
    if (is_set := breakpoints.has(kind, index, node)) or ui.hovered == id:
        ui.icon("dot", (row.x + ui.px(7), row.centery), theme.BAD if is_set else theme.FAINT, 9)
    left = row.x + ui.px(_GUTTER + _INDENT * min(node.depth, 18))
    meaning, icon, colour = _STATUSES.get(status, ("idle", "dot", theme.FAINT))
    ui.icon(icon, (left + ui.px(5), row.centery), colour, 8 if status in _STATUSES else 3)
    room = pygame.Rect(left + ui.px(13), row.y, row.right - left - ui.px(13 + _LINE_ROOM), row.height)
    ink = theme.BRIGHT if status == "R" else theme.TEXT if status in _STATUSES else theme.MUTED
    words = ui.text(node.name or node.type, room, ink, 12)
    room = pygame.Rect(words.right + ui.px(6), row.y, room.right - words.right - ui.px(6), row.height)
    # A note that does not fit is left to the tooltip.
    notes = node.attributes.split('"')[1:2] + ([node.type] if node.name else [])
    if note := next((note for note in notes if ui.text_width(note, theme.SMALL) <= room.width), ""):
        ui.text(note, room, theme.FAINT if status == "-" else theme.MUTED, theme.SMALL)
    ui.text(str(node.line), row.inflate(-ui.px(4), 0), theme.FAINT, theme.SMALL, "right")
    if ui.hovered == id:
        tooltip(
            ui,
            row,
            "\n".join(filter(None, [f"{node_label(node)}: {meaning}", node.attributes, f"{node.file}:{node.line}"])),
        )


def _draw_board(context: Context, area: pygame.Rect) -> None:
    ui, enemy = context.ui, context.enemy
    column, now = Column(ui, area, gap=0), enemy.subject.frame.tick
    heading(ui, column.row(20), "Blackboard")
    board = enemy.subject.minds.board(enemy.row)
    if place := enemy.last_known:
        text = f"{place[0]:.1f}, {place[1]:.1f}"
        name, since, shown = ui.memory.get("overlay.last_known", (None, 0, ""))
        since = now - _FLASH_TICKS if name != enemy.name else since if shown == text else now
        ui.memory["overlay.last_known"] = enemy.name, since, text
        board["last_known"] = since, text
    with scroll_area(ui, "overlay.board", column.rest(), gap=0) as rows:
        for key in sorted(board, key=lambda key: ("/" in key, key)):
            (tick, value), (left, right) = board[key], rows.cells((5, 4), _ROW)
            if 0 <= now - tick < _FLASH_TICKS:
                glow = pygame.Color(150, 112, 30).lerp(theme.PANEL[:3], (now - tick) / _FLASH_TICKS)
                pygame.draw.rect(ui.surface, glow, left.union(right))
            ui.mark(f"overlay.board.{key}", left.union(right))
            ui.text(key, left.inflate(-ui.px(8), 0), theme.MUTED, 12)
            ui.text(value or "(empty)", right, theme.BRIGHT if value else theme.FAINT, 12)
            tooltip(ui, left.union(right), f"{key} = {value}")

"""The Tree tab, beside the graph: the selected node, and the blackboard."""

import pygame

from game.overlay.context import Context
from game.overlay.editing.naming import ask_to_copy_kind
from game.overlay.editing.node_box import draw_node_box
from game.overlay.graph.trees import ShownTree
from game.view.widgets import Column, button, heading, paragraph, scroll_area, theme, tooltip

_ROW = 17
_FLASH_TICKS = 45
_HELP = (
    "Click a node to see its ports, tune it, or change the tree round it. Drag a node to move it. "
    "A right click sets a breakpoint."
)


def draw_tree_tab(context: Context, area: pygame.Rect) -> None:
    ui, tree, node = context.ui, context.tree, context.choices.node
    if tree is None:
        return
    column = Column(ui, area)
    _draw_whose(context, tree, column)
    with scroll_area(ui, "overlay.tree", column.rest(), gap=2) as rows:
        if node is None:
            paragraph(ui, rows, _HELP, theme.MUTED, 12)
        else:
            draw_node_box(context, tree, rows, node)
        rows.skip(8)
        if tree.squad:
            _draw_members(context, tree, rows)
        _draw_board(context, tree, Column(ui, rows.rest(), gap=0), rows)


def _draw_whose(context: Context, tree: ShownTree, column: Column) -> None:
    ui, kind = context.ui, context.enemy.kind
    words, copy = column.cells((3, 2), 22)
    file = tree.view.nodes[0].file.removeprefix("trees/") if tree.view.nodes else ""
    ui.text(f"{tree.squad.name} runs {file}" if tree.squad else file, words, theme.MUTED, 12)
    if button(ui, "overlay.copy_kind", copy, "New kind from this…", enabled=context.game is not None, size=theme.SMALL):
        ask_to_copy_kind(context)
    tooltip(ui, copy, f"Start a new kind of enemy as a copy of the {kind}.")


def _draw_members(context: Context, tree: ShownTree, column: Column) -> None:
    assert tree.squad
    ui, names = context.ui, context.enemy.subject.frame.snapshot.enemies.names
    heading(ui, column.row(20), "Members")
    for row in tree.squad.members:
        left, right = column.cells((5, 4), _ROW - 2)
        if ui.shows(left):
            name = f"{names[row]} (leader)" if row == tree.squad.leader else names[row]
            role = tree.squad.role_of(row)
            ui.text(
                name, left.inflate(-ui.px(8), 0), theme.ACCENT_LIGHT if row == context.enemy.row else theme.MUTED, 12
            )
            ui.text(role or "no role", right, theme.BRIGHT if role else theme.FAINT, 12)
    column.skip(8)


def _draw_board(context: Context, tree: ShownTree, rows: Column, outer: Column) -> None:
    ui, now = context.ui, context.enemy.subject.frame.tick
    heading(ui, rows.row(20), "Blackboard")
    board = _board(context, tree)
    for key in sorted(board, key=lambda key: ("/" in key, key)):
        (tick, value), (left, right) = board[key], rows.cells((5, 4), _ROW)
        whole = left.union(right)
        ui.mark(f"overlay.board.{key}", whole)
        if not ui.shows(whole):
            continue
        if 0 <= now - tick < _FLASH_TICKS:
            glow = pygame.Color(150, 112, 30).lerp(theme.PANEL[:3], (now - tick) / _FLASH_TICKS)
            pygame.draw.rect(ui.surface, glow, whole)
        ui.text(key, left.inflate(-ui.px(8), 0), theme.MUTED, 12)
        ui.text(value or "(empty)", right, theme.BRIGHT if value else theme.FAINT, 12)
        tooltip(ui, whole, f"{key} = {value}")
    outer.y = rows.y


def _board(context: Context, tree: ShownTree) -> dict[str, tuple[int, str]]:
    """Each key's text, with the tick of its last change. For what is not journalled, that is when it was seen."""
    enemy, memory = context.enemy, context.ui.memory
    now = enemy.subject.frame.tick
    texts = dict(tree.squad.board) if tree.squad else {}
    if not tree.squad and (place := enemy.last_known):
        texts["last_known"] = f"{place[0]:.1f}, {place[1]:.1f}"
    owner, before = memory.get("overlay.board seen", (None, {}))
    changed_at = now if owner == tree.owner else now - _FLASH_TICKS
    seen = {
        key: before[key] if key in before and before[key][1] == text else (changed_at, text)
        for key, text in texts.items()
    }
    memory["overlay.board seen"] = tree.owner, seen
    return seen if tree.squad else enemy.subject.minds.board(enemy.row) | seen

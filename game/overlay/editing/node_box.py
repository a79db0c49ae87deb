"""The selected node: what it is, how it last ended, and the buttons that change the tree round it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.ai.behavior import NodeInfo
from game.overlay.context import Context
from game.overlay.editing import tree_edits
from game.overlay.editing.palette import summary
from game.overlay.editing.ports import PortRows
from game.overlay.graph.cards import status_words
from game.overlay.graph.layout import ports_of, title_of
from game.overlay.graph.trees import ShownTree
from game.overlay.tabs.why_not_tab import ask_about_selected
from game.runner.game import Game
from game.view.widgets import Column, button, paragraph, theme, tooltip


class Button(NamedTuple):
    label: str
    help: str
    enabled: bool
    act: Callable[[], object]
    on: bool = False


def draw_node_box(context: Context, tree: ShownTree, column: Column, index: int) -> None:
    ui, game, node = context.ui, context.game, tree.view.nodes[index]
    row = column.row(22)
    status, colour = status_words(tree, context.trees.results_of(tree, context.enemy.subject.frame.tick), index)
    row.width -= ui.text(status, row, colour, 12, "right").width + ui.px(6)
    ui.text(title_of(node), row, theme.BRIGHT, 15)
    where = f"{node.file.removeprefix('trees/')}:{node.line}"
    where = where if title_of(node) == node.type else f"{node.type}, in {where}"
    paragraph(ui, column, where, theme.MUTED, theme.SMALL)
    live = tree.live_outline(game) if game else ()
    _draw_buttons(context, column, _looking(context, tree, index))
    if not (game and live):
        paragraph(ui, column, ports_of(node), theme.TEXT, 12)
        paragraph(ui, column, context.no_game, theme.GOLD)
        return
    for buttons in _editing(context, game, tree, index):
        _draw_buttons(context, column, buttons)
    # The text comes after the buttons, so that they stay under the mouse from one node to the next.
    column.skip(2)
    paragraph(ui, column, summary(game.extensions.nodes[node.type].__doc__), theme.TEXT, 12)
    if len(users := _users(game, live[index])) > 1 and not tree.squad:
        paragraph(
            ui, column, f"Shared: a change here also reaches {_others(users, tree.key)}.", theme.GOLD, theme.SMALL
        )
    column.skip()
    PortRows(context, game, column, live[index]).draw()


def _draw_buttons(context: Context, column: Column, buttons: list[Button]) -> None:
    for each, cell in zip(buttons, column.cells(len(buttons), 23), strict=True):
        if button(context.ui, f"node.{each.label}", cell, each.label, primary=each.on, enabled=each.enabled, size=12):
            each.act()
        tooltip(context.ui, cell, each.help)


def _looking(context: Context, tree: ShownTree, index: int) -> list[Button]:
    stops = tree.view.breakpoints
    about = "Pause when it starts, or gives another result than before. A right click on a node sets one too."
    return [
        Button("Breakpoint", about, True, lambda: stops.symmetric_difference_update({index}), index in stops),
        Button("Why not?", "What has kept it from running.", not tree.squad, partial(ask_about_selected, context)),
    ]


def _editing(context: Context, game: Game, tree: ShownTree, index: int) -> list[list[Button]]:
    view, nodes = tree.view, game.extensions.nodes
    node = view.nodes[index]
    outer = view.nodes[view.with_decorators(index, nodes)]
    siblings = view.children[outer.parent] if outer.parent >= 0 else [outer.index]
    position = siblings.index(outer.index)
    in_control = outer.parent >= 0 and nodes[view.nodes[outer.parent].type].category == "Control"
    is_control = nodes[node.type].category == "Control"
    is_wrapper = bool(view.children[index]) and node.type != "SubTree"

    def offer(place: tree_edits.Place) -> Callable[[], None]:
        return partial(tree_edits.offer_nodes, context, index, place)

    def move(step: int) -> Callable[[], None]:
        return partial(tree_edits.move, context, outer.index, position + step, outer.parent)

    unwrap = partial(tree_edits.unwrap, context, index)
    remove = partial(tree_edits.remove, context, index)
    return [
        [
            Button("Add before", "A new node that runs before this one.", in_control, offer("before")),
            Button("Add after", "A new node that runs after this one.", in_control, offer("after")),
            Button("Add inside", "A new last child.", is_control, offer("inside")),
            Button("Replace", "A new node in place of this one and all below it.", True, offer("in place of")),
        ],
        [
            Button("Up", "Run it sooner. Dragging a node moves it too.", position > 0, move(-1)),
            Button("Down", "Run it later.", position < len(siblings) - 1, move(1)),
            Button("Wrap", "Put it inside a new decorator or control node.", True, offer("round")),
            Button("Unwrap", "Remove it, and keep its children.", is_wrapper, unwrap),
            Button("Remove", "With its decorators, and all below it (Delete).", len(siblings) > 1, remove),
        ],
    ]


def _users(game: Game, node: NodeInfo) -> list[str]:
    """The kinds whose trees hold this very element."""
    return [
        name
        for name, kind in game.rules.kinds.items()
        if any(other.address == node.address and other.file == node.file for other in kind.tree.outline)
    ]


def _others(users: list[str], own: str) -> str:
    others = [name for name in users if name != own]
    return f"the {' and the '.join(others)}" if len(others) <= 2 else f"{len(others)} other kinds"

"""The edits to the tree on show. Nodes are given by their places in its outline."""

from collections.abc import Callable
from typing import Literal

from game.ai.behavior import NewNode, PaletteEntry
from game.ai.behavior.editing.palette import PLACEHOLDER
from game.ai.problems import BadInput, refuse
from game.content.editing import Editor, TreeEditor
from game.overlay.context import Context
from game.overlay.editing.edits import make_edit
from game.overlay.editing.palette import Offer, Palette, summary
from game.overlay.graph.layout import title_of
from game.records.commands import Reload
from game.view.widgets import theme

Place = Literal["before", "after", "inside", "round", "in place of"]


def edit_tree(
    context: Context,
    change: Callable[[TreeEditor], Reload],
    selects_new: bool = False,
    refused: Callable[[BadInput], object] | None = None,
) -> None:
    tree, choices = context.tree, context.choices
    if not (tree and context.game and tree.live_outline(context.game)):
        context.toasts.add(context.no_game, theme.GOLD, seconds=5)
        return

    def done() -> None:
        choices.selects_new = selects_new
        choices.refused = None

    def checked(editor: Editor) -> Reload:
        edited = TreeEditor(editor, tree.key)
        if [node.type for node in edited.outline] != types:
            raise refuse("the tree has just changed; try again")
        return change(edited)

    types = [node.type for node in tree.view.nodes]
    make_edit(context, checked, done, refused)


def remove(context: Context, index: int) -> None:
    outer = _with_decorators(context, index)
    edit_tree(context, lambda tree: tree.remove(tree.outline[outer]))


def unwrap(context: Context, index: int) -> None:
    edit_tree(context, lambda tree: tree.unwrap(tree.outline[index]))


def move(context: Context, index: int, position: int, parent: int) -> None:
    if context.choices.node is None or _with_decorators(context, context.choices.node) != index:
        context.choices.node = index
    edit_tree(context, lambda tree: tree.move(tree.outline[index], position, tree.outline[parent]))


def offer_nodes(context: Context, index: int, place: Place) -> None:
    """Open the palette, for a new node that goes in a place beside the selected one."""
    game, tree = context.game, context.tree
    if not (game and tree):
        return
    palette = TreeEditor(Editor(game.bundle, game.overrides, game.extensions), tree.key).palette()
    entries = [entry for entry in palette if entry.wrapper or place != "round"]

    def pick(now: Context, number: int) -> None:
        selected = now.choices.node  # The tree may have been reloaded while the palette was open.
        if selected is not None:
            beside = _with_decorators(now, selected) if place in ("before", "after") else selected
            edit_tree(now, lambda editor: _put(editor, beside, place, entries[number]), selects_new=True)

    offers = [Offer(entry.label, entry.category, _help(entry)) for entry in entries]
    context.choices.dialog = Palette(context.ui, f"A node {place} {title_of(tree.view.nodes[index])}", offers, pick)


def _with_decorators(context: Context, index: int) -> int:
    tree, game = context.tree, context.game
    return tree.view.with_decorators(index, game.extensions.nodes) if tree and game else index


def _put(tree: TreeEditor, index: int, place: Place, entry: PaletteEntry) -> Reload:
    node = tree.outline[index]
    if place == "round":
        assert entry.wrapper
        return tree.wrap(node, entry.wrapper)
    if place == "in place of":
        return tree.replace(node, entry.node)
    parent = node if place == "inside" else tree.outline[node.parent]
    children = [child for child in tree.outline if child.parent == parent.index]
    if place != "inside":
        return tree.add(parent, children.index(node) + (place == "after"), entry.node)
    # A new control node comes with stand-ins for the children that it needs, and the first real one replaces them.
    stand_in = next((child for child in children if NewNode(child.type) == PLACEHOLDER and not child.name), None)
    if stand_in and all(child.type == stand_in.type and not child.attributes for child in children):
        return tree.replace(stand_in, entry.node)
    return tree.add(parent, len(children), entry.node)


def _help(entry: PaletteEntry) -> str:
    ports = (f"{name}: {spec.help}" for name, spec in entry.ports.items())
    return "\n\n".join(filter(None, [summary(entry.help), "\n".join(ports)])).replace("`", "")

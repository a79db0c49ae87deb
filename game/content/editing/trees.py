"""Edits to a kind's or a squad's tree, wherever in its files a node is written."""

from collections.abc import Callable

from game.ai.behavior import NewNode, NodeInfo, PaletteEntry, TreeFile, TreeSource, palette_entries
from game.ai.problems import refuse
from game.ai.squad import SQUAD_NODES
from game.ai.squad.checking import is_for_squads
from game.content.compiler import compile_rules, tree_file_of
from game.content.editing.editor import Editor
from game.content.plugins import BUILT_IN
from game.content.trees import KEY_TYPES, SQUAD_KEY_TYPES, catalogues
from game.content.values.overrides import split_key, tidy_key
from game.content.values.tree_values import is_tree_key, with_tree_overrides
from game.records.commands import Reload


class TreeEditor:
    """Nodes are those of `outline`. A node in a shared subtree changes for everyone who uses it.

    Each edit raises BadInput with what `check` would say, or returns the command that makes it. An override that the
    edit could leave meaning another node, or none, is written into the file by that command.
    """

    def __init__(self, editor: Editor, owner: str) -> None:
        """`owner` is a kind's name, or the path of a squad's tree."""
        self._editor = editor
        rules = compile_rules(editor.bundle, editor.overrides, editor.extensions)
        self._kind = rules.kinds.get(owner)
        self._tree = self._kind.tree if self._kind else rules.squad_trees[owner]
        self._file = tree_file_of(editor.bundle, owner, editor.overrides, editor.extensions) if self._kind else owner
        self.outline = self._tree.outline

    def palette(self) -> list[PaletteEntry]:
        """Every type of node that suits this tree, and every tree that its file can reach."""
        bundle, nodes = self._editor.bundle, self._editor.extensions.nodes
        trees = TreeFile(self._file, bundle.read).trees
        names = catalogues(bundle) | {"action": tuple(self._kind.actions) if self._kind else ()}
        subtrees = {name: ports for name, ports in trees.items() if name != self._tree.name}
        entries = palette_entries(nodes, KEY_TYPES if self._kind else SQUAD_KEY_TYPES, names, subtrees)
        return [entry for entry in entries if self._suits(entry.node.type)]

    def _suits(self, name: str) -> bool:
        node = self._editor.extensions.nodes[name]
        if self._kind:
            return node not in SQUAD_NODES
        return is_for_squads(name) or node is not BUILT_IN.nodes.get(name)

    def add(self, parent: NodeInfo, position: int, node: NewNode) -> Reload:
        return self._edit(parent, lambda source: source.add(parent.address, position, node))

    def remove(self, node: NodeInfo) -> Reload:
        return self._edit(node, lambda source: source.remove(node.address))

    def replace(self, node: NodeInfo, new: NewNode) -> Reload:
        return self._edit(node, lambda source: source.replace(node.address, new))

    def move(self, node: NodeInfo, position: int, parent: NodeInfo | None = None) -> Reload:
        """To a position among its siblings, or among the children of another node in the same file."""
        parent = parent or self.outline[max(node.parent, 0)]
        if parent.file != node.file:
            raise refuse("a node can move only within its own file", self._editor.bundle.shown(node.file), node.line)
        return self._edit(node, lambda source: source.move(node.address, parent.address, position))

    def wrap(self, node: NodeInfo, wrapper: NewNode) -> Reload:
        return self._edit(node, lambda source: source.wrap(node.address, wrapper))

    def unwrap(self, node: NodeInfo) -> Reload:
        return self._edit(node, lambda source: source.unwrap(node.address))

    def set(self, node: NodeInfo, attribute: str, text: str | None) -> Reload:
        """Set a port, a script such as `_while`, or `name`. None clears it."""
        changes = {(node.address, attribute): text}
        return self._edit(node, lambda source: source.set_attributes(changes), renumbers=attribute == "name")

    def _edit(self, node: NodeInfo, change: Callable[[TreeSource], bytes], renumbers: bool = True) -> Reload:
        editor = self._editor
        shown = editor.bundle.shown(node.file)
        settled = {key: editor.overrides[key] for key in self._keys_at_risk(node, renumbers)}
        bundle = with_tree_overrides(editor.bundle, settled, editor.extensions.nodes)
        data = change(TreeSource(bundle.read(node.file), shown))
        return editor.checked({node.file: data}, tuple(settled))

    def _keys_at_risk(self, node: NodeInfo, renumbers: bool) -> list[str]:
        """Keys for the node or those below it, and if addresses may shift, all that do not go by a name."""
        bundle = self._editor.bundle
        source = TreeSource(bundle.read(node.file), bundle.shown(node.file))
        edited = source.find(node.address)
        touched = {edited.address, *(below.address for below in edited.descendants() if renumbers)}
        keys = []
        for key in filter(is_tree_key, self._editor.overrides):
            file, rest = split_key(bundle, key)
            address = rest.rpartition(".")[0]
            for element in source.matching(address) if file == node.file else ():
                if element.address in touched or (renumbers and address != tidy_key(element.name)):
                    keys.append(key)
        return keys

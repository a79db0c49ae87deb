"""Starting a new kind of enemy as a copy of another."""

import posixpath
import re

from game.ai.behavior import TreeFile, TreeSource
from game.ai.params import normalise_key
from game.ai.problems import refuse
from game.content.compiler import compile_rules, tree_file_of
from game.content.editing.editor import Editor
from game.content.values.editing import with_changes
from game.content.values.overrides import split_key
from game.content.values.saving import MAX_NAME
from game.content.values.tree_values import with_tree_overrides
from game.records.commands import Reload


def copy_kind(editor: Editor, kind: str, new_name: str) -> Reload:
    """A kind and a tree file of its own, with the values now in force. Included files and queries stay shared.

    The new kind is called `normalise_key(new_name)`. To save it, give its files the origins that
    `saving.beside_kind` names. Raises BadInput.
    """
    bundle = editor.bundle
    name = normalise_key(new_name.strip().removesuffix(".toml"))
    if not re.fullmatch(rf"\w{{1,{MAX_NAME}}}", name):
        raise refuse(f"a kind's name is up to {MAX_NAME} letters, digits and underscores")
    old_kind = f"enemies/{kind}.toml"
    old_tree = tree_file_of(bundle, kind, editor.overrides, editor.extensions)
    new_kind = f"enemies/{name}.toml"
    # In the same folder, so that its includes mean the same files.
    new_tree = f"{posixpath.dirname(old_tree)}/{name}{posixpath.splitext(old_tree)[1]}"
    for path in bundle.files:
        if normalise_key(path) in (normalise_key(new_kind), normalise_key(new_tree)):
            raise refuse(f"the name '{name}' is taken", bundle.shown(path))

    places = {key: split_key(bundle, key) for key in editor.overrides}
    values = {rest: editor.overrides[key] for key, (file, rest) in places.items() if file == old_kind}
    values["tree"] = new_tree.removeprefix("trees/")
    look = compile_rules(bundle, editor.overrides, editor.extensions).kinds[kind].look
    if not look.sprite and f"sprites/{kind}.png" in bundle.files:
        values["look.sprite"] = kind
    tree_values = {key: editor.overrides[key] for key, (file, _) in places.items() if file == old_tree}
    tree = with_tree_overrides(bundle, tree_values, editor.extensions.nodes).read(old_tree)
    # Groot2 wants the trees of a project to have different IDs.
    file = TreeFile(old_tree, bundle.read)
    if file.main and (new_id := name.title().replace("_", "")) not in file.trees:
        tree = TreeSource(tree, new_tree).rename_tree(file.main, new_id)
    return editor.checked({new_kind: with_changes(bundle.read(old_kind), old_kind, values, new_kind), new_tree: tree})

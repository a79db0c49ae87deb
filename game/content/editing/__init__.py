"""Edits to the structure of trees, queries and kinds. Each gives a `Reload`, so it is recorded and can be forked."""

from game.content.editing.editor import Editor
from game.content.editing.kinds import copy_kind
from game.content.editing.queries import QueryEditor
from game.content.editing.trees import TreeEditor

__all__ = ["Editor", "QueryEditor", "TreeEditor", "copy_kind"]

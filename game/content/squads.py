"""The trees of the squads that kinds form."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from game.ai.behavior import BUILT_IN, Tree, TreeFile
from game.ai.params import BadValue, normalise_key
from game.ai.problems import BadInput, Problem, suggestion
from game.ai.query import Query
from game.ai.squad import SquadSettings
from game.content.kinds import tree_path
from game.content.trees import TreeShelf, binding_problems
from game.records.bundle import Bundle

_USUAL = "trees/squad.xml"
_IDLE = TreeFile.from_text('<root BTCPP_format="4"><BehaviorTree ID="Idle"><AlwaysSuccess/></BehaviorTree></root>')
_NO_TREE = _IDLE.build(BUILT_IN)


def with_known_tree(settings: SquadSettings, bundle: Bundle) -> SquadSettings:
    """Its `tree` as a path in the Bundle, or "" for none. Raises BadValue."""
    if normalise_key(settings.tree) == "none":
        return replace(settings, tree="")
    if not settings.tree:  # The files of an older replay have no squad's tree.
        return replace(settings, tree=_USUAL if _USUAL in bundle.files else "")
    wanted = tree_path(settings.tree)
    trees = {path.casefold(): path for path in bundle.files if path.startswith("trees/")}
    if wanted.casefold() not in trees:
        raise BadValue(("squad", "tree"), f"there is no file '{wanted}'{suggestion(wanted, trees.values())}")
    return replace(settings, tree=trees[wanted.casefold()])


def load_squad_trees(
    paths: Iterable[str], bundle: Bundle, shelf: TreeShelf, queries: Mapping[str, Query]
) -> dict[str, Tree]:
    """Raises BadInput."""
    trees = {path: shelf.get(path, for_squad=True)[0] for path in sorted(set(paths)) if path}
    if problems := [problem for tree in trees.values() for problem in binding_problems(tree.bindings, queries)]:
        raise BadInput(*(Problem(problem.message, bundle.shown(problem.file), problem.line) for problem in problems))
    return {"": _NO_TREE} | trees

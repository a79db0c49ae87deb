"""Which nodes make sense in which sort of tree."""

from ..behavior import BUILT_IN, NodeRegistry, Tree
from ..problems import Problem
from .nodes import MEMBER_NODES, SQUAD_NODES

# The stock nodes that need no body, and so work in a squad's tree too.
_BODILESS = (
    "RunQuery",
    "Callout",
    "Near",
    "CanReach",
    "ClearShot",
    "InViewOf",
    "IsInGap",
    "IsLit",
    "Exists",
    "WasHit",
)


def misplaced_nodes(tree: Tree, nodes: NodeRegistry, stock: NodeRegistry, for_squad: bool) -> list[Problem]:
    """`stock` has the game's own nodes. Any others among `nodes` are a plugin's, and may go anywhere."""
    problems = []
    for info in tree.outline:
        node = nodes.get(info.type)
        if node in SQUAD_NODES and not for_squad:
            problems.append(Problem(f"{info.type} belongs in a squad's tree, not a kind's", info.file, info.line))
        elif for_squad and node is stock.get(info.type) and not is_for_squads(info.type):
            cause = "is for a squad's members" if node in MEMBER_NODES else "needs a body; give a member a role"
            problems.append(Problem(f"{info.type} {cause}, so it cannot be in a squad's tree", info.file, info.line))
    return problems


def is_for_squads(name: str) -> bool:
    return name in BUILT_IN or name in _BODILESS or any(node.__name__ == name for node in SQUAD_NODES)

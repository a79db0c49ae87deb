"""Times, places and tree nodes in words."""

from collections.abc import Sequence

from ..clock import TICKS_PER_SECOND
from ..space import Point
from .thought import TreeNode

Outline = Sequence[TreeNode]


def clock(tick: int) -> str:
    """Precise enough to find the same tick again.

    >>> clock(75)
    '1.25 s'
    """
    return f"{tick / TICKS_PER_SECOND:.2f} s"


def place(at: Point | None, decimals: int = 1) -> str:
    return f"({at[0]:.{decimals}f}, {at[1]:.{decimals}f})" if at else "nowhere"


def source(node: TreeNode) -> str:
    return f"{node.file}:{node.line}"


def is_named(node: TreeNode) -> bool:
    return bool(node.name) and node.name != node.type


def path_to(outline: Outline, leaf: int) -> list[int]:
    """From the top of the tree to a node. Empty if there is no such node, as after the tree was reloaded."""
    path = []
    while 0 <= leaf < len(outline):
        path.append(leaf)
        leaf = outline[leaf].parent
    return path[::-1]


def branch_name(outline: Outline, leaves: Sequence[int]) -> str:
    """The named nodes above the last running leaf, such as `fight > surround > hold`; or else the leaf's type."""
    nodes = [outline[index] for index in path_to(outline, leaves[-1])] if leaves else []
    names = {node.name.casefold(): node.name for node in reversed(nodes) if is_named(node)}
    ordered = dict.fromkeys(names[node.name.casefold()] for node in nodes if is_named(node))
    return " > ".join(ordered) or (nodes[-1].type if nodes else "")

"""What the user has done to one tree's picture: folds, breakpoints, pan and zoom. It follows the tree through edits."""

import re
from collections.abc import Iterator, Sequence

import pygame

from game.ai.behavior import NodeInfo, NodeRegistry
from game.ai.behavior.editing.matching import match_nodes
from game.records.thoughts import TreeNode

_ATTRIBUTE = re.compile(r'([^\s="]+)="(.*?)"(?= [^\s="]+="|$)', re.DOTALL)


class TreeView:
    def __init__(self, outline: Sequence[TreeNode]) -> None:
        self.outline = outline
        self.nodes = _infos(outline)
        self.children = _children(outline)
        self.shaped_at = 0  # The tick at which nodes last changed places.
        self.folded: set[int] = set()
        self.breakpoints: set[int] = set()
        self.pan = pygame.Vector2()  # The graph's pixel at the pane's top left.
        self.zoom = 0.85
        self.follows = True  # It keeps the running nodes in sight.
        self._opened: set[int] = set()  # A branch unfolds by itself only once, so that it can be folded again.
        self.fold_idle("-" * len(outline))

    def adopt(self, outline: Sequence[TreeNode], tick: int) -> dict[int, int]:
        """Returns each surviving node's new index, by its old."""
        old = self.nodes
        self.outline, self.nodes, self.children = outline, _infos(outline), _children(outline)
        moved = match_nodes(old, self.nodes) if old and outline else {}
        if len(old) != len(outline) or any(moved.get(index) != index for index in range(len(old))):
            self.shaped_at = tick
        fresh = self._subtrees() - set(moved.values())
        self.folded = {moved[index] for index in self.folded if index in moved} | fresh
        self.breakpoints = {moved[index] for index in self.breakpoints if index in moved}
        self._opened = {moved[index] for index in self._opened if index in moved}
        return moved

    def ancestors(self, index: int) -> Iterator[int]:
        while (index := self.nodes[index].parent) >= 0:
            yield index

    def category(self, index: int, registry: NodeRegistry) -> str:
        """Empty for the node of a plugin that is not loaded."""
        declared = registry.get(self.nodes[index].type)
        return declared.category if declared else ""

    def with_decorators(self, index: int, registry: NodeRegistry) -> int:
        """The outermost of the decorators round a node, which is what has its place among siblings."""
        for parent in self.ancestors(index):
            if self.category(parent, registry) != "Decorator":
                break
            index = parent
        return index

    def unfold_to(self, index: int) -> None:
        self.folded -= set(self.ancestors(index))

    def unfold_running(self, statuses: str) -> None:
        started = {index for index in self.folded - self._opened if statuses[index] == "R"}
        self.folded -= started
        self._opened |= started

    def toggle_fold(self, index: int) -> None:
        """Unfolding shows the next column, so it goes on through a node's only child."""
        self._opened.add(index)
        self.folded ^= {index}
        while index not in self.folded and len(self.children[index]) == 1:
            index = self.children[index][0]
            self.folded.discard(index)

    def fold_idle(self, statuses: str) -> None:
        """Leave only the running path open."""
        self.folded = {index for index in range(1, len(self.nodes)) if self.can_fold(index) and statuses[index] != "R"}
        self._opened = set()

    def can_fold(self, index: int) -> bool:
        children = self.children[index]
        return len(children) > 1 or (bool(children) and (self.nodes[index].type == "SubTree" or index in self.folded))

    def hidden_under(self, index: int) -> int:
        """How many nodes lie below one."""
        end = index + 1
        while end < len(self.nodes) and self.nodes[end].depth > self.nodes[index].depth:
            end += 1
        return end - index - 1

    def _subtrees(self) -> set[int]:
        return {node.index for node in self.nodes if node.type == "SubTree" and self.children[node.index]}


def _infos(outline: Sequence[TreeNode]) -> list[NodeInfo]:
    return [
        NodeInfo(index, n.parent, n.depth, n.type, n.name, n.file, n.line, dict(_ATTRIBUTE.findall(n.attributes)))
        for index, n in enumerate(outline)
    ]


def _children(outline: Sequence[TreeNode]) -> list[list[int]]:
    children: list[list[int]] = [[] for _ in outline]
    for index, node in enumerate(outline):
        if node.parent >= 0:
            children[node.parent].append(index)
    return children

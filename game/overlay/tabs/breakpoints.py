"""Nodes of the selected enemy's tree at which the game pauses."""

from game.records.frame import Frame
from game.records.thoughts import TreeNode


class Breakpoints:
    """One is hit when its node starts, or when a node that ends at once gives another result than before."""

    def __init__(self) -> None:
        self.hit: int | None = None  # In the outline. It lasts until the next tick.
        self._nodes: set[tuple[str, int, str]] = set()
        self._statuses = ""

    def has(self, kind: str, index: int, node: TreeNode) -> bool:
        return (kind, index, node.type) in self._nodes

    def toggle(self, kind: str, index: int, node: TreeNode) -> None:
        self._nodes ^= {(kind, index, node.type)}

    def start_from(self, statuses: str) -> None:
        self._statuses = statuses

    def take(self, frame: Frame, enemy: str | None) -> TreeNode | None:
        """The node that this frame stops at, if any."""
        self.hit, crowd = None, frame.snapshot.enemies
        if not (self._nodes and frame.thoughts and frame.legend and enemy in crowd.names):
            return None
        row = crowd.names.index(enemy)
        outline = frame.legend.kinds[crowd.kinds[row]].outline
        for thought in frame.thoughts.changes:
            if thought.enemy == row and thought.what == "statuses":
                before, self._statuses = self._statuses.ljust(len(outline), "-"), thought.detail
                for index, (node, old, new) in enumerate(zip(outline, before, thought.detail, strict=False)):
                    if old != "R" and new not in (old, "-", "K") and self.has(crowd.kinds[row], index, node):
                        self.hit = index
        return None if self.hit is None else outline[self.hit]

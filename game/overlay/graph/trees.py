"""The trees that the overlay has shown, and which one is on show: an enemy's own, or its squad's."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.ai.behavior import NodeInfo
from game.overlay.graph.results import Change, Owner, Result, Results
from game.overlay.graph.view import TreeView
from game.overlay.subject import Enemy
from game.records.frame import Frame
from game.records.thoughts import SquadView, TreeNode
from game.runner.game import Game


@dataclass(frozen=True)
class ShownTree:
    key: str  # A kind's name, or the path of a squad's tree.
    owner: Owner
    view: TreeView
    statuses: str
    squad: SquadView | None = None

    def live_outline(self, game: Game) -> Sequence[NodeInfo]:
        """The game's own nodes, which can be edited. Empty while the game is ahead of the frame on show."""
        kind = game.rules.kinds.get(self.key)
        tree = game.rules.squad_trees.get(self.key) if self.squad else kind and kind.tree
        is_same = tree and [info.type for info in tree.outline] == [node.type for node in self.view.nodes]
        return tree.outline if tree and is_same else ()


class Trees:
    def __init__(self) -> None:
        self.results = Results()
        self.hit: tuple[str, int] | None = None  # A breakpoint's tree and node. It lasts until the next tick.
        self._views: dict[str, TreeView] = {}

    def forget(self) -> None:
        self.results.clear()
        self.hit = None
        for view in self._views.values():
            view.shaped_at = 0

    def shown(self, enemy: Enemy, of_squad: bool) -> tuple[ShownTree, dict[int, int] | None] | None:
        """With the new place of each node, if the tree has been edited since it was last shown."""
        frame, squad = enemy.subject.frame, enemy.squad
        if enemy.legend is None or frame.legend is None:
            return None
        if of_squad and squad and (outline := frame.legend.squads.get(squad.tree)):
            view, moved = self._view(squad.tree, outline, frame.tick)
            statuses = squad.statuses if len(squad.statuses) == len(outline) else "-" * len(outline)
            return ShownTree(squad.tree, squad.name, view, statuses, squad), moved
        view, moved = self._view(enemy.kind, enemy.legend.outline, frame.tick)
        return ShownTree(enemy.kind, enemy.row, view, enemy.statuses), moved

    def results_of(self, tree: ShownTree, now: int) -> dict[int, Result]:
        self.results.note(tree.owner, now, tree.statuses)  # After a seek, or an edit between ticks, it is news.
        return self.results.of(tree.owner, len(tree.statuses), tree.view.shaped_at, now)

    def take(self, frame: Frame, selected: str | None) -> NodeInfo | None:
        """The breakpoint that this frame stops at, if any, in the selected enemy's tree or its squad's."""
        changes = self.results.take(frame)
        crowd = frame.snapshot.enemies
        self.hit = None
        if not (any(view.breakpoints for view in self._views.values()) and frame.thoughts and selected in crowd.names):
            return None
        row = crowd.names.index(selected)
        keys: dict[Owner, str] = {row: crowd.kinds[row]}
        if squad := frame.thoughts.squad_of(row):
            keys[squad.name] = squad.tree
        for change in changes:
            view = self._views.get(keys.get(change.owner, ""))
            if view and (index := _stop_in(view, change)) is not None:
                self.hit = keys[change.owner], index
                return view.nodes[index]
        return None

    def _view(self, key: str, outline: Sequence[TreeNode], tick: int) -> tuple[TreeView, dict[int, int] | None]:
        view = self._views.get(key) or self._views.setdefault(key, TreeView(outline))
        if view.outline is not outline and view.outline != outline:
            return view, view.adopt(outline, tick)
        view.outline = outline
        return view, None


def _stop_in(view: TreeView, change: Change) -> int | None:
    """A breakpoint is hit when its node starts, or when a node that ends at once gives another result than before."""
    if len(change.after) != len(view.nodes):
        return None
    before = change.before.ljust(len(view.nodes), "-")
    hits = (at for at in view.breakpoints if before[at] != "R" and change.after[at] not in (before[at], "-", "K"))
    return max(hits, default=None)

"""What the overlay shows until the user chooses: which enemy, which query, and which node after an edit."""

import math

from game.ai.space import Grid, line_clear
from game.overlay.context import Choices
from game.overlay.graph.trees import ShownTree, Trees
from game.overlay.subject import Enemy, Subject
from game.overlay.tuning.tuner import names_in_tree
from game.records import snapshot as seen
from game.records.units import MILLI
from game.view import Camera

_MOST_TRIED = 24  # Enemies to which a line of sight is cast.


class Following:
    """Keeps the query and the node on show in step with the selected enemy."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._query: tuple[str, str | None] | None = None  # As last shown, with its enemy.
        self._tree_key = ""  # The tree that `choices.node` is a node of.

    def query(self, enemy: Enemy, holds_still: bool) -> str | None:
        """The chosen one, or else the one in use. `holds_still` keeps it from changing under the user's hand."""
        game = enemy.subject.game
        known = game.rules.queries if game else enemy.legend.queries if enemy.legend else ()
        if (chosen := self._choices.queries.get(enemy.kind)) in known:
            self._query = None
            return chosen
        if not (holds_still and self._query and self._query[0] == enemy.name and self._query[1] in known):
            self._query = enemy.name, _query_in_use(enemy)
        return self._query[1]

    def tree(self, enemy: Enemy, trees: Trees) -> ShownTree | None:
        """None unless the Tree tab is open. To the other tabs, a node is always one of the enemy's own tree."""
        choices = self._choices
        choices.of_squad &= choices.tab == "Tree"
        if not (found := trees.shown(enemy, choices.of_squad)):
            return None
        tree, moved = found
        if tree.key != self._tree_key:
            self._tree_key, choices.node = tree.key, None
        elif moved is not None:
            _follow_edit(choices, tree, moved)
        return tree if choices.tab == "Tree" else None

    def show_node(self, key: str, index: int, of_squad: bool) -> None:
        self._tree_key = key
        self._choices.tab = "Tree"
        self._choices.node = index
        self._choices.of_squad = of_squad


def enemy_in_view(subject: Subject, camera: Camera, grid: Grid, selected: int | None) -> int | None:
    """The selected one if it is on the screen. Else the nearest there that the player can see, or just the nearest."""
    players, columns = subject.frame.snapshot.players, subject.frame.snapshot.enemies.columns
    eye = players[0].at if players else camera.centre
    places = {row: (int(columns[seen.X, row]) / MILLI, int(columns[seen.Y, row]) / MILLI) for row in subject.living()}
    shown = [row for row, at in places.items() if camera.viewport.collidepoint(camera.to_screen(at))]
    if selected in shown:
        return selected
    shown.sort(key=lambda row: math.dist(eye, places[row]))
    in_sight = (row for row in shown[:_MOST_TRIED] if line_clear(grid, eye, places[row]))
    return next(in_sight, shown[0] if shown else selected if selected in places else subject.nearest(eye))


def _query_in_use(enemy: Enemy) -> str | None:
    """The one that it ran last or, before it has run any, the last in its tree that not every kind has."""
    legend, game, own = enemy.subject.frame.legend, enemy.subject.game, enemy.legend
    if not legend or not own or not own.queries:
        return None
    if enemy.latest_query in own.queries:
        return enemy.latest_query
    special = [name for name in own.queries if not all(name in kind.queries for kind in legend.kinds.values())]
    named = [name for name in special if not game or names_in_tree(game, enemy.kind, name)]
    return named[-1] if named else own.queries[0]


def _follow_edit(choices: Choices, tree: ShownTree, moved: dict[int, int]) -> None:
    """Keep the selection on its node, or move it to the one that was just added."""
    added = sorted(set(range(len(tree.view.nodes))) - set(moved.values())) if choices.selects_new else []
    if added:
        # A subtree that is used twice grows in two places. The one meant is where the selection was.
        near = max((new for old, new in moved.items() if old <= (choices.node or 0)), default=0)
        tops = (index for index in added if tree.view.nodes[index].parent not in added)
        choices.node = min(tops, key=lambda index: abs(index - near))
    elif choices.node is not None:
        choices.node = moved.get(choices.node)
    choices.selects_new = False

"""What the overlay shows until the user chooses: which enemy, which query, and which node after an edit."""

import math

from game.ai.space import Grid, line_clear
from game.overlay.context import Choices
from game.overlay.graph.trees import ShownTree
from game.overlay.subject import Enemy, Subject
from game.overlay.tuning.tuner import names_in_tree
from game.records import snapshot as seen
from game.records.units import MILLI
from game.view import Camera

_MOST_TRIED = 24  # Enemies to which a line of sight is cast.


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


def query_in_use(enemy: Enemy) -> str | None:
    """The one that it ran last or, before it has run any, the last in its tree that not every kind has."""
    legend, game, own = enemy.subject.frame.legend, enemy.subject.game, enemy.legend
    if not legend or not own or not own.queries:
        return None
    if enemy.latest_query in own.queries:
        return enemy.latest_query
    special = [name for name in own.queries if not all(name in kind.queries for kind in legend.kinds.values())]
    named = [name for name in special if not game or names_in_tree(game, enemy.kind, name)]
    return named[-1] if named else own.queries[0]


def follow_edit(choices: Choices, tree: ShownTree, moved: dict[int, int]) -> None:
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

"""What the user has chosen to see, and what each part of the overlay is handed to draw with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from game.ai.problems import BadInput
from game.overlay.graph.trees import ShownTree, Trees
from game.overlay.questions import Questions
from game.overlay.subject import Enemy
from game.overlay.tuning.tuner import Tuner
from game.overlay.world.probe import Probe
from game.runner.game import Game
from game.view.heads_up.notices import Toasts
from game.view.widgets import Ui, theme

TOTAL = "total"
TABS = ("Query", "Senses", "Body", "Tree", "Why", "Why not")


class Refusal(NamedTuple):
    """What was typed for a port, and why the tree would not take it."""

    key: str
    text: str
    reason: str


_FIRST_LAYERS = (
    "Points",
    "Rejected",
    "Claimed",
    "Winner",
    "Paths",
    "Futures",
    "Squads",
    "Noise",
    "Last known",
    "Search",
)


@dataclass
class Choices:
    selected: str | None = None
    tab: str = TABS[0]
    queries: dict[str, str] = field(default_factory=dict)  # By kind: the query to show, in place of the one in use.
    why_not: str = ""  # What the Why not tab asks about.
    node: int | None = None  # The selected node of the tree on show, by its place in the outline.
    colour_by: str = TOTAL  # Or a test's name.
    layers: set[str] = field(default_factory=lambda: set(_FIRST_LAYERS))
    unfolded: set[str] = field(default_factory=set)  # The prefixes of groups that show all their values.
    of_squad: bool = False  # The Tree tab shows the squad's tree.
    graph_share: float = 0.5  # Of the height that it shares with the world.
    typed_ports: set[str] = field(default_factory=set)  # The keys of ports that show as text, in place of a widget.
    refused: Refusal | None = None
    selects_new: bool = False  # The next edit to show adds a node, which is then selected.
    dialog: Callable[["Context"], bool] | None = None  # It draws itself, and returns True when it is done.
    later: list[Callable[[Game], object]] = field(default_factory=list)  # To do once the frame is drawn.


@dataclass(frozen=True)
class Context:
    ui: Ui
    enemy: Enemy
    query: str | None
    choices: Choices
    tuner: Tuner
    probe: Probe
    trees: Trees
    toasts: Toasts
    questions: Questions
    tree: ShownTree | None = None  # While the Tree tab is open.

    @property
    def game(self) -> Game | None:
        return self.enemy.subject.game

    @property
    def no_game(self) -> str:
        return self.enemy.subject.reason or "Sliders and scores need the game itself, which does not run here."


@contextmanager
def reported(toasts: Toasts, lead: str = "") -> Iterator[None]:
    """Show a refusal, and carry on."""
    try:
        yield
    except BadInput as error:
        toasts.add(lead + str(error), theme.BAD, seconds=8 if lead else 3)

"""What the user has chosen to see, and what each part of the overlay is handed to draw with."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from game.ai.problems import BadInput
from game.overlay.subject import Enemy
from game.overlay.tabs.breakpoints import Breakpoints
from game.overlay.tuning.tuner import Tuner
from game.overlay.world.probe import Probe
from game.runner.game import Game
from game.view.heads_up.notices import Toasts
from game.view.widgets import Ui, theme

TOTAL = "total"
TABS = ("Query", "Senses", "Body", "Tree", "Why")


@dataclass
class Choices:
    selected: str | None = None
    tab: str = TABS[0]
    queries: dict[str, str] = field(default_factory=dict)  # The query on show, by kind.
    node: int | None = None  # The selected node of the tree on show, by its place in the outline.
    colour_by: str = TOTAL  # Or a test's name.
    layers: set[str] = field(
        default_factory=lambda: {"Points", "Rejected", "Claimed", "Winner", "Paths", "Noise", "Last known"}
    )
    unfolded: set[str] = field(default_factory=set)  # The prefixes of groups that show all their values.
    new_name: str | None = None  # What has been typed, while a query's new name is being asked for.


@dataclass(frozen=True)
class Context:
    ui: Ui
    enemy: Enemy
    query: str | None
    choices: Choices
    tuner: Tuner
    probe: Probe
    breakpoints: Breakpoints
    toasts: Toasts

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

"""What the enemies believed and chose on one tick. Guests never get these."""

from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.ai.space import OccupancyMap
from game.ai.why import DETAILS as DETAILS
from game.ai.why import Thought as Thought
from game.ai.why import ThoughtType as ThoughtType
from game.ai.why import TreeNode as TreeNode
from game.records.units import MILLI, Point

# The rows of Thoughts.columns. TARGET is for Snapshot.name_of, or is -1; DETAIL indexes DETAILS; SENSING is 1 while
# the target is in view. The others are pairs in thousandths of a tile, with ABSENT as the x of one that is not set.
TARGET, DETAIL, SENSING, GOAL_X, GOAL_Y, LAST_KNOWN_X, LAST_KNOWN_Y = range(7)
WARY = 7  # 1 once it has found a body.
# The targets besides the players that it rates highest, one in each of these rows: 1 + its number, or 0 for none.
FIRST_RIVAL = 8
RIVALS_SHOWN = 3
MIND_COLUMNS = FIRST_RIVAL + RIVALS_SHOWN
ABSENT = -(1 << 30)


class SquadView(Struct, frozen=True, array_like=True):
    """Members are indices into the Crowd."""

    name: str
    tree: str  # A key of Legend.squads.
    members: tuple[int, ...]  # The living.
    leader: int
    roles: tuple[tuple[int, str], ...] = ()
    routes: tuple[tuple[str, tuple[Point, ...]], ...] = ()  # With the role that follows each.
    statuses: str = ""  # A letter for each node of its tree, as in a Thought. Empty between fights.
    board: tuple[tuple[str, str], ...] = ()  # Its blackboard, as text.

    def role_of(self, enemy: int) -> str:
        return next((role for row, role in self.roles if row == enemy), "")


@dataclass(frozen=True, slots=True, eq=False)
class Thoughts:
    columns: NDArray[np.int32]  # Shape (MIND_COLUMNS, enemies).
    # Unweighted hundredths, shape (players, Legend.detectors, enemies). While there are rivals, theirs come after.
    values: NDArray[np.uint8]
    changes: tuple[Thought, ...] = ()
    squads: tuple[SquadView, ...] = ()  # The same object until one of them changes.
    searches: tuple[OccupancyMap, ...] = ()  # Where each group of searchers thinks that its target could be.

    def squad_of(self, enemy: int) -> SquadView | None:
        return next((squad for squad in self.squads if enemy in squad.members), None)

    def rivals(self, enemy: int) -> list[int]:
        """Their numbers, in the order of their values."""
        return [number - 1 for number in self.columns[FIRST_RIVAL:MIND_COLUMNS, enemy].tolist() if number]

    def place(self, x_column: int, enemy: int) -> Point | None:
        """`place(GOAL_X, 3)` is enemy 3's goal."""
        x, y = self.columns[x_column : x_column + 2, enemy].tolist()
        return None if x == ABSENT else (x / MILLI, y / MILLI)


class KindLegend(Struct, frozen=True):
    outline: tuple[TreeNode, ...]
    weights: tuple[float, ...]  # For each of Legend.detectors.
    switch_margin: float
    queries: tuple[str, ...]
    attacks: tuple[str, ...] | None = None  # Which of its actions those are. The first recordings do not say.
    renamed: dict[str, str] = {}  # From a name in the tree to the query that this kind runs in its place.


class Legend(Struct, frozen=True):
    """What the numbers in Thoughts stand for, so that they can be read without the rules."""

    detectors: tuple[str, ...]
    kinds: dict[str, KindLegend]
    squads: dict[str, tuple[TreeNode, ...]] = {}  # The outline of each squad's tree, by its path in the Bundle.

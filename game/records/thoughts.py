"""What the enemies believed and chose on one tick. Guests never get these."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.records.units import MILLI, Point

# The rows of Thoughts.columns. TARGET indexes Snapshot.players, or is -1; DETAIL indexes DETAILS; SENSING is 1 while
# the target is in view. The others are pairs in thousandths of a tile, with ABSENT as the x of one that is not set.
TARGET, DETAIL, SENSING, GOAL_X, GOAL_Y, LAST_KNOWN_X, LAST_KNOWN_Y = range(7)
MIND_COLUMNS = 7
ABSENT = -(1 << 30)
DETAILS = ("near", "middle", "far")
ThoughtType = Literal[
    "sensed", "lost", "lead", "alert", "target", "branch", "query", "goal", "action", "board", "statuses", "died"
]


class Thought(Struct, frozen=True, array_like=True, gc=False):
    """One change in one enemy's mind. Following `cause` leads back to what it sensed.

    sensed   the detector `name` found the player `detail` ("" if unknown) at `at`
    lost     it stopped sensing the player `detail`, last at `at`
    lead     it means to look into `at`
    alert    its alert became `name`
    target   its target became `name` ("" for none); `detail` gives the sums, or why it has none
    branch   the running leaves became `nodes`, which index the kind's outline
    query    the query `name`, run by `nodes[0]`, chose `at` (None: found nothing); `detail` says why
    goal     `nodes[0]` set off for `at`, which the tree calls `name`; `detail` is "query" for a query's point,
             and "blocked" when it gave up
    action   `nodes[0]` began the action `name`
    board    the blackboard key `name` became the text `detail` ("" for unset)
    died     it was killed by `detail`'s attack `name`
    statuses `detail` has a letter for the latest status of each node in the outline: R, S, F, K (skipped) or -
    """

    id: int  # From 1, rising through the whole game.
    enemy: int  # An index into the Crowd.
    what: ThoughtType
    cause: int = 0  # 0: none.
    name: str = ""
    detail: str = ""
    at: Point | None = None
    nodes: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Thoughts:
    columns: NDArray[np.int32]  # Shape (MIND_COLUMNS, enemies).
    values: NDArray[np.uint8]  # Unweighted hundredths, shape (players, Legend.detectors, enemies).
    changes: tuple[Thought, ...] = ()

    def place(self, x_column: int, enemy: int) -> Point | None:
        """`place(GOAL_X, 3)` is enemy 3's goal."""
        x, y = self.columns[x_column : x_column + 2, enemy].tolist()
        return None if x == ABSENT else (x / MILLI, y / MILLI)


class TreeNode(Struct, frozen=True, array_like=True):
    parent: int  # -1 for the top node.
    depth: int
    type: str
    name: str
    file: str  # A path in the Bundle.
    line: int
    attributes: str


class KindLegend(Struct, frozen=True):
    outline: tuple[TreeNode, ...]
    weights: tuple[float, ...]  # For each of Legend.detectors.
    switch_margin: float
    queries: tuple[str, ...]


class Legend(Struct, frozen=True):
    """What the numbers in Thoughts stand for, so that they can be read without the rules."""

    detectors: tuple[str, ...]
    kinds: dict[str, KindLegend]

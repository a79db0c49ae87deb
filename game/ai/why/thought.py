"""The records of the journal. Recordings store these: add fields with defaults, and change none."""

from typing import Literal

from msgspec import Struct

from ..space import Point

DETAILS = ("near", "middle", "far")  # The levels of detail.
ThoughtType = Literal[
    "sensed",
    "lost",
    "lead",
    "alert",
    "target",
    "branch",
    "query",
    "goal",
    "action",
    "board",
    "statuses",
    "died",
    "order",
    "role",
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
    order    it spoke for its squad `name`, whose tree gave an order in the branch, and for the reasons, in `detail`
    role     its squad gave it the role `name` ("" for none); `detail` says why it was chosen
    died     it was killed by `detail`'s attack `name`
    statuses `detail` has a letter for the latest status of each node in the outline: R, S, F, K (skipped) or -;
             in a keyframe, `name` has the results that it leaves standing, if those differ
    """

    id: int  # From 1, rising through the whole game.
    enemy: int  # The agent's row.
    what: ThoughtType
    cause: int = 0  # 0: none.
    name: str = ""
    detail: str = ""
    at: Point | None = None
    nodes: tuple[int, ...] = ()


class TreeNode(Struct, frozen=True, array_like=True):
    """One line of a tree's outline."""

    parent: int  # -1 for the top node.
    depth: int
    type: str
    name: str
    file: str
    line: int
    attributes: str
    condition: bool = False

"""The enemies' state: columns for what array code handles, and a Mind each for what only its tree needs."""

import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.ai.behavior import Brain
from game.ai.columns import Columns
from game.ai.query import QueryResult
from game.ai.senses import NOBODY
from game.records.units import Point

NEAR, MIDDLE, FAR = range(3)
POSES = ("idle", "walk", "run", "stunned", "die")
IDLE, WALKING, RUNNING, STUNNED, DYING = range(5)


class Bodies(Columns):
    """A token names the run of the node that owns an intent, so a late halt cannot cancel its successor."""

    def __init__(self) -> None:
        super().__init__()
        column = self.column
        self.x, self.y, self.facing_x, self.facing_y = column(0.0), column(0.0), column(1.0), column(0.0)
        self.health, self.alive = column(1.0), column(True)
        self.frozen, self.invulnerable, self.hunts = column(False), column(False), column(NOBODY)
        self.summoner = column(NOBODY)
        # Copied from the kind whenever the rules change.
        self.radius, self.give, self.turn_cos, self.turn_sin = column(0.35), column(1.0), column(1.0), column(0.0)
        self.shoots = column(False)

        self.detail = column(NEAR)
        self.think_at, self.think_every, self.think_now = column(0), column(0), column(False)
        self.news = column(True)  # The blackboard is out of date.
        self.pose, self.pose_since, self.pose_token = column(IDLE), column(0), column(0)
        self.performing, self.stunned_until = column(False), column(0)
        self.shove_x, self.shove_y = column(0.0), column(0.0)  # Knock-back, in tiles a tick.
        self.look_x, self.look_y = column(1.0), column(0.0)  # The way that it is turning to face.

        # A goal or hold that follows a player is an offset from where the enemy believes that player to be.
        self.holding, self.hold_follows, self.hold_x, self.hold_y = (
            column(False),
            column(NOBODY),
            column(0.0),
            column(0.0),
        )
        self.move_token, self.follows, self.goal_x, self.goal_y = column(0), column(NOBODY), column(0.0), column(0.0)
        self.within, self.stride, self.gait_pose, self.watches = (
            column(0.0),
            column(0.0),
            column(WALKING),
            column(False),
        )
        self.stays, self.shuns_light = column(False), column(False)
        self.nudge_x, self.nudge_y = column(0.0), column(0.0)  # From the goal to where a body can stand.
        self.way_x, self.way_y, self.direct, self.plan_at = column(0.0), column(0.0), column(False), column(0)
        self.arrived, self.stalls, self.mark_x, self.mark_y = column(False), column(0), column(0.0), column(0.0)

    def at(self, row: int) -> Point:
        return self.x.item(row), self.y.item(row)

    def facing(self, row: int) -> Point:
        return self.facing_x.item(row), self.facing_y.item(row)


@dataclass(frozen=True, slots=True)
class Entity:
    """A player, an enemy or a prop, as a blackboard holds it. `index` is a slot, a row or a prop's id."""

    type: str
    index: int
    name: str

    def __str__(self) -> str:
        return self.name


class Spot(NamedTuple):
    """A query's answer: `at` when it was given, and how it moves on from there."""

    at: Point
    follows: int
    offset: Point
    claim: int  # The token of a claim that lasts only as long as the move there, or 0.


@dataclass(slots=True)
class Mind:
    brain: Brain[Any]
    tree_key: str
    home: Point | None
    route: tuple[Point, ...] = ()
    spot: Spot | None = None
    answers: dict[int, QueryResult | None] = field(default_factory=dict)  # By token, until read. None: awaited.
    ready_at: dict[str, int] = field(default_factory=dict)  # By action.
    order: str = ""
    order_until: int = 0
    # The latest Thought of each sort, for the next to name as its cause.
    causes: dict[str, int] = field(default_factory=dict)
    sensed: dict[int, tuple[int, str]] = field(default_factory=dict)  # By player: that Thought, and its detector.
    statuses: bytes = b""

    def copy(self) -> "Mind":
        twin = copy.copy(self)
        twin.brain, twin.answers = self.brain.copy(), dict(self.answers)
        twin.ready_at, twin.causes, twin.sensed = dict(self.ready_at), dict(self.causes), dict(self.sensed)
        return twin


@dataclass(slots=True)
class ActiveAbility:
    """An action under way."""

    name: str
    token: int
    aim: Entity | Point | None
    heading: Point
    until: int
    phase: str = "windup"  # Then charge, recover, and done or failed.

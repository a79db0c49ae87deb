"""What Outflank keeps about its enemies, beside what the agent layer does."""

from dataclasses import dataclass

import numpy as np

from game.ai.agents import Agents
from game.ai.agents.entity import Entity, Place
from game.ai.columns import Columns, rows_where
from game.ai.senses import NOBODY
from game.ai.space import Bools
from game.records.units import Point

POSES = ("idle", "walk", "run", "stunned", "die")
IDLE, WALKING, RUNNING, STUNNED, DYING = range(5)


class Traits(Columns):
    def __init__(self) -> None:
        super().__init__()
        self.invulnerable = self.column(False)
        self.summoner = self.column(NOBODY)
        self.resists_stun_until = self.column(0)  # A tick.


class Animation(Columns):
    """A pose indexes `World.poses`."""

    def __init__(self) -> None:
        super().__init__()
        self.pose = self.column(IDLE)
        self.since = self.column(0)  # A tick.
        self.token = self.column(0)  # Of the node or ability that holds the pose. 0: the legs decide.

    def show(self, row: int, pose: int, tick: int) -> None:
        self.scalars.pose[row] = pose
        self.scalars.since[row] = tick

    def hold(self, row: int, pose: int, tick: int, token: int) -> None:
        self.show(row, pose, tick)
        self.token[row] = token

    def release(self, row: int, token: int) -> None:
        if self.token[row] == token:
            self.token[row] = 0
            self.pose[row] = IDLE

    def follow_legs(self, tick: int, agents: Agents, walking: Bools) -> None:
        """Those who are able to move, and hold no pose, stand, walk or run."""
        gaits = walking.astype(np.int64)
        gaits[walking & agents.orders.runs] = RUNNING  # The rest are IDLE or WALKING.
        own, stunned_until = self.scalars, agents.schedule.scalars.stunned_until
        for row in rows_where((gaits != self.pose) & agents.bodies.alive):
            if not own.token[row] and stunned_until[row] <= tick:
                self.show(row, gaits.item(row), tick)


@dataclass(slots=True)
class ActiveAbility:
    """One of a kind's actions, under way."""

    name: str
    token: int
    aim: Place | None
    heading: Point
    until: int
    phase: str = "windup"  # Then charge, jump or burst, recover, and done or failed.
    trampled: tuple[Entity, ...] = ()  # Those whom a charge has run over.
    fired: int = 0  # Shots of a burst.


@dataclass(frozen=True, slots=True)
class Shell:
    """A lobbed shot in the air."""

    id: int
    row: int  # Who threw it.
    cause: str  # The action.
    sprite: str
    sound: str
    damage: float
    radius: float
    thrown_from: Point
    lands_at: Point
    thrown_on: int  # A tick.
    lands_on: int

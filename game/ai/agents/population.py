"""All the state of the agents on one map."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..behavior import Brain
from ..budgets import Budgets
from ..senses import Beliefs, Perception
from ..space import Grid, Point
from ..space.long_paths import LongPaths
from ..state import UNHASHED
from ..turns import AttackTokens
from .bodies import Bodies
from .claims import Claims
from .entity import ENEMY, Entity
from .journal import Journal
from .knowledge.clues import Clues
from .knowledge.searches import Search
from .knowledge.slots import LentSlots
from .movement.orders import MoveOrders
from .schedule import Schedule
from .spreading import Spreading


@dataclass(slots=True)
class Mind:
    """What only one agent's tree needs, and so is not kept in arrays."""

    brain: Brain[Any]
    tree_key: str = field(default="", metadata=UNHASHED)  # Tells the host whether the tree has changed since.
    home: Point | None = None
    route: tuple[Point, ...] = ()  # Its patrol.
    ready_at: dict[str, int] = field(default_factory=dict)  # The tick at which each action has cooled down.
    order: str = ""  # From an ally.
    order_until: int = 0


@dataclass(slots=True)
class Agents:
    """An agent is a row: the same index into every array and list here. The dead keep theirs."""

    grid: Grid
    perception: Perception
    names: tuple[str, ...] = ()
    bodies: Bodies = field(default_factory=Bodies)
    minds: list[Mind] = field(default_factory=list)
    schedule: Schedule = field(default_factory=Schedule)
    orders: MoveOrders = field(default_factory=MoveOrders)
    claims: Claims = field(default_factory=Claims)
    attack_tokens: dict[tuple[str, int], AttackTokens] = field(default_factory=dict)  # By queue and target.
    rivals: LentSlots = field(default_factory=LentSlots)
    clues: Clues = field(default_factory=Clues)
    searches: list[Search] = field(default_factory=list)
    long_paths: LongPaths = field(default_factory=LongPaths)
    spreading: tuple[Spreading, ...] = ()
    budgets: Budgets = field(default_factory=Budgets)
    journal: Journal = field(default_factory=Journal, metadata=UNHASHED)

    @property
    def beliefs(self) -> Beliefs:
        return self.perception.beliefs

    def add_rows(self, names: Sequence[str]) -> range:
        """Make room for more agents. The caller then places each body, and appends each mind."""
        self.names += tuple(names)
        for columns in (self.beliefs, self.clues, self.schedule, self.orders):
            columns.grow(len(names))
        return self.bodies.grow(len(names))

    def reuse_row(self, row: int, name: str, mind: Mind) -> None:
        """Start a new agent in the row of one that is long dead, so that an endless game does not grow."""
        self.names = (*self.names[:row], name, *self.names[row + 1 :])
        for columns in (self.beliefs, self.clues, self.schedule, self.orders, self.bodies):
            columns.reset(row)
        self.minds[row] = mind
        self.journal.forget(row)

    def entity(self, row: int) -> Entity:
        return Entity(ENEMY, row, self.names[row])

    def return_attack_tokens(self, row: int) -> None:
        for tokens in self.attack_tokens.values():
            tokens.leave(row)

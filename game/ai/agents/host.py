"""What the agents ask of the game that they are in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING

from ..clock import TICKS_PER_SECOND
from ..problems import Problem
from ..query import Entities, Query
from ..senses import Target
from ..space import Floats, Ints, Point
from .entity import PLAYER, Entity, player_entity
from .ground import Ground
from .population import Agents

if TYPE_CHECKING:
    from .agent import Agent


class Host(ABC):
    """A view of the game. It holds no state of the agents' own, so it may be made anew for every step.

    Those whom agents can sense and fight are targets. Each has a slot, which indexes the beliefs about it. The
    players have the first slots for good. Any other target is lent one while it needs it: see factions.py.
    """

    __slots__ = ()

    agents: Agents
    queries: Mapping[str, Query]
    tick: int
    seed: int

    @property
    def now(self) -> float:
        """Seconds of game time."""
        return self.tick / TICKS_PER_SECOND

    @abstractmethod
    def agent(self, row: int) -> Agent:
        """What one tick of a tree gets as `brain.agent`. A game with nodes of its own gives a subclass."""

    @abstractmethod
    def new_token(self) -> int:
        """A number above 0 that it has not given before."""

    # Targets.

    @abstractmethod
    def targets(self) -> list[Target]:
        """The truth about each player, by slot. Only senses and collisions look at it."""

    @abstractmethod
    def target_radius(self, slot: int) -> float:
        """A player's, in tiles."""

    def player_count(self) -> int:
        return len(self.targets())

    def player_name(self, slot: int) -> str:
        return f"player{slot + 1}"

    def thing_targets(self) -> Mapping[Entity, Target]:
        """The truth about those of the game's own things that fight for the players, such as turrets."""
        return {}

    def target_entity(self, slot: int) -> Entity:
        return self.agents.rivals.holders.get(slot) or player_entity(slot, self.player_name(slot))

    def target_slot(self, entity: Entity) -> int:
        """NOBODY for what is not a target just now."""
        return entity.index if entity.type == PLAYER else self.agents.rivals.slot_of(entity)

    @abstractmethod
    def viewers(self) -> Sequence[Point]:
        """Where the people watching are, for level of detail."""

    # The level.

    @abstractmethod
    def light(self) -> Floats:
        """As `space.light_map` gives it."""

    @abstractmethod
    def light_key(self) -> Hashable:
        """Changes whenever `light` does, unless a change of the grid was the cause."""

    @abstractmethod
    def locate(self, thing: Entity) -> Point | None:
        """Where one of the game's own things is. None once it is gone."""

    @abstractmethod
    def things(self, tag: str) -> Entities:
        """The game's own things that have a tag."""

    @abstractmethod
    def placed(self, tag: str) -> Sequence[Point]:
        """The points that a designer gave a tag."""

    def grounds(self) -> Sequence[Ground]:
        """The sorts of ground on this map that are worse to cross than plain floor."""
        return ()

    # Kinds.

    @abstractmethod
    def rows_of_kind(self, kind: str) -> Ints | None:
        """The living agents of a kind. None if there is no such kind."""

    def query_for(self, row: int, name: str) -> str:
        """The query that an agent runs when its tree names this one."""
        return name

    # What the game may want to show.

    def on_target_chosen(self, row: int, slot: int, detector: str) -> None:  # noqa: B027
        """`detector` is the one that gave the target away."""

    def on_alert_changed(self, row: int, alert: int) -> None:  # noqa: B027
        """The agent's blackboard still has the alert that its tree last saw."""

    def on_body_reported(self, row: int, radius: float) -> None:  # noqa: B027
        """The agent has raised the alarm, which carries `radius` tiles."""

    @abstractmethod
    def on_fault(self, row: int, fault: Problem) -> None:
        """A node raised an exception. It has failed, and the tree has gone on."""

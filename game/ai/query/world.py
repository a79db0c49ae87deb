"""What a query may ask of the game that hosts it. Nothing is asked for unless a query uses it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..space import Bools, Floats, Grid, Ints


class ContextItems(NamedTuple):
    """A context's positions in tiles, as (queriers, members). An array that all queriers share has one row."""

    x: Floats
    y: Floats
    facing_x: Floats | None = None
    facing_y: Floats | None = None
    present: Bools | None = None  # None: nobody is missing.
    ids: Ints | None = None  # Whose each member is, so that a querier can leave itself out.

    @classmethod
    def each(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        facing_x: ArrayLike | None = None,
        facing_y: ArrayLike | None = None,
        present: ArrayLike | None = None,
    ) -> "ContextItems":
        """One place for each querier."""
        shape = (-1, 1)
        return cls(
            np.asarray(x, np.float64).reshape(shape),
            np.asarray(y, np.float64).reshape(shape),
            None if facing_x is None else np.asarray(facing_x, np.float64).reshape(shape),
            None if facing_y is None else np.asarray(facing_y, np.float64).reshape(shape),
            None if present is None else np.asarray(present, np.bool_).reshape(shape),
        )

    @classmethod
    def shared(
        cls,
        x: ArrayLike = (),
        y: ArrayLike = (),
        facing_x: ArrayLike | None = None,
        facing_y: ArrayLike | None = None,
        ids: ArrayLike | None = None,
    ) -> "ContextItems":
        """The same places for every querier. With no arguments, nowhere."""
        return cls(
            np.asarray(x, np.float64).reshape(1, -1),
            np.asarray(y, np.float64).reshape(1, -1),
            None if facing_x is None else np.asarray(facing_x, np.float64).reshape(1, -1),
            None if facing_y is None else np.asarray(facing_y, np.float64).reshape(1, -1),
            None,
            None if ids is None else np.asarray(ids, np.int64).reshape(1, -1),
        )


class Entities(NamedTuple):
    """Everything that has one tag, in flat arrays."""

    handles: Sequence[Hashable]  # Plain data, given back in results.
    x: Floats
    y: Floats
    values: Mapping[str, Floats]
    ids: Ints | None = None  # For entities that are queriers too: none finds itself.


class LinesOfFire(NamedTuple):
    """Allies' lines of fire, in flat arrays."""

    ids: Ints
    x: Floats
    y: Floats
    to_x: Floats
    to_y: Floats


class QueryWorld(Protocol):
    """What a game implements. Positions are in tiles, and a querier is any whole number that the game chooses."""

    @property
    def grid(self) -> Grid: ...

    @property
    def seed(self) -> int:
        """For `jitter` and random results."""

    def context(self, name: str, queriers: Ints) -> ContextItems:
        """One of CONTEXTS, a blackboard key with its braces, or the keyword of a Context that the game registered.

        `queriers` is a flat array of ids. `allies` and `ally_goals` are shared, with ids.
        """

    def light(self) -> Floats:
        """As `space.light_map` gives it."""

    def entities(self, tag: str) -> Entities:
        """Empty for an unknown tag."""

    def placed(self, tag: str) -> ContextItems:
        """The points that a designer gave this tag, shared."""

    def lines_of_fire(self) -> LinesOfFire: ...


class SidedWorld(ABC):
    """Mix this into a QueryWorld whose queriers are not all allies. Each side's queries see a world of their own."""

    @abstractmethod
    def seen_by(self, querier: int) -> QueryWorld:
        """The world in which only its side are allies. Give the same object for all of one side."""

    @abstractmethod
    def are_allies(self, queriers: Ints) -> Bools | None:
        """Which of them are of the side that sees this world. None: all."""


def seen_by(world: QueryWorld, querier: int) -> QueryWorld:
    return world.seen_by(querier) if isinstance(world, SidedWorld) else world

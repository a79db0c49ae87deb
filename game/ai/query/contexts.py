"""Contexts: the places that points lie around, and that tests measure against."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from ..params import BadValue, KeyPath, normalise_key
from ..problems import suggestion
from ..space import Ints
from .faults import Blame
from .world import ContextItems, QueryWorld

MOST_MEMBERS = 8  # Of a group, that a test sees.
MOST_CENTRES = 4  # Of a group, that a generator sees.


class Context:
    """A place, or a group of places, that query files may name. The docstring describes it in the reference."""

    keyword: ClassVar[str]
    group: ClassVar[bool] = False  # Whether it may have several members.
    followed: ClassVar[bool] = False  # Whether a held point moves with it. A group cannot be followed.
    usual_members: ClassVar[int] = MOST_MEMBERS  # Of a group, for the budget.

    def locate(self, world: QueryWorld, queriers: Ints) -> ContextItems:
        """Where it is for each querier, in tiles. Unless this is overridden, the world is asked by keyword."""
        return world.context(self.keyword, queriers)


class SelfContext(Context):
    """The querier."""

    keyword = "self"


class TargetContext(Context):
    """Where the querier believes its target to be."""

    keyword = "target"
    followed = True


class LastKnownContext(Context):
    """Where it last knew its target to be: `target`, for points that should stay where they were chosen."""

    keyword = "last_known"


class NoiseContext(Context):
    """The latest noise that it heard."""

    keyword = "noise"


class AlliesContext(Context):
    """The other queriers."""

    keyword = "allies"
    group = True


class AllyGoalsContext(Context):
    """Where its allies are going."""

    keyword = "ally_goals"
    group = True


class PlayersContext(Context):
    """The players that it knows of."""

    keyword = "players"
    group = True
    usual_members = 2


@dataclass(frozen=True)
class ContextSet:
    """The contexts that a query may name. Any other name, such as a blackboard key's, goes straight to the world."""

    types: tuple[type[Context], ...]

    @cached_property
    def by_name(self) -> dict[str, Context]:
        return {normalise_key(context.keyword): context() for context in self.types}

    def is_group(self, name: str) -> bool:
        return name in self.by_name and self.by_name[name].group

    def is_followed(self, name: str) -> bool:
        return name in self.by_name and self.by_name[name].followed

    def check(self, name: str, path: KeyPath) -> None:
        """Raises BadValue unless it is one of these, or a blackboard key."""
        if name not in self.by_name and not _blackboard_key(name):
            hint = suggestion(name, self.by_name)
            raise BadValue(path, f"unknown context '{name}' (a blackboard key is written \"{{key}}\"){hint}")

    def locate(self, name: str, world: QueryWorld, queriers: Ints) -> ContextItems:
        """Raises BadValue if a plug-in fails."""
        context = self.by_name.get(name)
        if context is None:
            return world.context(name, queriers)
        with Blame(context):
            items = context.locate(world, queriers)
            if context.keyword not in CONTEXTS:
                _check_shape(items, len(queriers), context.group)
        return items


BUILT_IN_CONTEXTS = ContextSet(
    (SelfContext, TargetContext, LastKnownContext, NoiseContext, AlliesContext, AllyGoalsContext, PlayersContext)
)
CONTEXTS = tuple(BUILT_IN_CONTEXTS.by_name)


def context_name(written: str) -> str:
    """A context as people type it, to its one spelling."""
    key = _blackboard_key(written)
    return f"{{{key}}}" if key else normalise_key(written)


def _blackboard_key(written: str) -> str:
    return written[1:-1].strip() if written.startswith("{") and written.endswith("}") else ""


def _check_shape(items: ContextItems, queriers: int, group: bool) -> None:
    if not isinstance(items, ContextItems):
        raise TypeError(f"it gave {type(items).__name__}, not ContextItems")
    members = items.x.shape[-1]
    for part in items:
        if part is not None and part.shape not in ((1, members), (queriers, members)):
            raise ValueError(f"it gave an array of {part.shape} for {queriers} queriers and {members} members")
    if members > 1 and not group:
        raise ValueError(f"it gave {members} members; set group = True")

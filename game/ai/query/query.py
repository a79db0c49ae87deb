"""A query: where its points come from, how they are tested, and how one is picked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from ..params import BadValue, KeyPath, Params, Spec, as_known
from ..problems import suggestion
from .contexts import BUILT_IN_CONTEXTS, MOST_CENTRES, ContextSet
from .generators.base import Generator
from .point_tests.base import ClaimTest, ContextTest, PointTest

MAX_POINTS = 2048
MAX_TESTS = 32
MAX_GENERATORS = 8


class Settings(Params):
    """The keys at the top of a query's file: how its winner is picked."""

    switch_margin: Annotated[float, Spec("How much better a point must be for a holder to move to it.", 0, 10)] = 0.0
    result: Annotated[
        Literal["best", "random", "all"], Spec("The best point, a random one of the near-best, or all, best first.")
    ] = "best"
    near_best: Annotated[float, Spec("How far below the best total a random result may be.", 0, 10)] = 0.1
    claim_spacing: Annotated[float, Spec("How close to a claimed point is taken too.", 0.05, 8, "tiles")] = 0.7
    fallback: Annotated[str, Spec("The query to run when this one finds no point.")] = ""


class Section(NamedTuple):
    """One table of parameters. A parameter's dotted key is `prefix` plus its name."""

    prefix: str  # "", "points.", "points.2." or "angle."
    path: KeyPath  # (), ("points",), ("points", 1) or ("tests", 1)
    params: Params


@dataclass(frozen=True)
class Query:
    """Immutable, and shared by all who ask it. `parse_query` makes one."""

    settings: Settings
    generators: tuple[Generator, ...]
    tests: tuple[tuple[str, PointTest], ...]  # With their names.
    listed: bool = False  # Whether the file has [[points]] and not [points].
    contexts: ContextSet = field(default=BUILT_IN_CONTEXTS, repr=False)  # Those that it may name.

    def __post_init__(self) -> None:
        for section in sections(self):
            check_context(section.params, self.contexts, section.path)
        if self.most_points > MAX_POINTS:
            raise BadValue(("points",), f"makes {self.most_points:,} points; the limit is {MAX_POINTS:,}")

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Caches look a query up several times for each batch."""
        return hash((self.settings, self.generators, self.tests))

    @cached_property
    def most_points(self) -> int:
        is_group = self.contexts.is_group
        return sum(part.count() * (MOST_CENTRES if is_group(part.around) else 1) for part in self.generators)

    @cached_property
    def anchors(self) -> tuple[str, ...]:
        """The contexts that some of its points follow."""
        names = (part.around for part in self.generators if part.rigid and self.contexts.is_followed(part.around))
        return tuple(dict.fromkeys(names))

    @cached_property
    def in_order(self) -> tuple[tuple[str, PointTest], ...]:
        """The tests that are measured for a whole batch: filters first, cheapest first."""
        used = [pair for pair in self.tests if (pair[1].filters or pair[1].scores) and pair not in self.claim_tests]
        return tuple(sorted(used, key=lambda pair: (not pair[1].filters, pair[1].fixed_cost / 100 + pair[1].cost)))

    @cached_property
    def claim_tests(self) -> tuple[tuple[str, ClaimTest], ...]:
        """The tests that are measured for one querier after another, since each choice changes them."""
        return tuple((name, test) for name, test in self.tests if isinstance(test, ClaimTest) and test.enabled)

    @cached_property
    def claim_reach(self) -> float:
        """Tiles. No ClaimTest minds a goal that is further from a point."""
        return max((test.reach for _, test in self.claim_tests), default=0.0)


def check_context(params: Params, contexts: ContextSet, path: KeyPath) -> None:
    """Raises BadValue if a generator or test names an unknown context."""
    if isinstance(params, Generator):
        contexts.check(params.around, (*path, "around"))
    elif isinstance(params, ContextTest):
        contexts.check(params.context, (*path, "context"))


def sections(query: Query) -> list[Section]:
    """Every table of a query's parameters, in the order of its file."""
    found = [Section("", (), query.settings)]
    for index, generator in enumerate(query.generators):
        numbered = Section(f"points.{index + 1}.", ("points", index), generator)
        found.append(numbered if query.listed else Section("points.", ("points",), generator))
    return found + [Section(f"{name}.", ("tests", index), test) for index, (name, test) in enumerate(query.tests)]


def check_fallbacks(queries: Mapping[str, Query]) -> dict[str, BadValue]:
    """What is wrong with each query whose fallback is unknown or leads back to it."""
    problems = {}
    for name, query in queries.items():
        chain = [name]
        following = as_known(query.settings.fallback, queries)
        if following and following not in queries:
            problems[name] = BadValue(("fallback",), f"unknown query '{following}'{suggestion(following, queries)}")
        while following in queries and following not in chain:
            chain.append(following)
            following = as_known(queries[following].settings.fallback, queries)
        if following == name:
            problems[name] = BadValue(("fallback",), "fallbacks go round in a circle: " + " -> ".join([*chain, name]))
    return problems

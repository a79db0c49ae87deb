"""The generators, tests and contexts that query files may name."""

import inspect
from collections.abc import Iterable
from typing import Any, TypeVar

from ..params import Params, describe, normalise_key, param_table
from .contexts import BUILT_IN_CONTEXTS, Context
from .generators import patterns, world
from .generators.base import Generator
from .point_tests import attributes, geometry, occupancy, paths, spacing, visibility
from .point_tests.base import ContextTest, PointTest
from .query import Settings

PartType = type[Generator] | type[PointTest] | type[Context]
Part = TypeVar("Part", bound=PartType)

_BUILT_IN: tuple[PartType, ...] = (
    *(patterns.Rings, patterns.Square, world.Reachable, patterns.Cone, world.Tagged, patterns.Current, world.Baked),
    *(geometry.StraightDistance, geometry.Angle, geometry.Facing, spacing.Spacing),
    *(visibility.LineOfSight, visibility.Cover, visibility.LineOfFire, visibility.Light),
    *(paths.WalkingDistance, paths.Directness, paths.BeforeTarget, paths.WayOut, paths.Openness),
    *(paths.NoNearer, occupancy.Occupancy),
    *(attributes.Tag, attributes.Value, attributes.Jitter),
    *BUILT_IN_CONTEXTS.types,
)

# These give way to a user's part with the same keyword, which may be older than they are.
_REPLACEABLE: tuple[PartType, ...] = (paths.NoNearer, occupancy.Occupancy)


class QueryRegistry:
    """The built-in generators, tests and contexts, and any that are added."""

    def __init__(self, extra: Iterable[PartType] = ()) -> None:
        self.generators: dict[str, type[Generator]] = {}
        self.tests: dict[str, type[PointTest]] = {}
        self.contexts: dict[str, type[Context]] = {}
        for part in (*_BUILT_IN, *extra):
            self.add(part)

    def add(self, part: Part, replace: bool = False) -> Part:
        """Add a class under its `keyword`. Works as a decorator. Raises ValueError for a class that cannot work.

        With `replace` it takes the place of another, as when a game gives a generator defaults of its own.
        """
        keyword = normalise_key(getattr(part, "keyword", ""))
        if not keyword:
            raise ValueError(f"{part.__name__} needs a keyword: its name in query files")
        known: dict[Any, Any] = self.tests
        if issubclass(part, Context):
            if part.group and part.followed:
                raise ValueError(f"{part.__name__}: points cannot follow a group; give its middle as a single context")
            known = self.contexts
        else:
            _check_ranges(part)
            if issubclass(part, Generator):
                known = self.generators
        if known.get(keyword, part) not in (part, *_REPLACEABLE) and not replace:
            raise ValueError(f"{part.__name__}: the keyword '{keyword}' is taken")
        known[keyword] = part
        return part

    def reference(self) -> str:
        """Every key of a query file, as Markdown."""
        common = describe(PointTest)
        contextual = describe(ContextTest)
        parts = ["## Top level", param_table(describe(Settings))]
        parts += ["## Contexts", self._context_table(), "## Generators"]
        for keyword, generator in self.generators.items():
            parts += [f"### `{keyword}`", _about(generator), param_table(describe(generator))]
        parts += [
            "## Tests",
            "Every test takes `name`, which defaults to its `test`, and these keys.",
            param_table(common),
        ]
        parts += ["A test that lists `context` also takes these.", param_table(contextual[len(common) + 1 :])]
        for keyword, test in self.tests.items():
            own = [param for param in describe(test) if param not in contextual or param.name == "context"]
            parts += [f"### `{keyword}`", _about(test), param_table(own)]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _context_table(self) -> str:
        rows = ["| Context | Members | Followed | Is |", "|---|---|---|---|"]
        for keyword, context in self.contexts.items():
            members = "many" if context.group else "one"
            followed = "yes" if context.followed else "no"
            rows.append(f"| `{keyword}` | {members} | {followed} | {' '.join(_about(context).split())} |")
        return "\n".join([*rows, '| `"{key}"` | one | no | A position on its blackboard. |'])


def _check_ranges(part: type[Params]) -> None:
    for param in describe(part):
        if param.kind in ("number", "integer") and (param.spec.low is None or param.spec.high is None):
            raise ValueError(f"{part.__name__}.{param.name} needs a Spec with a range")


def _about(part: type) -> str:
    return inspect.cleandoc(part.__doc__ or "")

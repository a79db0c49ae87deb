"""The generators and tests that query files may name."""

import inspect
from collections.abc import Iterable
from typing import TypeVar

from ..params import Params, describe, param_table, tidy
from .bases import ContextTest, Generator, PointTest
from .generators import patterns as shapes
from .generators import world as finders
from .point_tests import attributes as traits
from .point_tests import geometry as bearings
from .point_tests import paths as routes
from .point_tests import visibility as sightlines
from .query import Settings

Part = TypeVar("Part", bound=type[Generator] | type[PointTest])

_BUILT_IN: tuple[type[Generator] | type[PointTest], ...] = (
    *(shapes.Rings, shapes.Square, finders.Reachable, shapes.Cone, finders.Tagged, shapes.Current, finders.Baked),
    *(bearings.Distance, bearings.Angle, bearings.Facing, bearings.Spacing),
    *(sightlines.LineOfSight, sightlines.Cover, sightlines.LineOfFire, sightlines.Light),
    *(routes.WalkingDistance, routes.Directness, routes.BeforeTarget, routes.WayOut, routes.Openness),
    *(traits.Tag, traits.Value, traits.Jitter),
)


class QueryRegistry:
    """The built-in generators and tests, and any that are added."""

    def __init__(self, extra: Iterable[type[Generator] | type[PointTest]] = ()) -> None:
        self.generators: dict[str, type[Generator]] = {}
        self.tests: dict[str, type[PointTest]] = {}
        for part in (*_BUILT_IN, *extra):
            self.add(part)

    def add(self, part: Part) -> Part:
        """Add a class under its `keyword`. Works as a decorator. Raises ValueError for a class that cannot work."""
        keyword = tidy(getattr(part, "keyword", ""))
        if not keyword:
            raise ValueError(f"{part.__name__} needs a keyword: its name in query files")
        for param in describe(part):
            if param.kind in ("number", "integer") and (param.spec.low is None or param.spec.high is None):
                raise ValueError(f"{part.__name__}.{param.name} needs a Spec with a range")
        if issubclass(part, Generator):
            taken = self.generators.setdefault(keyword, part) is not part
        else:
            taken = self.tests.setdefault(keyword, part) is not part
        if taken:
            raise ValueError(f"{part.__name__}: the keyword '{keyword}' is taken")
        return part

    def reference(self) -> str:
        """Every key of a query file, as Markdown."""
        common, contextual = describe(PointTest), describe(ContextTest)
        parts = ["## Top level", param_table(describe(Settings)), "## Generators"]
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


def _about(part: type[Params]) -> str:
    return inspect.cleandoc(part.__doc__ or "")

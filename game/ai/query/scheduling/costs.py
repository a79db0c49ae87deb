"""What a batch costs, in points: the work of taking one ring point through a simple query."""

from functools import lru_cache
from typing import NamedTuple

from ..bases import ContextTest
from ..batch import MOST_MEMBERS
from ..query import Query
from ..world import GROUP_CONTEXTS

DEFAULT_BUDGET = 20_000
PAIRS_IN_A_POINT = 12  # Distances between a point and a claim.

_BATCH, _TEST, _QUERIER, _LAYOUT, _SPACING, _CROWD = 3000, 600, 100, 1100, 600, 800


class Costs(NamedTuple):
    batch: int
    layout: int  # For each different set of points in the batch.
    querier: int


@lru_cache(maxsize=512)
def costs_of(query: Query) -> Costs:
    points, centre = query.most_points, query.generators[0].around
    batch = _BATCH + _TEST * (len(query.generators) - 1)
    layout = _LAYOUT + points / 2 + sum(generator.fixed_cost for generator in query.generators)
    querier = _QUERIER + points / 4 + (_SPACING if query.spacings else 0)
    for _, test in query.in_order:
        context = test.context if isinstance(test, ContextTest) else centre
        crowd = isinstance(test, ContextTest) and context in GROUP_CONTEXTS
        members = (2 if context == "players" else MOST_MEMBERS) if crowd else 1
        batch += int(_TEST * members * (3 if test.cost > 1 else 1))
        work = (test.fixed_cost + test.cost * points) * members
        if test.personal or not (crowd or context == centre):
            querier += work
        else:
            layout += work
        layout += _CROWD * crowd
    return Costs(batch, int(layout), int(querier))

"""What a batch costs, in points: the work of taking one ring point through a simple query.

The budget counts these and not time, so that every machine answers the same requests on the same tick.
"""

from functools import lru_cache
from typing import NamedTuple

from ..point_tests.base import ContextTest
from ..query import Query

DEFAULT_BUDGET = 20_000  # Points a step.
PAIRS_IN_A_POINT = 12  # Distances between a point and a claim.

_BATCH = 3000  # To set up a batch, whatever its size.
_TEST = 600  # For each test, and each generator after the first, in a batch.
_POINT_SET = 1100  # For each different set of points.
_GROUP = 800  # To find a group's nearest members, for a set of points.
_QUERIER = 100  # To pick a winner and report it.
_CLAIM_TESTS = 600  # For each querier, if the query has any.


class Costs(NamedTuple):
    batch: int
    point_set: int  # For each different set of points in the batch.
    querier: int


@lru_cache(maxsize=512)
def costs_of(query: Query) -> Costs:
    points = query.most_points
    centre = query.generators[0].around
    batch = _BATCH + _TEST * (len(query.generators) - 1)
    point_set = _POINT_SET + points / 2 + sum(generator.fixed_cost for generator in query.generators)
    querier = _QUERIER + points / 4 + (_CLAIM_TESTS if query.claim_tests else 0)
    for _, test in query.in_order:
        context = test.context if isinstance(test, ContextTest) else centre
        group = isinstance(test, ContextTest) and query.contexts.is_group(context)
        members = query.contexts.by_name[context].usual_members if group else 1
        batch += int(_TEST * members * (3 if test.cost > 1 else 1))
        work = (test.fixed_cost + test.cost * points) * members
        if test.personal or not (group or context == centre):
            querier += work
        else:
            point_set += work
        point_set += _GROUP * group
    return Costs(batch, int(point_set), int(querier))

"""Environment queries: where should this enemy stand?

A query generates points, filters and scores them with tests, and picks one. A `QueryScheduler` answers many
requests within a budget and keeps their claims apart. The game is seen through a `QueryWorld`, such as the ready-made
`SimpleQueryWorld`.

>>> from ..space import Grid
>>> player = Actor((4.5, 4.5))
>>> pack = [Actor((8.5, 4.5), target=player), Actor((8.5, 4.5), target=player)]
>>> world = SimpleQueryWorld(Grid.from_text(["." * 9] * 9), pack)
>>> flank = parse_query({
...     "points": {"generator": "rings", "rings": 1, "first_ring_points": 4, "radius_offset": 1},
...     "tests": [{"test": "angle", "invert": True}],
... })
>>> scheduler = QueryScheduler()
>>> scheduler.request(0, "flank", token=1, repeat=True)
>>> scheduler.request(1, "flank", token=2, repeat=True)
>>> [answer.at for answer in scheduler.update(world, {"flank": flank}, tick=1)]
[(2.5, 4.5), (4.5, 6.5)]
>>> seen = explain(flank, world, 1, scheduler)
>>> [(point.total, point.holder) for point in seen.points], seen.best
([(0.5, None), (0.0, None), (0.5, None), (1.0, 0)], 0)

An answer whose `anchor` is "target" follows it: keep the goal at `offset` from the querier's target. `scheduler.stop`
ends a request and keeps its claim, `scheduler.release` frees that too, and `scheduler.release_all` forgets a querier.
"""

from .bases import BoolContextTest, BoolTest, ContextTest, Generator, PointTest
from .batch import Batch, ContextItem, Points
from .debug.explain import Explanation, ScoredPoint, explain
from .debug.thresholds import Threshold, winner_thresholds
from .debug.weight_solver import weights_to_win
from .debug.why_not import why_not
from .generators.baked import BAKED_TAGS, baked_points
from .parsing import find_path, parse_query, with_values
from .query import MAX_POINTS, Query, Section, check_fallbacks, sections
from .registry import QueryRegistry
from .results import QueryResult
from .scheduling.costs import DEFAULT_BUDGET
from .scheduling.request import Bearing, QueryRequest, Reservation
from .scheduling.reserved import ReservedPoints
from .scheduling.scheduler import QueryScheduler
from .simple_world import Actor, SimpleQueryWorld, TaggedEntity
from .world import CONTEXTS, ContextItems, Entities, LinesOfFire, QueryWorld

__all__ = [
    "BAKED_TAGS",
    "CONTEXTS",
    "DEFAULT_BUDGET",
    "MAX_POINTS",
    "Actor",
    "Batch",
    "Bearing",
    "BoolContextTest",
    "BoolTest",
    "ContextItem",
    "ContextItems",
    "ContextTest",
    "Entities",
    "Explanation",
    "Generator",
    "LinesOfFire",
    "PointTest",
    "Points",
    "Query",
    "QueryRegistry",
    "QueryRequest",
    "QueryResult",
    "QueryScheduler",
    "QueryWorld",
    "Reservation",
    "ReservedPoints",
    "ScoredPoint",
    "Section",
    "SimpleQueryWorld",
    "TaggedEntity",
    "Threshold",
    "baked_points",
    "check_fallbacks",
    "explain",
    "find_path",
    "parse_query",
    "sections",
    "weights_to_win",
    "why_not",
    "winner_thresholds",
    "with_values",
]

from . import _released  # noqa: F401

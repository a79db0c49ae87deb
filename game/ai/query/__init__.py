"""Environment queries: where should this enemy stand? The design follows Unreal's Environment Query System (EQS).

A **generator** lays out candidate points around a **context**, such as the target. **Tests** filter the points and
score them from 0 to 1. The weighted scores are summed, as in utility AI, and the highest total wins. The one who asks
is the **querier**. `reference.py` does just this, plainly, for one querier: read it first.

A crowd needs three more ideas:

- **Time slicing.** A request waits in the `QueryScheduler`, which answers as many as a budget buys on each step.
  Those that ask one query are evaluated together, as arrays of (queriers, points). See `scheduling/`, `evaluate.py`.
- **Reservations.** A querier claims its point, and the others keep off it. They pick in turn, so that each sees the
  claims made before it, and a pack spreads out. See `select.py`.
- **Hysteresis.** A query is run again twice a second, but the held point stays unless another beats it by a margin.
  Otherwise a querier would dither between two good points. See `winner.py`.

The game is seen through a `QueryWorld`, such as the ready-made `SimpleQueryWorld`. Positions are in tiles.

>>> from ..space import Grid
>>> player = Actor((4.5, 4.5))
>>> pack = [Actor((8.5, 4.5), target=player), Actor((8.5, 4.5), target=player)]
>>> world = SimpleQueryWorld(Grid.from_text(["." * 9] * 9), pack)
>>> flank = parse_query({
...     "points": {"generator": "rings", "rings": 1, "first_ring_points": 4, "radius_offset": 1},
...     "tests": [{"test": "angle", "invert": True}],
... })
>>> best_point(flank, world, querier=0)
((2.5, 4.5), 1.0)
>>> scheduler = QueryScheduler()
>>> scheduler.request(0, "flank", token=1, repeat=True)
>>> scheduler.request(1, "flank", token=2, repeat=True)
>>> [result.at for result in scheduler.update(world, {"flank": flank}, tick=1)]
[(2.5, 4.5), (4.5, 6.5)]
>>> seen = explain(flank, world, 1, scheduler)
>>> [(point.total, point.holder) for point in seen.points], seen.best
([(0.5, None), (0.0, None), (0.5, None), (1.0, 0)], 0)

A result with an `anchor` follows that context: keep the goal at `offset` from it. `scheduler.stop` ends a request and
keeps its claim, `scheduler.release` frees that too, and `scheduler.release_all` forgets a querier.
"""

from .batch import AllyGoals, Batch, ContextItem, Points
from .contexts import CONTEXTS, Context
from .debug.explain import Explanation, ScoredPoint, explain
from .debug.thresholds import Threshold, winner_thresholds
from .debug.weight_solver import weights_to_win
from .debug.why_not import why_not
from .generators.baked import BAKED_TAGS, baked_points
from .generators.base import Generator
from .keys import find_path, with_values
from .parsing import parse_query
from .point_tests.base import BoolContextTest, BoolTest, ClaimTest, ContextTest, PointTest
from .query import MAX_POINTS, Query, Section, check_fallbacks, sections
from .reference import best_point
from .registry import QueryRegistry
from .results import QueryResult
from .scheduling.costs import DEFAULT_BUDGET
from .scheduling.request import Bearing, QueryRequest, Reservation
from .scheduling.reserved import ReservedPoints
from .scheduling.scheduler import QueryScheduler
from .simple_world import Actor, SimpleQueryWorld, TaggedEntity
from .world import ContextItems, Entities, LinesOfFire, QueryWorld

__all__ = [  # noqa: RUF022
    # Use: load queries and run them.
    "parse_query",
    "check_fallbacks",
    "with_values",
    "Query",
    "MAX_POINTS",
    "best_point",
    "QueryScheduler",
    "DEFAULT_BUDGET",
    "QueryRequest",
    "QueryResult",
    "Reservation",
    "ReservedPoints",
    "Bearing",
    # Use: show them your game.
    "QueryWorld",
    "ContextItems",
    "Entities",
    "LinesOfFire",
    "CONTEXTS",
    "SimpleQueryWorld",
    "Actor",
    "TaggedEntity",
    # Extend: your own generators, tests and contexts.
    "QueryRegistry",
    "Generator",
    "Context",
    "PointTest",
    "ContextTest",
    "BoolTest",
    "BoolContextTest",
    "ClaimTest",
    "Batch",
    "Points",
    "ContextItem",
    "AllyGoals",
    # Debug: ask why, and build tools.
    "explain",
    "Explanation",
    "ScoredPoint",
    "why_not",
    "weights_to_win",
    "winner_thresholds",
    "Threshold",
    "sections",
    "Section",
    "find_path",
    "baked_points",
    "BAKED_TAGS",
]

from . import _released  # noqa: F401

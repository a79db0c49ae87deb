"""Environment queries: where should this enemy stand?

A query generates points, filters and scores them with tests, and picks one. A `Desk` answers many askers' requests
within a budget and keeps their claims apart. The game is seen through a `Scene`; `PlainScene` is a ready-made one.

>>> from ..space import Grid
>>> player = Actor((4.5, 4.5))
>>> pack = [Actor((8.5, 4.5), target=player), Actor((8.5, 4.5), target=player)]
>>> scene = PlainScene(Grid.from_text(["." * 9] * 9), pack)
>>> flank = parse_query({
...     "points": {"generator": "rings", "rings": 1, "first_ring_points": 4, "radius_offset": 1},
...     "tests": [{"test": "angle", "invert": True}],
... })
>>> desk = Desk()
>>> desk.request(0, "flank", token=1, repeat=True)
>>> desk.request(1, "flank", token=2, repeat=True)
>>> [answer.at for answer in desk.work(scene, {"flank": flank}, tick=1)]
[(2.5, 4.5), (4.5, 6.5)]
>>> seen = explain(flank, scene, 1, desk)
>>> [(point.total, point.holder) for point in seen.points], seen.best
([(0.5, None), (0.0, None), (0.5, None), (1.0, 0)], 0)

An answer whose `anchor` is "target" follows it: keep the goal at `offset` from the asker's target. `desk.stop` ends a
request and keeps its claim, `desk.release` frees that too, and `desk.release_all` forgets an asker.
"""

from .answers import Answer
from .baked import BAKED_TAGS, baked_points
from .bases import ContextTest, Generator, PointTest, YesNo, YesNoFrom
from .batch import Batch, Place, Points
from .costs import DEFAULT_BUDGET
from .desk import Desk
from .explaining import Explanation, ScoredPoint, explain
from .holds import Bearing, Hold
from .parsing import find_path, parse_query, with_values
from .plain import Actor, Entity, PlainScene
from .query import MAX_POINTS, Query, Section, check_fallbacks, sections
from .registry import Registry
from .scene import CONTEXTS, Entities, Lanes, Places, Scene
from .tipping import Tip, tipping_marks
from .verdicts import why_not
from .weights import weights_to_win

__all__ = [
    "BAKED_TAGS",
    "CONTEXTS",
    "DEFAULT_BUDGET",
    "MAX_POINTS",
    "Actor",
    "Answer",
    "Batch",
    "Bearing",
    "ContextTest",
    "Desk",
    "Entities",
    "Entity",
    "Explanation",
    "Generator",
    "Hold",
    "Lanes",
    "Place",
    "Places",
    "PlainScene",
    "PointTest",
    "Points",
    "Query",
    "Registry",
    "Scene",
    "ScoredPoint",
    "Section",
    "Tip",
    "YesNo",
    "YesNoFrom",
    "baked_points",
    "check_fallbacks",
    "explain",
    "find_path",
    "parse_query",
    "sections",
    "tipping_marks",
    "weights_to_win",
    "why_not",
    "with_values",
]

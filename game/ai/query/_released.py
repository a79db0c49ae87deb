"""Names of earlier releases. They keep working; new code does not use them."""

import functools
import inspect
import struct
import sys
from collections.abc import Callable
from typing import Any

from ..compat import moved_modules, renamed, renamed_members
from . import arrays, batch, keys, parsing, world
from ._old_keywords import StructWithOldKeywords
from .batch import Batch
from .contexts import CONTEXTS
from .debug import explain, thresholds
from .point_tests import geometry, spacing
from .query import Query
from .results import QueryResult
from .scheduling.request import QueryRequest
from .scheduling.scheduler import QueryScheduler
from .simple_world import SimpleQueryWorld

_PARAMETERS = {
    "asker": "querier",
    "askers": "queriers",
    "scene": "world",
    "desk": "scheduler",
    "hold": "reservation",
    "tickets": "requests",
    "lanes": "channels",
}
_SCHEDULER_FIELDS = ("tick", "serial", "lanes", "tickets", "claims", "bans", "waiting", "waiting_low", "resting")


def _with_old_parameters(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if keywords and not _PARAMETERS.keys().isdisjoint(keywords):
            # The old name wins, since `dataclasses.replace` adds the new one with the value to be replaced.
            keywords |= {new: keywords.pop(old) for old, new in _PARAMETERS.items() if old in keywords}
        return function(*arguments, **keywords)

    return call


def _take_old_parameters(owner: Any, *names: str) -> None:
    for name in names:
        setattr(owner, name, _with_old_parameters(getattr(owner, name)))


@functools.wraps(QueryScheduler.__init__)
def _scheduler_init(self: QueryScheduler, *values: Any, _init: Any = QueryScheduler.__init__, **named: Any) -> None:
    named |= zip(_SCHEDULER_FIELDS[: len(values)], values, strict=True)
    named.pop("claims", None)  # The requests hold them.
    _init(self, **named)


def _packed_claims(self: QueryScheduler) -> dict[int, bytes]:
    rows = zip(*(column.tolist() for column in self.reserved()), strict=True)
    return {querier: struct.pack("<5d", querier, x, y, spacing, follows) for querier, x, y, follows, spacing in rows}


@functools.wraps(SimpleQueryWorld.__init__)  # For `help` to show the fields.
def _new_simple_world(cls: type, *_values: Any, **named: Any) -> Any:
    """A dataclass that extends SimpleQueryWorld has a constructor of its own, which must take `askers` too."""
    init = inspect.getattr_static(cls, "__init__")
    if "askers" in named and "queriers" in inspect.signature(init, follow_wrapped=False).parameters:
        _take_old_parameters(cls, "__init__")
    return object.__new__(cls)


setattr(QueryScheduler, "__init__", _scheduler_init)  # noqa: B010
setattr(QueryScheduler, "claims", property(_packed_claims))  # noqa: B010
setattr(SimpleQueryWorld, "__new__", staticmethod(_new_simple_world))  # noqa: B010
_take_old_parameters(QueryScheduler, "__init__", "request", "grant", "stop", "release", "release_all", "ban")
_take_old_parameters(QueryScheduler, "reservation", "update")
_take_old_parameters(SimpleQueryWorld, "context")
_take_old_parameters(Batch, "__init__")
for _module, _name in ((explain, "explain"), (thresholds, "winner_thresholds")):
    _take_old_parameters(_module, _name)
    setattr(sys.modules[__package__], _name, getattr(_module, _name))

StructWithOldKeywords.new_names.update(asker="querier", marks="test_scores", beat="previous_total")
renamed_members(QueryResult, **StructWithOldKeywords.new_names)
renamed_members(QueryRequest, asker="querier", hold="reservation")
renamed_members(QueryScheduler, tickets="requests", lanes="channels")
renamed_members(SimpleQueryWorld, askers="queriers")
renamed_members(Batch, scene="world", tickets="requests", askers="queriers")
renamed_members(Query, spacings="claim_tests")
setattr(Batch, "follows", property(lambda self: [anchor == "target" for anchor in self.anchors]))  # noqa: B010
vars(parsing).update(find_path=keys.find_path, with_values=keys.with_values)
vars(geometry).update(Spacing=spacing.Spacing, Distance=geometry.StraightDistance)
vars(batch).update(side_by_side=arrays.side_by_side)
vars(world).update(CONTEXTS=CONTEXTS)
# Methods, not properties, so that `Desk.work(desk, ...)` works too.
setattr(QueryScheduler, "work", QueryScheduler.update)  # noqa: B010
setattr(QueryScheduler, "held", QueryScheduler.reservation)  # noqa: B010

moved_modules(
    __package__,
    {
        "answers": "results",
        "baked": "generators.baked",
        "bases": "_released_bases",
        "bearings": "point_tests.geometry",
        "choosing": "select",
        "claims": "scheduling.claim_table",
        "costs": "scheduling.costs",
        "desk": "scheduling.scheduler",
        "explaining": "debug.explain",
        "finders": "generators.world",
        "holds": "scheduling.request",
        "layouts": "scheduling.occupancy",
        "plain": "simple_world",
        "routes": "point_tests.paths",
        "scene": "world",
        "shapes": "generators.patterns",
        "sheet": "evaluate",
        "shift": "scheduling.batching",
        "sightlines": "point_tests.visibility",
        "tipping": "debug.thresholds",
        "traits": "point_tests.attributes",
        "verdicts": "debug.why_not",
        "weights": "debug.weight_solver",
    },
)
renamed(
    __package__,
    Desk="QueryScheduler",
    Shift="BatchRunner",
    Served="BatchResult",
    Ticket="QueryRequest",
    Hold="Reservation",
    Answer="QueryResult",
    Scene="QueryWorld",
    PlainScene="SimpleQueryWorld",
    Place="ContextItem",
    Places="ContextItems",
    Lanes="LinesOfFire",
    YesNo="BoolTest",
    YesNoFrom="BoolContextTest",
    Contest="WeightSolver",
    Tip="Threshold",
    tipping_marks="winner_thresholds",
    Registry="QueryRegistry",
    Entity="TaggedEntity",
)

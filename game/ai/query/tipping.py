"""Where along a parameter's range the winning point changes."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..params import BadValue, Param, describe
from ..problems import suggestion
from ..space import Point
from .desk import Desk
from .explaining import explain, rehearse
from .parsing import with_values
from .query import Query, sections
from .scene import Scene
from .weights import HEAVIEST, Contest


class Tip(NamedTuple):
    value: Any
    winner: Point | None  # At this value, and along a range, up to the next mark.


def tipping_marks(
    query: Query,
    scene: Scene,
    asker: int,
    key: str,
    desk: Desk | None = None,
    name: str | None = None,
    runs: int = 16,
) -> list[Tip]:
    """The values of a dotted key at which the winner changes. Empty if the key changes nothing.

    For a number, each mark is the first value found with a new winner, going up. For a switch or a choice, the marks
    are the options whose winner is not the present one. A weight's marks come from one run of the query; other
    numbers are sampled with about `runs` runs. `desk` and `name` are as for `explain`.
    """
    known = {
        section.prefix + param.name: (param, getattr(section.params, param.name))
        for section in sections(query)
        for param in describe(type(section.params))
    }
    if key not in known:
        raise BadValue((), f"unknown key '{key}'{suggestion(key, known)}")
    param, present = known[key]
    test = key.removesuffix(".weight")
    if test in dict(query.tests) and query.settings.result != "random":
        return _weight_marks(query, scene, asker, test, desk, name)
    winners: dict[Any, Point | None] = {}

    def run(value: Any) -> None:
        try:
            changed = with_values(query, {key: value})
        except BadValue:  # Too many points, say: the slider cannot go there.
            return
        chooser, chosen = rehearse(changed, scene, asker, desk, name)
        winners[value] = chooser.sheet.at(0, chosen) if chosen >= 0 else None

    run(present)
    if param.kind not in ("number", "integer"):
        for option in (False, True) if param.kind == "switch" else param.choices:
            if option != present:
                run(option)
        return [Tip(value, winner) for value, winner in winners.items() if winner != winners[present]]
    unset = [winners.pop(None)] if present is None else []
    low, high, coarse = param.spec.low or 0.0, param.spec.high or 0.0, max(runs // 2, 2)
    for value in dict.fromkeys(_snapped(param, low + (high - low) * step / (coarse - 1)) for step in range(coarse)):
        run(value)
    for _ in range(runs - coarse):
        spans = [(a, b) for a, b in _changes(winners) if _snapped(param, (a + b) / 2) not in (a, b)]
        if spans:
            a, b = max(spans, key=lambda span: span[1] - span[0])
            run(_snapped(param, (a + b) / 2))
    marks = [Tip(value, winners[value]) for _, value in _changes(winners)]
    if winners and unset and winners[min(winners)] != unset[0]:  # Setting it at all makes a difference.
        marks.insert(0, Tip(min(winners), winners[min(winners)]))
    return marks


def _weight_marks(query: Query, scene: Scene, asker: int, test: str, desk: Desk | None, name: str | None) -> list[Tip]:
    seen = explain(query, scene, asker, desk, name)
    contest = Contest(seen)
    if test not in contest.names:
        return []
    values = np.arange(-HEAVIEST * 20, HEAVIEST * 20 + 1) / 20
    weights = np.tile(contest.weights, (len(values), 1))
    weights[:, contest.names.index(test)] = values
    winners = contest.winners(weights)
    changes = np.flatnonzero(winners[1:] != winners[:-1]) + 1
    return [Tip(values.item(step), seen.points[contest.free[winners[step]]].at) for step in changes.tolist()]


def _snapped(param: Param, value: float) -> float:
    return round(value) if param.kind == "integer" else round(value, 2)


def _changes(winners: dict[Any, Point | None]) -> list[tuple[Any, Any]]:
    return [(a, b) for a, b in pairwise(sorted(winners)) if winners[a] != winners[b]]

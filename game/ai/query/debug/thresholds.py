"""Where along a parameter's range the winning point changes."""

from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...params import BadValue, Param, describe
from ...problems import suggestion
from ...space import Point
from ..parsing import with_values
from ..query import Query, sections
from ..scheduling.scheduler import QueryScheduler
from ..world import QueryWorld
from .explain import explanation_of, rehearse
from .weight_solver import HEAVIEST, Contest


class Threshold(NamedTuple):
    value: Any
    winner: Point | None  # At this value, and along a range, up to the next mark.


def winner_thresholds(
    query: Query,
    world: QueryWorld,
    querier: int,
    key: str,
    scheduler: QueryScheduler | None = None,
    name: str | None = None,
    runs: int = 16,
) -> list[Threshold]:
    """The values of a dotted key at which the winner changes. Empty if the key changes nothing.

    For a number, each mark is the first value found with a new winner, going up. For a switch or a choice, the marks
    are the options whose winner is not the present one. A weight is tried every 0.05; other numbers are tried
    at about `runs` values. `scheduler` and `name` are as for `explain`.
    """
    known = {
        section.prefix + param.name: (param, getattr(section.params, param.name))
        for section in sections(query)
        for param in describe(type(section.params))
    }
    if key not in known:
        raise BadValue((), f"unknown key '{key}'{suggestion(key, known)}")
    param, present = known[key]
    trial = _Trial(query, world, querier, scheduler, name)
    test, _, field = key.partition(".")
    if field == "weight" and trial.quick and test in trial.contest.names:
        return trial.weight_marks(test)
    winners: dict[Any, Point | None] = {}

    def run(value: Any) -> None:
        with suppress(BadValue):  # Too many points, say: the slider cannot go there.
            winners[value] = trial.winner(with_values(query, {key: value}), test)

    run(present)
    if param.kind not in ("number", "integer"):
        for option in (False, True) if param.kind == "switch" else param.choices:
            if option != present:
                run(option)
        return [Threshold(value, winner) for value, winner in winners.items() if winner != winners.get(present)]
    unset = [winners.pop(None)] if None in winners else []
    low, high, coarse = param.spec.low or 0.0, param.spec.high or 0.0, max(runs // 2, 2)
    for value in dict.fromkeys(_snapped(param, low + (high - low) * step / (coarse - 1)) for step in range(coarse)):
        run(value)
    for _ in range(runs - coarse):
        spans = [(a, b) for a, b in _changes(winners) if _snapped(param, (a + b) / 2) not in (a, b)]
        if spans:
            a, b = max(spans, key=lambda span: span[1] - span[0])
            run(_snapped(param, (a + b) / 2))
    marks = [Threshold(value, winners[value]) for _, value in _changes(winners)]
    if winners and unset and winners[min(winners)] != unset[0]:  # Setting it at all makes a difference.
        marks.insert(0, Threshold(min(winners), winners[min(winners)]))
    return marks


class _Trial:
    """One full run of a query, from which a change to one test's score can be judged without another."""

    def __init__(
        self, query: Query, world: QueryWorld, querier: int, scheduler: QueryScheduler | None, name: str | None
    ) -> None:
        self._asking = world, querier, scheduler, name
        chooser, chosen = rehearse(query, *self._asking, thorough=True)
        self._sheet, self._seen = chooser.sheet, explanation_of(chooser, chosen)
        self.contest = Contest(self._seen)
        self.quick = self._sheet.query is query and query.settings.result != "random"
        self._columns = np.flatnonzero(self._sheet.points.present[0])[self.contest.free]

    def winner(self, changed: Query, section: str) -> Point | None:
        sheet, contest = self._sheet, self.contest
        old, new = dict(sheet.query.in_order).get(section), dict(changed.in_order).get(section)
        if not (self.quick and section in contest.names and old and new) or old.filters or new.filters:
            chooser, chosen = rehearse(changed, *self._asking)
            return chooser.sheet.at(0, chosen) if chosen >= 0 else None
        score = new.score(new.judge(sheet.batch, sheet.points)[0], sheet.batch, sheet.points, sheet.passed)
        scores = contest.scores.copy()
        scores[:, contest.names.index(section)] = np.broadcast_to(score, sheet.sums.shape)[0, self._columns]
        return self._at(contest.winners(contest.weights[None], scores).item())

    def weight_marks(self, test: str) -> list[Threshold]:
        values = np.arange(-HEAVIEST * 20, HEAVIEST * 20 + 1) / 20
        weights = np.tile(self.contest.weights, (len(values), 1))
        weights[:, self.contest.names.index(test)] = values
        winners = self.contest.winners(weights, self.contest.scores)
        changes = np.flatnonzero(winners[1:] != winners[:-1]) + 1
        return [Threshold(values.item(step), self._at(winners.item(step))) for step in changes.tolist()]

    def _at(self, free: int) -> Point:
        return self._seen.points[self.contest.free[free]].at


def _snapped(param: Param, value: float) -> float:
    return round(value) if param.kind == "integer" else round(value, 2)


def _changes(winners: dict[Any, Point | None]) -> list[tuple[Any, Any]]:
    return [(a, b) for a, b in pairwise(sorted(winners)) if winners[a] != winners[b]]

"""Where along a parameter's range the winning point changes."""

from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...params import BadValue, Param
from ...space import Point
from ..keys import find_param, with_values
from ..query import Query
from ..scheduling.scheduler import QueryScheduler
from ..world import QueryWorld
from .explain import explanation_of, rehearse
from .weight_solver import HEAVIEST, WeightSolver


class Threshold(NamedTuple):
    value: Any
    winner: Point | None  # At this value, and along a range, up to the next threshold.


def winner_thresholds(
    query: Query,
    world: QueryWorld,
    querier: int,
    key: str,
    scheduler: QueryScheduler | None = None,
    name: str | None = None,
    runs: int = 16,
    span: tuple[float, float] | None = None,
) -> list[Threshold]:
    """The values of a dotted key at which the winner changes. Empty if the key changes nothing.

    For a number, each is the first value found with a new winner, going up. For a switch or a choice, they
    are the options whose winner is not the present one. A weight is tried every 0.05; other numbers are tried
    at about `runs` values, within `span` or else the declared range. `scheduler` and `name` are as for `explain`.
    """
    section, param = find_param(query, key)
    present = getattr(section.params, param.name)
    test = section.prefix[:-1]
    trial = _Trial(query, world, querier, scheduler, name)
    if param.name == "weight" and trial.quick and test in trial.solver.names:
        return trial.weight_thresholds(test)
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
    # Half of the runs are spread evenly. The rest bisect the widest span across which the winner changes.
    low, high = span or (param.spec.low or 0.0, param.spec.high or 0.0)
    coarse = max(runs // 2, 2)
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
        rehearsal = rehearse(query, *self._asking, thorough=True)
        self._scored = rehearsal.scored
        self._seen = explanation_of(rehearsal)
        self.solver = WeightSolver(self._seen)
        self.quick = self._scored.query is query and query.settings.result != "random"
        self._columns = np.flatnonzero(self._scored.points.present[0])[self.solver.free]

    def winner(self, changed: Query, section: str) -> Point | None:
        scored = self._scored
        solver = self.solver
        old, new = dict(scored.query.in_order).get(section), dict(changed.in_order).get(section)
        if not (self.quick and section in solver.names and old and new) or old.filters or new.filters:
            return rehearse(changed, *self._asking).selection.at
        score = new.score(new.judge(scored.batch, scored.points)[0], scored.batch, scored.points, scored.passed)
        scores = solver.scores.copy()
        scores[:, solver.names.index(section)] = np.broadcast_to(score, scored.sums.shape)[0, self._columns]
        return self._at(solver.winners(solver.weights[None], scores)[0])

    def weight_thresholds(self, test: str) -> list[Threshold]:
        values = np.arange(-HEAVIEST * 20, HEAVIEST * 20 + 1) / 20
        weights = np.tile(self.solver.weights, (len(values), 1))
        weights[:, self.solver.names.index(test)] = values
        winners = self.solver.winners(weights, self.solver.scores)
        changes = [step for step in range(1, len(winners)) if winners[step] != winners[step - 1]]
        return [Threshold(values.item(step), self._at(winners[step])) for step in changes]

    def _at(self, free: int) -> Point:
        return self._seen.points[self.solver.free[free]].at


def _snapped(param: Param, value: float) -> float:
    return round(value) if param.kind == "integer" else round(value, 2)


def _changes(winners: dict[Any, Point | None]) -> list[tuple[Any, Any]]:
    return [(a, b) for a, b in pairwise(sorted(winners)) if winners[a] != winners[b]]

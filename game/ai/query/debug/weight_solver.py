"""Works backwards from a point to the weights that make it win. It is a small linear program."""

from itertools import product

import numpy as np

from ...params import describe
from ...space import Floats
from ..arrays import SLACK
from ..point_tests.base import PointTest
from ..winner import WinnerRule, hundredths
from .explain import Explanation, tie_distances_of

HEAVIEST = next(param.spec.high or 0.0 for param in describe(PointTest) if param.name == "weight")

FIRM = 0.5  # With every weight under this, rounding decides more than the tests do.

_MOST_PIVOTS = 500
_MOST_NUDGED = 4


class WeightSolver:
    """The free points of an explanation, ready to be judged under many sets of weights at once."""

    def __init__(self, seen: Explanation) -> None:
        free = [index for index, point in enumerate(seen.points) if point.rejected is None and point.holder is None]
        if seen.leaving and seen.held in free and len(free) > 1:
            free.remove(seen.held)
        # Nearest first, which is also the order in which the solver tries them.
        order = tie_distances_of(seen, free).argsort(kind="stable")
        free = [free[place] for place in order.tolist()]
        self.free = free  # Indices into the explanation's points. Columns here are indices into this.
        self.held = free.index(seen.held) if seen.held is not None and seen.held in free else -1
        self.distances = tie_distances_of(seen, free)
        self.rule = WinnerRule.of(seen.query.settings)
        self.names = list(seen.points[0].scores) if free else []
        self.scores = np.array([list(seen.points[index].scores.values()) for index in self.free])
        self.weights = np.array([dict(seen.query.tests)[name].weight for name in self.names])

    def totals(self, weights: Floats, scores: Floats) -> Floats:
        """In hundredths, as (sets of weights, free points)."""
        sums = np.zeros((len(weights), len(self.free)))
        for test in range(len(self.names)):
            sums += weights[:, test, None] * scores[:, test]
        return hundredths(sums)

    def winners(self, weights: Floats, scores: Floats) -> list[int]:
        """The winning column under each set of weights. `weights` is (sets, tests), and `scores` (points, tests)."""
        return [self.rule.pick(totals, self.distances, self.held)[0] for totals in self.totals(weights, scores)]


def weights_to_win(seen: Explanation, index: int) -> dict[str, float] | None:
    """The new weights, by test name, that make a point win with the least change in all. None if none can.

    Weights move in hundredths, within their range. A point that wins already needs no change: {}.
    Shrinking every weight until rounding picks the winner is offered only if nothing else works.
    """
    if index == seen.best:
        return {}
    solver = WeightSolver(seen)
    if index not in solver.free or not solver.names:
        return None
    pinned = solver.free.index(index)
    now = solver.weights
    weights = _winning(solver, pinned, np.zeros(len(now)))
    if not len(weights):
        return None
    firm = min(FIRM, np.abs(now).max()) or FIRM
    if np.abs(_least(weights, now)).max() < firm:
        anchors = np.concatenate([np.eye(len(now)), -np.eye(len(now))]) / firm
        others = np.concatenate([weights, *(_winning(solver, pinned, anchor) for anchor in anchors)])
        others = others[np.abs(others).max(axis=1) >= firm]
        weights = others if len(others) else weights
    best = _least(weights, now).tolist()
    return {name: new + 0.0 for name, new, old in zip(solver.names, best, now, strict=True) if new != old}


def _winning(solver: WeightSolver, pinned: int, anchor: Floats) -> Floats:
    """Sets of weights near the present ones under which a point wins.

    An `anchor` that is not all zeros keeps one weight from shrinking: their product must reach 1.
    """
    needed = solver.rule.leads_needed(solver.distances, pinned, solver.held)
    now = solver.weights
    leads = solver.scores[pinned] - solver.scores
    # Rounding can give or take a hundredth, so solve for leads around the needed ones and try what lies near.
    tries = [now[None]]
    for extra in (-0.9, -0.6, -0.3, 0.0, 0.5, 1.0, 2.0, 4.0):
        wanted = np.where(leads.any(axis=1), needed + extra, needed) / 100
        solved = _least_change(np.vstack([leads, anchor]), np.append(wanted, float(anchor.any())), now)
        if solved is None:
            break
        tries.append(_nudged(solved, now))
    weights = np.concatenate(tries)
    totals = solver.totals(weights, solver.scores)
    winning: Floats = weights[(totals[:, pinned, None] - totals >= needed).all(axis=1)]
    return winning


def _least(weights: Floats, now: Floats) -> Floats:
    nearest: Floats = weights[np.round(np.abs(weights - now).sum(axis=1), 6).argmin()]
    return nearest


def _nudged(solved: Floats, now: Floats) -> Floats:
    """Sets of weights in whole hundredths around a solution. Those that it leaves alone stay as they are."""
    moved = np.flatnonzero(np.abs(solved - now) > SLACK)
    nudged = moved[:_MOST_NUDGED]
    reach = 2 if len(nudged) > 2 else 6
    steps = np.array(list(product(range(-reach, reach + 1), repeat=len(nudged))))
    weights = np.tile(now, (len(steps), 1))
    weights[:, moved] = np.round(solved[moved], 2)
    weights[:, nudged] = np.round(weights[:, nudged] + steps / 100, 2)
    return np.clip(weights, -HEAVIEST, HEAVIEST)


def _least_change(leads: Floats, wanted: Floats, now: Floats) -> Floats | None:
    """The weights nearest `now` for which each row of leads adds up to what is wanted, by the dual simplex method.

    The unknowns are how far each weight rises and falls. A row of the table is a quantity that must not be
    negative: a constant, then a factor for each unknown that is still zero. The last row is the total change.
    """
    count = 2 * len(now)
    table = np.block(
        [
            [np.zeros((count, 1)), np.eye(count)],
            [np.concatenate([HEAVIEST - now, HEAVIEST + now])[:, None], -np.eye(count)],
            [((leads * now).sum(axis=1) - wanted)[:, None], leads, -leads],
            [np.zeros((1, 1)), np.ones((1, count))],
        ]
    )
    for _ in range(_MOST_PIVOTS):
        row = table[table[:-1, 0].argmin()].copy()
        if row[0] > -1e-9:
            solved: Floats = now + table[: count // 2, 0] - table[count // 2 : count, 0]
            return solved
        helps = np.flatnonzero(row[1:] > 1e-7) + 1
        if not len(helps):
            break
        column = helps[(table[-1, helps] / row[helps]).argmin()]
        factors = table[:, column] / row[column]
        table -= factors[:, None] * row
        table[:, column] = factors
    return None

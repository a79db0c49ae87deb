"""What a designer wants of a measure, such as `attacks_from_behind>=0.6`, and how far some games are from it."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from game.ai.problems import refuse
from game.runner.experiments.comparison import Metrics
from game.runner.experiments.measures import MEASURES, measure_named

_ROUNDING = 1e-9
_NO_FIGURE = 10.0  # The shortfall of games that give no figure, which is worse than any likely miss.


class Goal(NamedTuple):
    measure: str
    at_least: bool
    bound: float | None  # None is the baseline: whatever the unchanged files give on the same seeds.

    def __str__(self) -> str:
        bound = "baseline" if self.bound is None else f"{self.bound:g}"
        return f"{self.measure}{'>=' if self.at_least else '<='}{bound}"

    def shortfall(self, metrics: Metrics, caution: float = 0.0) -> float:
        """0 if it is met. `caution` first moves the mean the wrong way, by that share of its 95% interval.

        It is relative to the measure's size, so that goals in seconds and in shares can be added.
        """
        baseline, changed, difference = metrics[self.measure]
        bound = baseline.mean if self.bound is None else self.bound
        margin = (difference if self.bound is None else changed).margin
        if changed.mean is None or bound is None or (caution and margin is None):
            return _NO_FIGURE
        miss = (bound - changed.mean if self.at_least else changed.mean - bound) + caution * (margin or 0.0)
        return miss / (max(abs(bound), abs(baseline.mean or 0.0)) or 1.0) if miss > _ROUNDING else 0.0


def shortfall(goals: Sequence[Goal], metrics: Metrics, caution: float = 0.0) -> float:
    return math.fsum(goal.shortfall(metrics, caution) for goal in goals)


def parse_goal(text: str) -> Goal:
    """Raises BadInput.

    >>> parse_goal("Attacks from behind >= 60%")
    Goal(measure='attacks_from_behind', at_least=True, bound=0.6)
    """
    parts = re.split("(>=|<=)", text)
    if len(parts) != 3:
        raise refuse(f'a goal is "MEASURE>=X" or "MEASURE<=X", in quotes for the shell\'s sake, not \'{text}\'')
    measure = measure_named(parts[0])
    written = parts[2].strip()
    if written.casefold() == "baseline":
        return Goal(measure, parts[1] == ">=", None)
    is_share = MEASURES[measure].unit == "share"
    try:
        bound = float(written[:-1]) / 100 if is_share and written.endswith("%") else float(written)
    except ValueError:
        bound = math.nan
    if not math.isfinite(bound):
        raise refuse(f"the goal for {measure} needs a number or 'baseline', not '{written}'")
    return Goal(measure, parts[1] == ">=", bound)

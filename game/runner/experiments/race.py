"""Racing: finding the best of many candidates without giving them all many games.

Every candidate plays the same few seeds. Of many, one will look good by luck, so a candidate takes the lead only by
staying ahead on twice as many seeds, and then on twice as many again.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.runner.experiments.comparison import Metrics, contrasts
from game.runner.experiments.dials import Dial
from game.runner.experiments.goals import Goal, shortfall
from game.runner.experiments.measures import Figures

Values = tuple[Any, ...]  # One for each dial.
Play = Callable[[Sequence[Values], range], list[list[Figures]]]  # By candidate, then by seed.

_CAUTION = 0.75  # Of a 95% interval. A candidate that only just meets a goal would miss it on half of other seeds.
_CHALLENGERS = 2  # From one batch of candidates.


class Rank(NamedTuple):
    """Lower is better, field by field."""

    shortfall: float
    cautious_shortfall: float
    change: float


class Race:
    """`leader` has played all of `seeds`. It is None only until the first candidate has."""

    def __init__(self, dials: Sequence[Dial], goals: Sequence[Goal], seeds: range, heat: int, budget: int) -> None:
        """`heat` is how many of the seeds every candidate plays, and `budget` how many games there are in all."""
        self.leader: Values | None = None
        self.seeds = seeds
        self.heat = heat
        self.budget = budget
        self.played = 0
        self._dials = dials
        self._goals = goals
        self._baseline = tuple(dial.now for dial in dials)
        self._games: dict[Values, list[Figures]] = {}

    def begin(self, play: Play, start: Values) -> None:
        self._play(play, list(dict.fromkeys([self._baseline, start])), self.seeds)
        self.leader = start

    def enter(self, play: Play, candidates: Sequence[Values], limit: float) -> bool:
        """Race those that are new, starting none once `limit` games are played. Returns whether all of them ran."""
        new = [values for values in dict.fromkeys(candidates) if values not in self._games]
        room = (min(limit, self.budget) - self.played) / self.heat
        starters = new[: max(int(room), 0)]
        self._play(play, starters, self.seeds[: self.heat])
        for values in sorted(filter(self._is_promising, starters), key=self.rank)[:_CHALLENGERS]:
            self._challenge(play, values)
        return len(starters) == len(new)

    def metrics(self, values: Values, seeds: int | None = None) -> Metrics:
        games = self._games[values][:seeds]
        return contrasts(self._games[self._baseline][: len(games)], games)

    def rank(self, values: Values, seeds: int | None = None) -> Rank:
        """On the seeds that it has played, or on the first few. One that has not played comes last."""
        change = math.fsum(dial.change(value) for dial, value in zip(self._dials, values, strict=True))
        if values not in self._games:
            return Rank(math.inf, math.inf, change)
        metrics = self.metrics(values, seeds)
        return Rank(shortfall(self._goals, metrics), shortfall(self._goals, metrics, _CAUTION), change)

    def _challenge(self, play: Play, values: Values) -> None:
        assert self.leader
        while (done := len(self._games[values])) < len(self.seeds):
            if self.played + len(self.seeds) - done > self.budget or not self._is_promising(values):
                return
            self._play(play, [values], self.seeds[done : 2 * done])
        self.leader = min(self.leader, values, key=self.rank)

    def _is_promising(self, values: Values) -> bool:
        """Whether it may beat the leader, whose luck on these few seeds is not held against it."""
        assert self.leader
        mine, best = self.rank(values), self.rank(self.leader)
        to_beat = max(best.shortfall, self.rank(self.leader, len(self._games[values])).shortfall)
        if mine.change < best.change:
            return mine.shortfall <= to_beat
        return best.cautious_shortfall > 0 and (mine.shortfall < to_beat or mine.shortfall == 0)

    def _play(self, play: Play, candidates: Sequence[Values], seeds: range) -> None:
        for values, games in zip(candidates, play(candidates, seeds), strict=True):
            self._games.setdefault(values, []).extend(games)
            self.played += len(games)

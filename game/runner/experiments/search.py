"""Tuning by goal: the smallest change of some values that makes games meet some goals.

Every candidate plays the same few seeds, so that luck is shared. The search tries each dial's extremes alone, runs
CMA-ES from the best of those, and then takes back whatever part of the change it can. The winner among many
candidates was partly lucky, so the verdict comes from seeds that the search never saw.
"""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from cmaes import CMA

from game.content.launch import Launch
from game.runner.experiments.comparison import Metrics, contrasts, play_worlds, seeds_from, setting
from game.runner.experiments.dials import Dial, Range, objection
from game.runner.experiments.goals import Goal, shortfall
from game.runner.experiments.measures import Figures
from game.runner.experiments.workers import Workers

Values = tuple[Any, ...]  # One for each dial.

FEWEST_GAMES = 8
_CONFIRMING = 0.3  # The share of all games that confirm the result, half of them as its baseline.
_PROBING = 0.3  # The share of the search's games that may go on extremes.
_PARING = 0.3  # The share that is kept for taking changes back.
_CAUTION = 0.75  # Of a 95% interval. A candidate that only just meets a goal would miss it on half of other seeds.
_FIRST_STEP = 0.3  # CMA-ES's sigma, in dial positions.
_STALE_GENERATIONS = 20  # With no new candidate, after which CMA-ES has nothing left to try.
_HALVINGS = 6


class Rank(NamedTuple):
    """Lower is better, field by field."""

    shortfall: float
    cautious_shortfall: float
    change: float


class Candidate(NamedTuple):
    values: Values
    rank: Rank
    metrics: Metrics | None  # None if the rules refuse the values.


class Search:
    """Plays at most `games` games, and the same ones on any number of cores. `best` is valid at any moment."""

    def __init__(
        self,
        launch: Launch,
        dials: Sequence[Dial],
        goals: Sequence[Goal],
        games: int,
        kind: str | None = None,
        on_game: Callable[[], object] = lambda: None,
    ) -> None:
        self.best: Candidate | None = None
        self.played = 0
        self._launch = launch
        self._dials = dials
        self._goals = goals
        self._kind = kind
        self._on_game = on_game
        fresh = max(int(games * _CONFIRMING / 2), 2)
        self._budget = games - 2 * fresh
        each = max(round(math.sqrt(self._budget) / 2.5), 2)
        seeds = seeds_from(launch.setup.seed, 3 * each + fresh)
        self.seeds = seeds[:each]
        self._second_opinion = seeds[each : 3 * each]
        self.fresh_seeds = seeds[3 * each :]
        self._baseline: list[Figures] = []
        self._tried: dict[Values, Candidate] = {}

    def changes(self, values: Values) -> dict[str, Any]:
        return {dial.key: value for dial, value in zip(self._dials, values, strict=True) if value != dial.now}

    def run(self, workers: Workers) -> Candidate:
        start = tuple(dial.start for dial in self._dials)
        (self._baseline,) = self._play(workers, [{}], self.seeds)
        self._try(workers, [start], self._budget)
        if not self._is_met_already(workers, start):
            extremes = [_with(start, index, value) for index, dial in enumerate(self._dials) for value in dial.extremes]
            limit = self.played + max(self._budget * _PROBING, len(self.seeds))
            self._try(workers, extremes, min(limit, self._budget))
            self._evolve(workers)
            self._pare(workers)
        assert self.best
        return self.best

    def confirm(self, workers: Workers, values: Values, record: Path | None = None) -> Metrics:
        """Against the baseline, on fresh seeds."""
        changes = self.changes(values)
        games = self._play(workers, [{}, changes] if changes else [{}], self.fresh_seeds, record)
        return contrasts(games[0], games[-1])

    def _is_met_already(self, workers: Workers, start: Values) -> bool:
        """Caution alone is no reason to change files that meet the goals, so a near thing gets more games."""
        rank = self._tried[start].rank
        if rank.shortfall or self.changes(start) or not rank.cautious_shortfall:
            return not rank.cautious_shortfall
        if self.played + len(self._second_opinion) > self._budget:
            return True
        games = self._baseline + self._play(workers, [{}], self._second_opinion)[0]
        return not shortfall(self._goals, contrasts(games, games))

    def _evolve(self, workers: Workers) -> None:
        assert self.best
        mean = [dial.position_of(value) for dial, value in zip(self._dials, self.best.values, strict=True)]
        mean += [0.5] * (len(mean) == 1)  # CMA-ES needs two dimensions.
        bounds = np.array([[0.0, 1.0]] * len(mean))
        optimiser = CMA(np.clip(mean, 0.05, 0.95), _FIRST_STEP, bounds, seed=self.seeds[0] % (1 << 32))
        limit = self._budget * (1 - _PARING)
        stale = 0
        while stale < _STALE_GENERATIONS and not optimiser.should_stop():
            positions = [optimiser.ask() for _ in range(optimiser.population_size)]
            generation = [
                tuple(dial.value_at(float(part)) for dial, part in zip(self._dials, position, strict=False))
                for position in positions
            ]
            before = self.played
            if not self._try(workers, generation, limit):
                return
            stale = stale + 1 if self.played == before else 0
            # CMA-ES uses only the order of its scores.
            ranks = [self._tried[values].rank for values in generation]
            optimiser.tell([(at, sorted(ranks).index(rank)) for at, rank in zip(positions, ranks, strict=True)])

    def _pare(self, workers: Workers) -> None:
        """Put back each dial that the goals can do without, then bisect each number toward where it started."""
        assert self.best
        for index, dial in enumerate(self._dials):
            self._try(workers, [_with(self.best.values, index, dial.start)], self._budget)
        too_near = {index: dial.start for index, dial in enumerate(self._dials) if isinstance(dial, Range)}
        for _ in range(_HALVINGS):
            for index, near in too_near.items():
                dial, far = self._dials[index], self.best.values[index]
                if far != near:
                    middle = dial.value_at((dial.position_of(near) + dial.position_of(far)) / 2)
                    self._try(workers, [_with(self.best.values, index, middle)], self._budget)
                    too_near[index] = near if self.best.values[index] == middle else middle

    def _try(self, workers: Workers, wanted: Sequence[Values], limit: float) -> bool:
        """Rank those that are new, as far as `limit` games in all allow. Returns whether it allowed them all."""
        to_play = []
        for values in dict.fromkeys(values for values in wanted if values not in self._tried):
            if not self.changes(values):
                self._note(values, self._baseline)
            elif objection(self._launch, self.changes(values)):
                self._note(values, None)
            else:
                to_play.append(values)
        affordable = to_play[: max(int((limit - self.played) / len(self.seeds)), 0)]
        results = self._play(workers, [self.changes(values) for values in affordable], self.seeds)
        for values, games in zip(affordable, results, strict=True):
            self._note(values, games)
        return len(affordable) == len(to_play)

    def _note(self, values: Values, games: list[Figures] | None) -> None:
        change = math.fsum(dial.change(value) for dial, value in zip(self._dials, values, strict=True))
        metrics = contrasts(self._baseline, games) if games else None
        misses = (shortfall(self._goals, metrics, caution) if metrics else math.inf for caution in (0, _CAUTION))
        candidate = self._tried[values] = Candidate(values, Rank(next(misses), next(misses), change), metrics)
        if self.best is None or candidate.rank < self.best.rank:
            self.best = candidate

    def _play(
        self, workers: Workers, changes: Sequence[dict[str, Any]], seeds: range, record: Path | None = None
    ) -> list[list[Figures]]:
        self.played += len(changes) * len(seeds)
        worlds = [setting(self._launch.options, each) for each in changes]
        return play_worlds(workers, worlds, seeds, self._kind, self._on_game, record)


def _with(values: Values, index: int, value: Any) -> Values:
    return (*values[:index], value, *values[index + 1 :])

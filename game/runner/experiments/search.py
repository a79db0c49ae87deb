"""Tuning by goal: the smallest change of some values that makes games meet some goals.

The search tries each dial's extremes alone, runs CMA-ES from the best of those, and then takes back whatever part of
the change it can. A `Race` says which candidate is best. The winner was still partly lucky, so the verdict must come
from `fresh_seeds`, which the search never plays.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from cmaes import CMA

from game.runner.experiments.comparison import seeds_from
from game.runner.experiments.dials import Dial, Range
from game.runner.experiments.goals import Goal
from game.runner.experiments.race import Play, Race, Values

FEWEST_GAMES = 8
_CONFIRMING = 0.2  # The share of all games that confirm the result, half of them as its baseline.
_PROBING = 0.3  # The share of the race's games that may go on extremes.
_PARING = 0.25  # The share that is kept for taking changes back.
_FIRST_STEP = 0.3  # CMA-ES's sigma, in dial positions.
_STALE_GENERATIONS = 20  # With no new candidate, after which CMA-ES has nothing left to try.
_HALVINGS = 6


class Search:
    """Plays at most `games` games, less two for each fresh seed. The same arguments try the same candidates."""

    def __init__(
        self,
        dials: Sequence[Dial],
        goals: Sequence[Goal],
        games: int,
        first_seed: int,
        play: Play,
        is_allowed: Callable[[Values], bool],
    ) -> None:
        fresh = max(int(games * _CONFIRMING / 2), 2)
        budget = games - 2 * fresh
        heat = max(round(math.sqrt(budget) / 4.5), 2)
        full = max(min(4 * heat, budget // 10), heat)
        seeds = seeds_from(first_seed, full + fresh)
        self.race = Race(dials, goals, seeds[:full], heat, budget)
        self.fresh_seeds = seeds[full:]
        self._dials = dials
        self._play = play
        self._is_allowed = is_allowed

    @property
    def best(self) -> Values:
        """So far."""
        return self.race.leader or tuple(dial.start for dial in self._dials)

    def run(self) -> Values:
        start = self.best
        self.race.begin(self._play, start)
        # Caution alone is no reason to change files that meet the goals.
        if self.race.rank(start).shortfall:
            extremes = [_with(start, index, value) for index, dial in enumerate(self._dials) for value in dial.extremes]
            self._enter(extremes, self.race.played + max(self.race.budget * _PROBING, self.race.heat))
            self._evolve()
            self._pare()
        return self.best

    def _evolve(self) -> None:
        mean = [dial.position_of(value) for dial, value in zip(self._dials, self.best, strict=True)]
        mean += [0.5] * (len(mean) == 1)  # CMA-ES needs two dimensions.
        bounds = np.array([[0.0, 1.0]] * len(mean))
        optimiser = CMA(np.clip(mean, 0.05, 0.95), _FIRST_STEP, bounds, seed=self.race.seeds[0] % (1 << 32))
        stale = 0
        while stale < _STALE_GENERATIONS and not optimiser.should_stop():
            positions = [optimiser.ask() for _ in range(optimiser.population_size)]
            generation = [
                tuple(dial.value_at(float(part)) for dial, part in zip(self._dials, position, strict=False))
                for position in positions
            ]
            before = self.race.played
            if not self._enter(generation, self.race.budget * (1 - _PARING)):
                return
            stale = stale + 1 if self.race.played == before else 0
            # CMA-ES uses only the order of its scores.
            ranks = [self.race.rank(values) for values in generation]
            optimiser.tell([(at, sorted(ranks).index(rank)) for at, rank in zip(positions, ranks, strict=True)])

    def _pare(self) -> None:
        """Put back each dial that the goals can do without, then bisect each number toward where it started."""
        for index, dial in enumerate(self._dials):
            self._enter([_with(self.best, index, dial.start)])
        too_near = {index: dial.start for index, dial in enumerate(self._dials) if isinstance(dial, Range)}
        for _ in range(_HALVINGS):
            for index, near in too_near.items():
                dial, far = self._dials[index], self.best[index]
                if far != near:
                    middle = dial.value_at((dial.position_of(near) + dial.position_of(far)) / 2)
                    self._enter([_with(self.best, index, middle)])
                    too_near[index] = near if self.best[index] == middle else middle

    def _enter(self, candidates: Sequence[Values], limit: float = math.inf) -> bool:
        return self.race.enter(self._play, list(filter(self._is_allowed, candidates)), limit)


def _with(values: Values, index: int, value: object) -> Values:
    return (*values[:index], value, *values[index + 1 :])

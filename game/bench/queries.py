"""How long position queries take."""

import time
from collections.abc import Callable
from statistics import median

import numpy as np

from game.ai.query import Actor, ContextItems, QueryScheduler, SimpleQueryWorld, parse_query
from game.ai.rng import Rng
from game.ai.space import Grid, Ints

_RINGS = {"generator": "rings"}
_PLAIN = [{"test": "distance", "preferred": 0.25}, {"test": "angle"}]
_QUERIES = {
    "plain": {"points": _RINGS, "tests": _PLAIN},
    "surround": {"points": _RINGS, "tests": [*_PLAIN, {"test": "spacing"}], "fallback": "wait"},
    "wait": {"points": _RINGS | {"rings": 3, "first_ring_points": 16, "radius_offset": 6}, "tests": _PLAIN},
    "shoot": {
        "points": _RINGS | {"rings": 3, "radius_offset": 4},
        "tests": [*_PLAIN, {"test": "line_of_sight", "use": "filter"}, {"test": "line_of_fire"}],
    },
    "wander": {"points": _RINGS | {"around": "self", "rings": 2}, "tests": [{"test": "jitter"}]},
    "flee": {
        "points": {"generator": "reachable", "step": 2},
        "tests": [{"test": "distance", "preferred": 1}, {"test": "before_target"}, {"test": "way_out"}],
    },
}
_SIDE = 96


class _Arena(SimpleQueryWorld):
    """Keeps its columns as arrays, as a game with a crowd would."""

    def __init__(self, queriers: int, targets: int) -> None:
        dice = Rng(1)
        players = [Actor((48.0 + 15 * (index % 2), 48.0 - 10 * index)) for index in range(targets)]
        spots = [(dice.between(0, _SIDE), dice.between(0, _SIDE)) for _ in range(queriers)]
        pack = [Actor(at, target=players[index % targets]) for index, at in enumerate(spots)]
        super().__init__(Grid(np.zeros((_SIDE, _SIDE))), pack, players)
        everyone = np.arange(queriers)
        self._columns = {name: SimpleQueryWorld.context(self, name, everyone) for name in ("self", "target")}

    def context(self, name: str, queriers: Ints) -> ContextItems:
        if name not in self._columns:
            return ContextItems.shared()
        return ContextItems(self._columns[name].x.take(queriers, 0), self._columns[name].y.take(queriers, 0))


def measure() -> dict[str, float]:
    """CPU milliseconds: the yardstick's work, and a step's query work for 1,000 queriers with mixed queries."""
    queries = {name: parse_query(table) for name, table in _QUERIES.items()}
    arena = _Arena(100, 1)
    # A game has freed large arrays while loading. Until then, the C allocator gives memory back after every batch.
    np.ones(1 << 20)

    def one_round() -> None:
        scheduler = QueryScheduler()
        for querier in range(100):
            scheduler.request(querier, "plain", querier)
        scheduler.update(arena, queries, 1, budget=1_000_000)

    figures = {"query_100_enemies": _cpu_ms(one_round)}
    crowd, scheduler = _Arena(1000, 4), QueryScheduler()
    names = ["surround"] * 12 + ["shoot"] * 3 + ["wander"] * 3 + ["flee"]
    for querier in range(1000):
        scheduler.request(querier, names[querier % len(names)], querier, repeat=True)
    figures["query_step_1000_enemies"] = _cpu_ms(lambda: scheduler.update(crowd, queries, scheduler.tick + 1))
    return figures


def _cpu_ms(work: Callable[[], object], rounds: int = 11, repeats: int = 40) -> float:
    """Timed in runs, since some systems count CPU time in steps of 16 ms."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        for _ in range(repeats):
            work()
        times.append((time.process_time() - start) * 1000 / repeats)
    return median(times)

"""How long position queries take."""

from statistics import median

import numpy as np

from game.ai.query import Actor, ContextItems, QueryScheduler, SimpleQueryWorld, parse_query
from game.ai.rng import Rng
from game.ai.space import Grid, Ints
from game.bench.timing import in_yardsticks

_RINGS = {"generator": "rings"}
_PLAIN = [{"test": "distance", "preferred": 0.25}, {"test": "angle"}]
_ROUNDS = 40  # Timed together, so that each timing is about as long as the yardstick.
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
    """In yardsticks: the yardstick's own work."""
    queries = {"plain": parse_query({"points": _RINGS, "tests": _PLAIN})}
    arena = _Arena(100, 1)
    # A game has freed large arrays while loading. Until then, the C allocator gives memory back after every batch.
    np.ones(1 << 20)

    def one_round() -> None:
        scheduler = QueryScheduler()
        for querier in range(100):
            scheduler.request(querier, "plain", querier)
        scheduler.update(arena, queries, 1, budget=1_000_000)

    def rounds() -> None:
        for _ in range(_ROUNDS):
            one_round()

    return {"query_100_enemies": median(in_yardsticks(rounds, 11, every=1)) / _ROUNDS}

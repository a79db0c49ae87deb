"""A whole step with crowds of enemies: its time, its memory, and how closely they stand."""

import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

from game.ai.space import length, neighbour_pairs
from game.bench.worlds import asleep, battle, circling, cpu_ms, hunt
from game.bench.yardstick import yardstick_ms
from game.runner.game import Game

_GATHERING, _TIMED = 900, 400  # Ticks.


def measure() -> dict[str, float]:
    """Times are in yardsticks, each against one measured just before and after it."""
    figures: dict[str, float] = {}
    for count in (100, 500, 1000, 5000):
        game = hunt(count)
        _play(game, _GATHERING)
        times = in_yardsticks(partial(_play, game, 1), _TIMED)
        figures |= {f"step_{count}": float(np.mean(times)), f"memory_kb_{count}": _memory_kb(game)}
        if count == 1000:
            figures |= {"step_1000_p99": float(np.percentile(times, 99)), "crowded_share_1000": _crowded_share(game)}
    game = asleep(1000)
    for _ in range(_GATHERING // 2):
        game.step()
    figures["step_1000_unaware"] = float(np.mean(in_yardsticks(game.step, _TIMED)))
    figures["step_battle_400"] = _mean_step(battle(200))
    small, large = (_mean_step(hunt(100, side=side, spread=48)) for side in (48, 512))
    return figures | {"step_large_map_ratio": large / small}


def in_yardsticks(work: Callable[[], object], repeats: int) -> list[float]:
    """A busy machine changes speed from second to second, so the yardstick is taken again every so often."""
    times: list[float] = []
    before = yardstick_ms(3)
    while len(times) < repeats:
        batch = [cpu_ms(work) for _ in range(min(100, repeats - len(times)))]
        after = yardstick_ms(3)
        times += (2 * each / (before + after) for each in batch)
        before = after
    return times


def _play(game: Game, ticks: int) -> None:
    for _ in range(ticks):
        game.step(circling(game))


def _mean_step(game: Game) -> float:
    _play(game, _TIMED)
    return float(np.mean(in_yardsticks(partial(_play, game, 1), _TIMED)))


def _memory_kb(game: Game) -> float:
    """The peak of a copy of the world as it steps."""
    tracemalloc.start()
    _play(game.copy(), 10)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def _crowded_share(game: Game) -> float:
    """The share that stand within half a body's width of another."""
    bodies = game.world.agents.bodies
    first, second = neighbour_pairs(bodies.x, bodies.y, float(bodies.radius.max()))
    gaps = length(bodies.x[first] - bodies.x[second], bodies.y[first] - bodies.y[second])
    close = gaps < (bodies.radius[first] + bodies.radius[second]) / 2
    return len(np.union1d(first[close], second[close])) / bodies.count

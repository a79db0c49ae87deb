"""A whole step with crowds of enemies: its time, its waits, its memory, and how closely they stand."""

import tracemalloc
from functools import partial

import numpy as np

from game.ai.space import length, neighbour_pairs
from game.bench.timing import in_yardsticks
from game.bench.waits import Waits
from game.bench.worlds import asleep, battle, circling, hunt, ordinary
from game.records.input import SHOOT
from game.runner.game import Game

_GATHERING, _TIMED = 900, 400  # Ticks.
_LOOK_EVERY = 20  # Ticks.
_ORDINARY = 800  # Ticks: twice round the player's square.


def measure_ordinary() -> dict[str, float]:
    """In yardsticks: with a frame, and without one, as for futures."""
    game = ordinary()
    _play(game, _GATHERING)
    twin, watched = game.copy(), game.copy()
    # In a copy of its own, since looking between two such short steps would push them out of the processor's cache.
    waits = Waits(watched)
    for _ in range(_ORDINARY):
        watched.step_unseen(circling(watched))
        waits()

    def step_unseen() -> None:
        twin.step_unseen(circling(twin))

    return {
        "step_ordinary": float(np.mean(in_yardsticks(partial(_play, game, 1), _ORDINARY))),
        "wait_ordinary": waits.longest,
        "step_ordinary_unseen": float(np.mean(in_yardsticks(step_unseen, _ORDINARY))),
    }


def measure() -> dict[str, float]:
    """Times are in yardsticks, each against one measured just before and after it. Waits count from the first tick."""
    figures: dict[str, float] = {}
    for count in (100, 500, 1000, 5000):
        game = hunt(count)
        waits = Waits(game)
        share = 2 if count in (500, 5000) else 1  # These two are the slow pair, so they get half as long.
        for _ in range(_GATHERING // share):
            game.step_unseen(circling(game))
            waits()
        times = in_yardsticks(partial(_play, game, 1), _TIMED // share, between=waits)
        figures |= {f"step_{count}": float(np.mean(times)), f"memory_kb_{count}": memory_kb(game)}
        figures |= {f"wait_{count}": waits.longest, f"wait_close_{count}": waits.longest_close}
        if count == 1000:
            figures |= {"step_1000_p99": float(np.percentile(times, 99)), "gap_close_1000": waits.longest_gap_close}
            figures["crowded_share_1000"] = _mean_crowding(game)
            figures["step_1000_shot_at"], figures["wait_1000_shot_at"] = _mean_step(game, SHOOT)
    game = asleep(1000)
    waits = Waits(game)
    for _ in range(_GATHERING // 2):
        game.step_unseen()
        waits()
    figures["step_1000_unaware"] = float(np.mean(in_yardsticks(game.step, _TIMED, between=waits)))
    figures["wait_1000_unaware"] = waits.longest
    figures["step_battle_400"], figures["wait_battle_400"] = _mean_step(battle(200))
    small, large = (_mean_step(hunt(100, side=side, spread=48))[0] for side in (48, 512))
    return figures | {"step_large_map_ratio": large / small}


def _play(game: Game, ticks: int, buttons: int = 0) -> None:
    for _ in range(ticks):
        game.step(circling(game, buttons))


def _mean_step(game: Game, buttons: int = 0) -> tuple[float, float]:
    """With the longest wait while it was timed."""
    _play(game, _TIMED // 2, buttons)
    waits = Waits(game)
    times = in_yardsticks(partial(_play, game, 1, buttons), _TIMED // 2, between=waits)
    return float(np.mean(times)), waits.longest


def memory_kb(game: Game) -> float:
    """The peak of a copy of the world as it steps."""
    tracemalloc.start()
    _play(game.copy(), 10)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def _mean_crowding(game: Game) -> float:
    """Over one turn of the player's square, since the crowd packs at each corner and then loosens."""
    shares = []
    for _ in range(_TIMED // _LOOK_EVERY):
        _play(game, _LOOK_EVERY)
        shares.append(_crowded_share(game))
    return float(np.mean(shares))


def _crowded_share(game: Game) -> float:
    """The share of the living that stand within half a body's width of another."""
    bodies = game.world.agents.bodies
    x, y, radius = bodies.x[bodies.alive], bodies.y[bodies.alive], bodies.radius[bodies.alive]
    first, second = neighbour_pairs(x, y, float(radius.max()))
    close = length(x[first] - x[second], y[first] - y[second]) < (radius[first] + radius[second]) / 2
    return len(np.union1d(first[close], second[close])) / len(x)

"""Runs the benchmarks, and sets each figure beside its target."""

import gc
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from game.bench import coop, crowds, frames, futures, overlay, queries, replays, trees, worst
from game.bench.yardstick import yardstick_ms

YARDSTICKS = "yardsticks"
TIMES = "times"
SHARE = "share"
SECONDS = "s"


@dataclass(frozen=True)
class Figure:
    key: str
    about: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None

    @property
    def met(self) -> bool:
        return (self.most is None or self.value <= self.most) and (self.least is None or self.value >= self.least)


def _timed(measure: Callable[[], dict[str, float]]) -> tuple[dict[str, float], float]:
    """A benchmark's figures, and the yardstick around it."""
    gc.collect()
    before = yardstick_ms()
    return measure(), (before + yardstick_ms()) / 2


def _trees() -> Iterator[Figure]:
    found = trees.measure()
    yield Figure("tree_tick_us", "A tick of a guard's tree", found["tree_tick_us"], "µs")
    if (key := "times_faster_than_py_trees") in found:
        yield Figure(key, "The same, faster than py_trees", found[key], TIMES, least=10)


def _queries() -> Iterator[Figure]:
    found = queries.measure()
    key = "query_100_enemies"
    yield Figure(key, "100 enemies × 120 points, with claims", found[key], YARDSTICKS, 0.06)


def _ordinary() -> Iterator[Figure]:
    found = crowds.measure_ordinary()
    for key, about, most in (
        ("step_ordinary", "A step with 24 enemies, 6 of them hunting", 0.02),
        ("step_ordinary_unseen", "The same, without its frame", None),
    ):
        yield Figure(key, about, found[key], YARDSTICKS, most)
    yield Figure("wait_ordinary", "  The longest wait for a tree or a query", found["wait_ordinary"], SECONDS)


def _worst() -> Iterator[Figure]:
    found = worst.measure()
    for key, about, unit, most in (
        ("worst_step_maze", "The worst step, 511×511 maze, 20 hunters", YARDSTICKS, 2),
        ("path_wait_maze", "  The longest path search", SECONDS, None),
        ("worst_step_script", "  The same, as a script crosses the maze", YARDSTICKS, 2),
        ("worst_step_bot", "  The same, with a bot", YARDSTICKS, 2),
        ("worst_step_crates", "  The same, with crates round the player", YARDSTICKS, 2),
        ("path_wait_crates", "  The longest search for a crate", SECONDS, None),
        ("worst_step_hall", "The worst step, 512×512 hall, 200 hunters", YARDSTICKS, 2),
        ("path_wait_hall", "  The longest path search", SECONDS, None),
        ("worst_step_shot", "The worst step as 5,000 hear one shot", YARDSTICKS, 3),
        ("shot_reaction", "  Until the last has reacted", SECONDS, None),
        ("worst_step_pile_2000", "The worst step with 2,000 on one spot", YARDSTICKS, None),
    ):
        yield Figure(key, about, found[key], unit, most)
    for key, what in (("pile_step", "Time"), ("pile_memory_kb", "Memory")):
        ratio = found[f"{key}_5000"] / found[f"{key}_500"]
        yield Figure(f"pile_{what.lower()}_500_to_5000", f"{what}, a pile of 5,000 beside 500", ratio, TIMES, 10)


def _crowds() -> Iterator[Figure]:
    found = crowds.measure()
    for key, about, unit, most in (
        ("step_100", "A step with 100 hunters", YARDSTICKS, None),
        ("wait_100", "  The longest wait for a tree or a query", SECONDS, None),
        ("step_1000", "A step with 1,000 hunters", YARDSTICKS, 0.25),
        ("step_1000_p99", "  Its 99th percentile", YARDSTICKS, 0.5),
        ("wait_1000", "  The longest wait for a tree or a query", SECONDS, 1),
        ("wait_close_1000", "  The same, within six tiles of the player", SECONDS, 0.1),
        ("gap_close_1000", "  The longest there with no tick, due or not", SECONDS, None),
        ("crowded_share_1000", "  Those within half a body of another", SHARE, 0.05),
        ("step_1000_shot_at", "A step with the same crowd, being shot at", YARDSTICKS, None),
        ("wait_1000_shot_at", "  The longest wait for a tree or a query", SECONDS, None),
        ("step_5000", "A step with 5,000 hunters", YARDSTICKS, None),
        ("wait_5000", "  The longest wait for a tree or a query", SECONDS, 5),
        ("wait_close_5000", "  The same, within six tiles of the player", SECONDS, None),
        ("step_1000_unaware", "A step with 1,000 far, unaware enemies", YARDSTICKS, 0.05),
        ("wait_1000_unaware", "  The longest wait for a tree or a query", SECONDS, None),
        ("step_battle_400", "A step with two factions of 200 at war", YARDSTICKS, None),
        ("wait_battle_400", "  The longest wait for a tree or a query", SECONDS, None),
        ("step_large_map_ratio", "A step on 512×512, beside 48×48", TIMES, None),
    ):
        yield Figure(key, about, found[key], unit, most)
    for few in (100, 500):
        for key, what in (("step", "Time"), ("memory_kb", "Memory")):
            ratio, about = (
                found[f"{key}_{few * 10}"] / found[f"{key}_{few}"],
                f"{what}, {few * 10:,} enemies beside {few}",
            )
            yield Figure(f"{what.lower()}_{few}_to_{few * 10}", about, ratio, TIMES, 10)


def _frames() -> Iterator[Figure]:
    found = frames.measure()
    yield Figure("frame_300", "A 1280×720 frame of a crowd, with its step", found["frame_300"], YARDSTICKS, 0.8)
    yield Figure("frame_enemies_in_view", "Enemies in view in it", found["frame_enemies_in_view"], "enemies", least=300)


def _overlay() -> Iterator[Figure]:
    found, yardstick = _timed(overlay.measure)
    yield Figure("overlay", "What the open overlay adds to a frame", found["overlay_ms"] / yardstick, YARDSTICKS, 0.2)
    yield Figure("overlay", "The same, with the tree's graph", found["overlay_tree_ms"] / yardstick, YARDSTICKS, 0.2)


def _replays() -> Iterator[Figure]:
    found, yardstick = _timed(replays.measure)
    for key, about, unit, most in (
        ("replay_mb_per_minute", "A replay with 30 active enemies", "MB a minute", 1),
        ("recording_share_of_step", "What recording adds to a step", SHARE, 0.15),
        ("recording_growth_kb_per_minute", "Growth of memory while recording", "KB a minute", None),
    ):
        yield Figure(key, about, found[key], unit, most)
    piece = found["recording_piece_ms"] / yardstick
    yield Figure("recording_piece", "The most that it adds to one frame", piece, YARDSTICKS, 0.6)
    yield Figure("worst_seek", "The worst seek in thirty minutes", found["worst_seek_ms"] / yardstick, YARDSTICKS, 2)
    yield Figure("worst_ready", "From a seek to scores and a fork", found["worst_ready_ms"] / 1000, "s", 1)


def _futures() -> Iterator[Figure]:
    found = futures.measure()
    yield Figure("futures_whole", "Futures of 12 enemies, whole on screen", found["futures_whole"], YARDSTICKS, 10)
    yield Figure("futures_work", "The same, without drawing", found["futures_work"], YARDSTICKS)


def _coop() -> Iterator[Figure]:
    key = "coop_kb_per_second_100_enemies"
    yield Figure(key, "What a guest receives with 100 enemies", coop.measure()[key], "KB/s", 50)


GROUPS: dict[str, Callable[[], Iterator[Figure]]] = {
    "trees": _trees,
    "queries": _queries,
    "ordinary": _ordinary,
    "crowds": _crowds,
    "worst": _worst,
    "frames": _frames,
    "overlay": _overlay,
    "futures": _futures,
    "replays": _replays,
    "coop": _coop,
}

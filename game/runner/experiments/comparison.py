"""Many seeds with and without a change, on all cores."""

import dataclasses
import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import nullcontext
from pathlib import Path

from msgspec.structs import replace

from game.content.launch import Launch, WorldOptions, prepare
from game.runner.experiments.intervals import Contrast, contrast
from game.runner.experiments.measures import MEASURES, Figures, Tally
from game.runner.replaying.recording import Recording
from game.runner.session import Session

_SECONDS, _RUN_SECONDS = 60.0, 180.0

_launches: list[Launch] = []  # In a worker: without the change, and with it.


def fit_for_comparing(options: WorldOptions) -> Launch:
    """With an end, and with the fighter as first player unless a bot or a script plays them. Raises BadInput."""
    launch = prepare(options)
    cast = launch.scenario.entries.players[:1] if launch.scenario else ()
    is_driven = options.bot or any(player.bot or player.script for player in cast)
    seconds = launch.seconds if launch.seconds is not None else _RUN_SECONDS if options.run else _SECONDS
    options = dataclasses.replace(options, seconds=seconds, bot=options.bot if is_driven else "fighter")
    return dataclasses.replace(launch, options=options, seconds=seconds)


def play(launch: Launch, seed: int, record: Path | None = None) -> Figures:
    session, tally = Session(dataclasses.replace(launch, setup=replace(launch.setup, seed=seed))), Tally()
    session.listeners.append(tally)
    with Recording(session, record) if record else nullcontext():
        while not session.outcome:
            session.advance()
    return tally.figures()


def compare(
    baseline: WorldOptions,
    changed: WorldOptions,
    seeds: Sequence[int],
    on_game: Callable[[], object] = lambda: None,
    record: Path | None = None,
) -> dict[str, Contrast]:
    """One Contrast for each of MEASURES. `record` takes the first seed's game with the change."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 60)
    context = multiprocessing.get_context("spawn")  # The same on every system, and safe beside threads.
    pool = ProcessPoolExecutor(min(cores, 2 * len(seeds)), context, _start_worker)
    try:
        pairs = [
            [
                pool.submit(_play, (baseline, changed), side, seed, record if side and seed == seeds[0] else None)
                for side in (0, 1)
            ]
            for seed in seeds
        ]
        for game in as_completed(game for pair in pairs for game in pair):
            game.result()
            on_game()
    finally:
        pool.shutdown(cancel_futures=True)
    return {name: contrast([(was.result()[name], now.result()[name]) for was, now in pairs]) for name in MEASURES}


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it without a traceback.


def _play(options: Sequence[WorldOptions], side: int, seed: int, record: Path | None) -> Figures:
    if not _launches:
        _launches.extend([fit_for_comparing(each) for each in options])
    return play(_launches[side], seed, record)

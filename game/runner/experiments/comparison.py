"""The same seeds with and without a change, on all cores."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.content.launch import Launch, WorldOptions, prepare
from game.content.values.overrides import with_values
from game.explain.findings import LOOK_EVERY
from game.runner.experiments.intervals import Contrast, contrast
from game.runner.experiments.measures import MEASURES, Figures, Tally
from game.runner.experiments.workers import Workers, as_finished
from game.runner.replaying.recording import Recording
from game.runner.session import Session

Metrics = dict[str, Contrast]  # One for each of MEASURES.

DEFAULT_BOT = "fair"
_SECONDS = 60.0
_RUN_SECONDS = 180.0

_prepared: dict[str, Launch] = {}  # In a worker: the world that it played last, by its options.


def fit_for_comparing(options: WorldOptions) -> Launch:
    """Raises BadInput."""
    return with_bot_and_end(prepare(options))


def with_bot_and_end(launch: Launch) -> Launch:
    """The fair bot is the first player, unless a bot or a script plays them."""
    options = launch.options
    cast = launch.scenario.entries.players[:1] if launch.scenario else ()
    is_driven = options.bot or any(player.bot or player.script for player in cast)
    seconds = launch.seconds if launch.seconds is not None else _RUN_SECONDS if options.run else _SECONDS
    options = dataclasses.replace(options, seconds=seconds, bot=options.bot if is_driven else DEFAULT_BOT)
    return dataclasses.replace(launch, options=options, seconds=seconds)


def setting(options: WorldOptions, values: Mapping[str, Any]) -> WorldOptions:
    """The same world, as if with `--set` for each value."""
    return dataclasses.replace(options, overrides=with_values(options.overrides, values))


def seeds_from(first: int, count: int) -> range:
    """Counting up, and moved down if they would pass the largest seed."""
    first = min(first, (1 << 63) - count)
    return range(first, first + count)


def session_of(launch: Launch, seed: int) -> Session:
    saved = launch.setup.saved if seed == launch.setup.seed else None  # A saved world has rolled its dice already.
    return Session(dataclasses.replace(launch, setup=replace(launch.setup, seed=seed, saved=saved)))


def play(launch: Launch, seed: int, record: Path | None = None, kind: str | None = None) -> Figures:
    session = session_of(launch, seed)
    tally = Tally(kind)
    session.listeners.append(tally)
    if not record:
        session.game.full_thoughts_every = LOOK_EVERY  # Only the search for faults reads more, and only then.
    with Recording(session, record) if record else nullcontext():
        while not session.outcome:
            session.advance()
    return tally.figures()


def start_games(
    workers: Workers, world: WorldOptions, seeds: Sequence[int], kind: str | None, record: Path | None = None
) -> list[Future[Figures]]:
    """One game for each seed. `record` takes the first."""
    return [workers.submit(_play, world, seed, record if seed == seeds[0] else None, kind) for seed in seeds]


def play_worlds(
    workers: Workers,
    worlds: Sequence[WorldOptions],
    seeds: Sequence[int],
    kind: str | None,
    on_game: Callable[[], object],
    record: Path | None = None,
) -> list[list[Figures]]:
    """By world, then by seed. `record` takes the last world's first game."""
    games = [
        start_games(workers, world, seeds, kind, record if number == len(worlds) else None)
        for number, world in enumerate(worlds, 1)
    ]
    for _ in as_finished(game for row in games for game in row):
        on_game()
    return [[game.result() for game in row] for row in games]


def contrasts(baseline: Sequence[Figures], changed: Sequence[Figures]) -> Metrics:
    pairs = list(zip(baseline, changed, strict=True))
    return {name: contrast([(was[name], now[name]) for was, now in pairs]) for name in MEASURES}


def compare(
    baseline: WorldOptions,
    changed: WorldOptions,
    seeds: Sequence[int],
    on_game: Callable[[], object] = lambda: None,
    record: Path | None = None,
    kind: str | None = None,
) -> Metrics:
    """`record` takes the first seed's game with the change. `kind` limits the measures to one kind of enemy."""
    with Workers() as workers:
        return contrasts(*play_worlds(workers, [baseline, changed], seeds, kind, on_game, record))


def prepared(world: WorldOptions) -> Launch:
    """`fit_for_comparing`, remembered while a worker plays one world on many seeds."""
    if repr(world) not in _prepared:
        _prepared.clear()
        _prepared[repr(world)] = fit_for_comparing(world)
    return _prepared[repr(world)]


def _play(world: WorldOptions, seed: int, record: Path | None, kind: str | None) -> Figures:
    return play(prepared(world), seed, record, kind)

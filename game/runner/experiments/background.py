"""A comparison that runs beside a window, which asks after it once a frame."""

import dataclasses
from collections.abc import Sequence
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import Any

from game.content.launch import Launch
from game.content.plugins import Extensions, load_plugins
from game.runner.experiments.comparison import Metrics, contrasts, play, seeds_from
from game.runner.experiments.measures import Figures
from game.runner.experiments.workers import Workers, cores


class BackgroundComparison:
    """Plays two launches on the same seeds, on all cores but one. Each needs an end: see `with_bot_and_end`.

        running = BackgroundComparison(baseline, changed)
        running.poll()                                      # On each frame. It never waits and never raises.
        running.played, running.total                       # For a progress bar.
        running.result or running.error                     # Once `poll` has returned True.
        running.cancel()                                    # When the answer is no longer wanted, and before quitting.

    The workers are sent the files, so edits that are not on disk count.
    """

    def __init__(self, baseline: Launch, changed: Launch, seeds: int = 12, kind: str | None = None) -> None:
        self.total = 2 * seeds
        self.played = 0
        self.result: Metrics | None = None
        self.error: str | None = None
        self._workers = Workers(max(cores() - 1, 1))
        numbers = seeds_from(baseline.setup.seed, seeds)
        self._baseline = self._start(baseline, numbers, kind)
        self._changed = self._start(changed, numbers, kind)

    def poll(self) -> bool:
        """Whether it is over."""
        if self.result or self.error:
            return True
        finished = [game for game in self._baseline + self._changed if game.done()]
        self.played = len(finished)
        if failure := next(filter(None, (game.exception() for game in finished)), None):
            self.error = str(failure) or type(failure).__name__
        elif self.played == self.total:
            self.result = contrasts(*([game.result() for game in side] for side in (self._baseline, self._changed)))
        else:
            return False
        self._workers.close()
        return True

    def cancel(self) -> None:
        if not (self.result or self.error):
            self.error = "cancelled"
            self._workers.close()

    def _start(self, launch: Launch, seeds: Sequence[int], kind: str | None) -> list[Future[Figures]]:
        # Plugins' classes cannot be sent to another process, so it loads them for itself.
        parts = {field.name: getattr(launch, field.name) for field in dataclasses.fields(launch)}
        del parts["extensions"]
        return [self._workers.submit(_play, parts, launch.extensions.paths, seed, kind) for seed in seeds]


@cache
def _extensions(plugins: tuple[Path, ...]) -> Extensions:
    return load_plugins(plugins)


def _play(parts: dict[str, Any], plugins: tuple[Path, ...], seed: int, kind: str | None) -> Figures:
    return play(Launch(extensions=_extensions(plugins), **parts), seed, kind=kind)

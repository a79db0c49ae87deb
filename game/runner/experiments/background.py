"""A comparison that runs beside a window, which asks after it once a frame."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from game.content.launch import WorldOptions
from game.runner.experiments.comparison import Metrics, contrasts, seeds_from, setting, start_games
from game.runner.experiments.measures import Figures
from game.runner.experiments.workers import Workers, cores


class BackgroundComparison:
    """Plays `world` without and with `changes`, which are values by key, on all cores but one.

        running = BackgroundComparison(launch.options, {"enemies.stalker.sight.range": 4})
        running.poll()                                      # On each frame. It never waits and never raises.
        running.played, running.total                       # For a progress bar.
        running.result or running.error                     # Once `poll` has returned True.
        running.cancel()                                    # When the answer is no longer wanted, and before quitting.

    Files are read from disk, by the workers.
    """

    def __init__(
        self, world: WorldOptions, changes: Mapping[str, Any], seeds: int = 12, kind: str | None = None
    ) -> None:
        self.total = 2 * seeds
        self.played = 0
        self.result: Metrics | None = None
        self.error: str | None = None
        self._workers = Workers(max(cores() - 1, 1))
        numbers = seeds_from(world.seed or 0, seeds)
        self._baseline: list[Future[Figures]] = start_games(self._workers, world, numbers, kind)
        self._changed = start_games(self._workers, setting(world, changes), numbers, kind)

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

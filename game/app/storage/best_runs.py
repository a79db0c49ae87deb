"""The best runs, as kept in best.json."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Annotated

from msgspec import Meta, Struct

from game.app.playing.score import daily_seed
from game.app.storage.stored import Stored

BEST_FILE, BEST_VERSION = "best.json", 1
MOST_BEST = 10

_Count = Annotated[int, Meta(ge=0, le=1 << 62)]


class FinishedRun(Struct, frozen=True):
    score: _Count
    day: date
    seed: int
    difficulty: str
    floor: _Count
    won: bool
    ticks: _Count
    killer: str = ""  # A kind.
    tuned: bool = False  # Values or rules were not the game's own.

    @property
    def is_daily(self) -> bool:
        """A run that began before midnight may end after it."""
        return self.seed in (daily_seed(self.day), daily_seed(self.day - timedelta(days=self.day > date.min)))


class BestRuns(Struct):
    runs: list[FinishedRun] = []  # The highest score first.
    daily: FinishedRun | None = None  # The best go at the latest daily seed that was played.

    def daily_score(self, day: date) -> int | None:
        return self.daily.score if self.daily and self.daily.seed == daily_seed(day) else None


def best_file(report: Callable[[str], object]) -> Stored[BestRuns]:
    return Stored(BEST_FILE, BestRuns, BEST_VERSION, report)


def enter_run(file: Stored[BestRuns], run: FinishedRun) -> int | None:
    """Returns its place among the best, from 1. The file is read afresh, as another window may have written it."""
    best = file.load() or BestRuns()
    best.runs = sorted([*best.runs, run], key=lambda each: -each.score)[:MOST_BEST]
    if run.is_daily and (best.daily is None or (run.seed, run.score) > (best.daily.seed, best.daily.score)):
        best.daily = run
    saved = file.save(best)
    return next((place for place, each in enumerate(best.runs, 1) if saved and each is run), None)

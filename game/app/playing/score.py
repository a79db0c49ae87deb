"""What a run is worth, and the seed that everyone plays today."""

from datetime import UTC, date, datetime

from game.app.playing.chronicle import Tally
from game.records.units import TICKS_PER_SECOND

_FLOOR = 1000
_KILL = 20
_SILENT_KILL = 30  # On top of the kill.
_GHOSTED_FLOOR = 750
_CLEARED_FLOOR = 250
_WIN = 3000
_PAR_SECONDS = 30 * 60  # A win earns a point for each second that it is quicker.


def score_of(tally: Tally, floor: int, won: bool, multiplier: float = 1.0) -> int:
    """`floor` is the one on which the run ended."""
    points = _FLOOR * (floor - 1) + _KILL * tally.kills + _SILENT_KILL * tally.silent_kills
    points += _GHOSTED_FLOOR * tally.ghosted + _CLEARED_FLOOR * tally.cleared
    if won:
        points += _FLOOR + _WIN + max(0, _PAR_SECONDS - tally.ticks // TICKS_PER_SECOND)
    return round(points * multiplier)


def today() -> date:
    """In UTC, so that it is the same day for everyone."""
    return datetime.now(UTC).date()


def daily_seed(day: date) -> int:
    """The date's own digits: 20270131."""
    return int(f"{day:%Y%m%d}")

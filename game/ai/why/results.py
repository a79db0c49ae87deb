"""The results that still bear on what a tree is doing, and a log of them.

The journal has the statuses of one tick of a tree. But a Fallback that resumes at its third child no longer ticks the
first two, and their failures are why it is there. So each tick's statuses are laid over the results before them.
"""

from collections import deque
from functools import lru_cache

from ..clock import TICKS_PER_SECOND

RUNNING = "R"
SUCCEEDED = "S"
FAILED = "F"
SKIPPED = "K"
UNTICKED = "-"

LOG_TICKS = 60 * TICKS_PER_SECOND

Results = str  # One of those letters for each node of an outline.


@lru_cache(maxsize=4096)
def carried_over(before: Results, statuses: str) -> Results:
    """A node that was not ticked keeps its result if it comes straight after one that was resumed.

    The outline is in reading order, so those are the children that a running node had already been through.

    >>> carried_over("RFFR", "R--R")  # A Fallback resumes at its last child.
    'RFFR'
    >>> carried_over("SFFS", "RR--")  # It has begun again.
    'RR--'
    """
    if len(before) != len(statuses):
        return statuses
    results = []
    resumed = False
    for old, new in zip(before, statuses, strict=True):
        if new != UNTICKED:
            resumed = old == RUNNING
        results.append(old if new == UNTICKED and resumed and old != RUNNING else new)
    return "".join(results)


class ResultLog:
    """One tree's results over the last minute or so. Each entry stands until the next."""

    __slots__ = ("entries",)

    def __init__(self) -> None:
        self.entries: deque[tuple[int, Results]] = deque()

    @property
    def latest(self) -> Results:
        return self.entries[-1][1] if self.entries else ""

    def add(self, tick: int, statuses: str) -> Results:
        entries = self.entries
        results = carried_over(entries[-1][1], statuses) if entries else statuses
        entries.append((tick, results))
        while len(entries) > 1 and entries[1][0] < tick - LOG_TICKS:
            entries.popleft()
        return results

"""What a tick returns. Nodes use the module-level names, since looking up an enum's member is slow."""

from enum import IntEnum
from typing import Final, NamedTuple


class Status(IntEnum):
    IDLE = 0
    RUNNING = 1
    SUCCESS = 2
    FAILURE = 3
    SKIPPED = 4
    HALTED = 5


IDLE: Final = Status.IDLE
RUNNING: Final = Status.RUNNING
SUCCESS: Final = Status.SUCCESS
FAILURE: Final = Status.FAILURE
SKIPPED: Final = Status.SKIPPED
HALTED: Final = Status.HALTED


class Pattern(NamedTuple):
    """What every node of a tree shows after a tick. Brains share these, so nothing may change the lists."""

    packed: bytes
    statuses: list[Status]
    running: list[Status]  # The same, with IDLE for all that are not running.


NO_PATTERN: Final = Pattern(b"", [], [])
_MOST_PATTERNS = 512
_PATTERNS: dict[bytes, Pattern] = {}


def pattern_of(statuses: list[Status]) -> Pattern:
    """A deep tree has hundreds of nodes, but its ticks keep taking the same few ways through them."""
    packed = bytes(statuses)
    pattern = _PATTERNS.get(packed)
    if pattern is None:
        running: list[Status] = [IDLE] * len(packed)
        index = -1
        while (index := packed.find(RUNNING, index + 1)) >= 0:
            running[index] = RUNNING
        if len(_PATTERNS) >= _MOST_PATTERNS:
            _PATTERNS.clear()
        pattern = _PATTERNS[packed] = Pattern(packed, statuses.copy(), running)
    return pattern

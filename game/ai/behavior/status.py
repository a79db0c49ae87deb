"""What a tick returns. Nodes use the module-level names, since looking up an enum's member is slow."""

from enum import IntEnum
from typing import Final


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

"""Real time for a host or a guest that has no window to keep it."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from game.records.units import TICKS_PER_SECOND

_LONGEST_CATCH_UP = 0.25  # Seconds. After a longer stall, time is lost and not raced through.


def ticks() -> Iterator[None]:
    """Yields sixty times a second, for ever."""
    due = time.monotonic()
    while True:
        yield
        now = time.monotonic()
        due = max(due + 1 / TICKS_PER_SECOND, now - _LONGEST_CATCH_UP)
        time.sleep(max(0.0, due - now))


@contextmanager
def stopping() -> Iterator[threading.Event]:
    """Ctrl+C or a request to terminate sets the event, so that the loop can say goodbye and finish its files."""
    stop = threading.Event()
    numbers = (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGINT))  # Windows' Ctrl+Break.
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in dict.fromkeys(numbers)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)

"""Processes that play games, and that end at once when their parent is interrupted, gives up or dies."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, Self, TypeVar

T = TypeVar("T")

MAX_PROCESSES = 60  # Windows can wait on little more.
_WAKE_EVERY = 0.25  # Seconds. On Windows, Ctrl+C does not interrupt a wait.


def cores() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, MAX_PROCESSES)


class Workers:
    """A process pool. Closing it abandons whatever is unfinished."""

    def __init__(self, processes: int | None = None) -> None:
        context = multiprocessing.get_context("spawn")  # The same on every system, and safe beside threads.
        self._far_end, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(min(processes or cores(), MAX_PROCESSES), context, _start, (self._far_end,))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        with _interrupts_deferred():
            return self._pool.submit(function, *arguments)

    def close(self) -> None:
        self._lifeline.close()
        self._pool.shutdown(cancel_futures=True)
        self._far_end.close()


def as_finished(jobs: Iterable[Future[T]]) -> Iterator[T]:
    """Each job's result as it comes. Raises what a job raised."""
    waiting = set(jobs)
    while waiting:
        done, waiting = wait(waiting, _WAKE_EVERY, FIRST_COMPLETED)
        yield from (job.result() for job in done)


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A process started meanwhile inherits the mask, so Ctrl+C cannot break into its imports with a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(lifeline: Any) -> None:
    def end_with_parent() -> None:
        try:
            lifeline.poll(None)  # Nothing is ever sent, so this returns when the other end closes.
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl+C means.
    threading.Thread(target=end_with_parent, daemon=True).start()

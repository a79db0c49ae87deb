"""Writing `--trace` files."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from game.content.disk import saving
from game.records.frame import Frame
from game.records.trace import trace_line


@contextmanager
def trace_writer(path: Path | None) -> Iterator[Callable[[Frame], None]]:
    """A listener that writes a line for each frame. With no path it does nothing."""
    if path is None:
        yield lambda _frame: None
        return
    with saving(path) as write:
        yield lambda frame: write(msgspec.json.encode(trace_line(frame)) + b"\n")


def report_faults(frame: Frame) -> None:
    """A listener that prints trees' run-time faults."""
    for event in frame.snapshot.events:
        if event.type == "fault":
            print(f"warning: {event.name}", file=sys.stderr)

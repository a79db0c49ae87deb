"""Timing in yardsticks."""

from collections.abc import Callable

from game.bench.worlds import cpu_ms
from game.bench.yardstick import yardstick_ms
from game.runner.collector import collecting_only_new_objects


@collecting_only_new_objects()
def in_yardsticks(
    work: Callable[[], object], repeats: int, every: int = 100, between: Callable[[], object] | None = None
) -> list[float]:
    """A busy machine changes speed from second to second, so the yardstick is taken again every so many repeats.

    `between` is called after each repeat, and is not timed. The garbage collector runs as it does in the window.
    """
    times: list[float] = []
    before = yardstick_ms(3)
    while len(times) < repeats:
        batch = []
        for _ in range(min(every, repeats - len(times))):
            batch.append(cpu_ms(work))
            if between:
                between()
        after = yardstick_ms(3)
        times += (2 * each / (before + after) for each in batch)
        before = after
    return times

"""Seeded randomness that is the same on every platform and version, and cheap to copy.

The generator is in the style of SplitMix64: a counter that goes up by a fixed odd step, put through a bit mixer. Python
promises the sequence of `random.random` only, and its generator's state is 2.5 KB, too much to copy for each agent.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

__all__ = ["Rng", "mix"]

T = TypeVar("T")
_MASK = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15  # 2^64 divided by the golden ratio.


def mix(*parts: int | str) -> int:
    """One well-stirred 64-bit number from several, by SplitMix64's finaliser."""
    value = 0
    for part in parts:
        value = (value + _GOLDEN + (zlib.crc32(part.encode()) if isinstance(part, str) else part)) & _MASK
        value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
        value ^= value >> 31
    return value


@dataclass(slots=True)
class Rng:
    """A generator whose whole state is one integer."""

    state: int

    def below(self, count: int) -> int:
        """A whole number from 0 up to, not including, `count`."""
        self.state = (self.state + _GOLDEN) & _MASK
        return (mix(self.state) * count) >> 64

    def share(self) -> float:
        """From 0 up to, not including, 1."""
        return self.below(1 << 53) / (1 << 53)

    def between(self, low: float, high: float) -> float:
        """Evenly from `low` up to `high`."""
        return low + (high - low) * self.share()

    def pick(self, options: Sequence[T]) -> T:
        """One option, each as likely."""
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[T], weights: Sequence[float]) -> T:
        """One option, with a chance in proportion to its weight: roulette wheel selection."""
        marks = []
        total = 0.0
        for weight in weights:
            total += weight
            marks.append(total)
        roll = self.share() * total
        return next((option for option, mark in zip(options, marks, strict=True) if roll < mark), options[-1])

    def shuffled(self, options: Sequence[T]) -> list[T]:
        """A shuffled copy, by Fisher-Yates."""
        result = list(options)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

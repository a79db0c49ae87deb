"""Means with 95% intervals, and whether paired games really differ."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

_T_FOR_FEW = (12.706, 4.303, 3.182, 2.776, 2.571)  # Student's t at 97.5%, by degrees of freedom.
_Z = 1.959964


class Estimate(NamedTuple):
    """`mean` is None with no samples, and `margin` with fewer than two."""

    mean: float | None
    margin: float | None
    samples: int


class Contrast(NamedTuple):
    baseline: Estimate
    changed: Estimate
    difference: Estimate  # Over the seeds that gave a figure both times.

    @property
    def within_noise(self) -> bool:
        mean, margin, _ = self.difference
        return mean is None or margin is None or abs(mean) <= margin + 1e-9


def estimate(samples: Sequence[float]) -> Estimate:
    """
    >>> round(estimate([1.0, 2.0, 3.0]).margin, 2)
    2.48
    """
    count = len(samples)
    margin = _student(count - 1) * stdev(samples) / math.sqrt(count) if count > 1 else None
    return Estimate(fmean(samples) if samples else None, margin, count)


def contrast(pairs: Sequence[tuple[float | None, float | None]]) -> Contrast:
    """Each pair is one seed without and with the change. Pairing takes out the luck that the two share."""
    return Contrast(
        estimate([was for was, _ in pairs if was is not None]),
        estimate([now for _, now in pairs if now is not None]),
        estimate([now - was for was, now in pairs if was is not None and now is not None]),
    )


def _student(freedom: int) -> float:
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    # The Cornish-Fisher expansion, good to about 0.005 from here on.
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)

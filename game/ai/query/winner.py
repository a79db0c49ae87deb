"""Which point wins: the one with the highest total. This file has the rule, with its ties and its hysteresis."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..space import Floats, Ints
from .arrays import SLACK
from .query import Settings

OUT = -np.inf  # The total of a point that is rejected or taken.

_NEARNESS_STEPS = 65536  # To a square tile.

Reason = Literal["none free", "held", "dice", "highest", "nearest", "first"]


def hundredths(sums: Floats) -> Floats:
    """Totals in whole hundredths, halves rounded up even if rounded sines leave them a hair short."""
    totals: Floats = sums * 100.0
    totals += 0.5 + SLACK
    np.floor(totals, out=totals)
    return totals


def tie_distances(x: Floats, y: Floats) -> Floats:
    """From offsets in tiles to numbers that grow with distance, rounded so that noise cannot decide between equals."""
    distances = x * x
    distances += y * y
    distances *= _NEARNESS_STEPS
    np.rint(distances, out=distances)
    return distances


@dataclass(frozen=True, slots=True)
class WinnerRule:
    """Its methods take one querier's points, as (points,): totals in hundredths or OUT, and their `tie_distances`."""

    margin: float  # Hundredths by which the held point may trail, and stay.
    near_best: float | None  # Hundredths by which a random winner may trail. None: no dice.

    @classmethod
    def of(cls, settings: Settings) -> "WinnerRule":
        near_best = settings.near_best * 100 if settings.result == "random" else None
        return cls(settings.switch_margin * 100 + (near_best or 0.0), near_best)

    def pick(
        self, totals: Floats, distances: Floats, held: int = -1, leaving: bool = False, roll: int = 0
    ) -> tuple[int, Reason]:
        """The winner's column, or -1, and what decided it.

        `held` is the querier's own column, which it gives up if it is `leaving`. `roll` is any random whole number.
        """
        if leaving:
            totals = without_held(totals, held)
        best = int(totals.argmax())
        top = totals.item(best)
        if top == OUT:
            return -1, "none free"
        # Hysteresis: without it, a querier would dither between two points whose totals keep crossing.
        if held >= 0 and top - totals.item(held) <= self.margin + SLACK:
            return held, "held"
        if self.near_best is not None:
            near = (totals >= top - self.near_best - SLACK).nonzero()[0]
            return near.item(roll % len(near)), "dice" if len(near) > 1 else "highest"
        tied = (totals == top).nonzero()[0]
        if len(tied) == 1:
            return best, "highest"
        gaps = distances[tied].tolist()
        least = min(gaps)
        return tied.item(gaps.index(least)), "nearest" if gaps.count(least) == 1 else "first"

    def leads_needed(self, distances: Floats, column: int, held: int = -1) -> Floats:
        """`pick` in reverse: by how many hundredths a point must beat each of the others to be sure to win."""
        if column == held:
            needed = np.full(len(distances), -np.floor(self.margin + SLACK))
        else:
            places = best_first(np.zeros(len(distances)), distances).argsort()
            needed = (places < places[column]).astype(np.float64)
            if self.near_best is not None:
                needed[:] = np.floor(self.near_best + SLACK) + 1
            if held >= 0:
                needed[held] = np.floor(self.margin + SLACK) + 1
        needed[column] = 0.0
        return needed


def ranks(totals: Floats, distances: Floats) -> Floats:
    """One number for each point, whose first greatest is what `pick` gives a querier with no point and no dice."""
    found: Floats = totals * (distances.max() + 1)
    found -= distances
    return found


def without_held(totals: Floats, held: int) -> Floats:
    """The totals for a querier that was asked to reposition: its point is out, unless no other is free."""
    if held < 0 or np.count_nonzero(totals > OUT) < 2:
        return totals
    totals = totals.copy()
    totals[held] = OUT
    return totals


def best_first(totals: Floats, distances: Floats) -> Ints:
    """The columns of the free points, by total, then by distance, then in order."""
    order: Ints = np.lexsort((distances, -totals))
    return order[: np.count_nonzero(totals > OUT)]

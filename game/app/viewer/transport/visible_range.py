"""The part of a reel that the timeline shows."""

import pygame

from game.records.units import TICKS_PER_SECOND

_SHORTEST = TICKS_PER_SECOND
_GAPS = (6, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18000, 36000, 108000)  # Ticks between the ruler's labels.


class Stretch:
    """
    >>> stretch = Stretch(600)
    >>> stretch.zoom(4, about=300)
    >>> stretch.first, stretch.last
    (225.0, 375.0)
    """

    def __init__(self, length: int) -> None:
        self.length, self.first, self.ticks = length, 0.0, float(length)

    @property
    def last(self) -> float:
        return self.first + self.ticks

    @property
    def zoomed(self) -> bool:
        return self.ticks < self.length

    def resize(self, length: int) -> None:
        self.ticks, self.length = min(self.ticks, length) if self.zoomed else length, length
        self.slide(0)

    def zoom(self, factor: float, about: float) -> None:
        ticks = min(self.length, max(_SHORTEST, self.ticks / factor))
        self.first, self.ticks = about - (about - self.first) * ticks / self.ticks, ticks
        self.slide(0)

    def slide(self, ticks: float) -> None:
        self.first = max(0.0, min(self.length - self.ticks, self.first + ticks))

    def show(self, tick: int) -> None:
        """Turn the page if a tick is off it."""
        if not self.first <= tick <= self.last:
            self.slide(tick - self.first - self.ticks * (0.1 if tick > self.last else 0.9))

    def x_of(self, tick: float, track: pygame.Rect) -> int:
        return track.x + round((tick - self.first) / self.ticks * track.width)

    def tick_of(self, x: int, track: pygame.Rect) -> int:
        return round(self.first + (x - track.x) / max(1, track.width) * self.ticks)

    def round_ticks(self, most: int) -> range:
        gap = next((gap for gap in _GAPS if self.ticks / gap <= most), int(self.ticks) + 1)
        return range(-(-int(self.first) // gap) * gap, int(self.last) + 1, gap)


def minutes(tick: int, decimals: int = 2) -> str:
    """
    >>> minutes(3675), minutes(3675, 0)
    ('1:01.25', '1:01')
    """
    whole, part = divmod(tick, TICKS_PER_SECOND)
    fraction = f"{part / TICKS_PER_SECOND:.2f}"[1 : 2 + decimals] if decimals else ""
    return f"{whole // 60}:{whole % 60:02}{fraction}"

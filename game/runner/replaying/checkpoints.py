"""Seeking in a simulation that only runs forwards: keep a copy now and then, and play on from the nearest one."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Checkpoints(Generic[T]):
    """Copies of a game or a fork, by tick. Whoever takes one copies it before playing on."""

    def __init__(self, most: int | None = None) -> None:
        """Beyond `most`, the one that was added first gives way."""
        self._copies: dict[int, T] = {}
        self._most = most

    def __len__(self) -> int:
        return len(self._copies)

    def add(self, tick: int, copy: T) -> None:
        self._copies[tick] = copy
        if self._most is not None and len(self._copies) > self._most:
            del self._copies[next(iter(self._copies))]

    def at(self, tick: int) -> T | None:
        return self._copies.get(tick)

    def before(self, tick: int) -> T | None:
        """The latest at or before a tick."""
        earlier = [kept for kept in self._copies if kept <= tick]
        return self._copies[max(earlier)] if earlier else None

    def drop_after(self, tick: int) -> None:
        self._copies = {kept: copy for kept, copy in self._copies.items() if kept <= tick}

    def thin(self) -> None:
        """Keep every other one, starting with the earliest."""
        self._copies = {kept: self._copies[kept] for kept in sorted(self._copies)[::2]}

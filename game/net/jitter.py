"""Turns what arrives in fits and starts into one item a tick."""

from collections import deque
from typing import Generic, TypeVar

_Item = TypeVar("_Item")

_SPARE = 1  # Items kept in hand beyond what the worst recent delay needed.
_WINDOW = 60  # Ticks over which that is judged.


class JitterBuffer(Generic[_Item]):
    """Running dry makes it a tick deeper. It gets shallower again when the depth has gone unused for a while."""

    def __init__(self, deepest: int) -> None:
        self._items: deque[_Item] = deque()
        self._deepest = deepest
        self._depths: deque[int] = deque(maxlen=_WINDOW)

    def __len__(self) -> int:
        return len(self._items)

    def push(self, item: _Item) -> None:
        self._items.append(item)

    def pop(self) -> list[_Item]:
        """This tick's items: usually one, none when dry, and more when catching up."""
        self._depths.append(len(self._items))
        count = 1
        if len(self._items) > self._deepest:
            count = len(self._items) - self._deepest // 2
        elif len(self._depths) == _WINDOW and min(self._depths) > 1 + _SPARE:
            count = 2
        if count > 1:
            self._depths = deque((depth - count + 1 for depth in self._depths), _WINDOW)
        return [self._items.popleft() for _ in range(min(count, len(self._items)))]

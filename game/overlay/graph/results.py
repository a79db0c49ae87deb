"""How each node last ended. A tree's statuses tell of one tick only, and a condition is over within that tick."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from game.records.frame import Frame

Owner = int | str  # Who runs a tree: an enemy's row, or a squad's name.

_KEPT = 48  # Changes of statuses, for each owner.
_ENDED = re.compile("[SFK]")


class Result(NamedTuple):
    status: str
    age: int  # Ticks since the tree last showed it. 0 while it still does.


class Change(NamedTuple):
    owner: Owner
    before: str
    after: str


class Results:
    def __init__(self) -> None:
        self._seen: dict[Owner, deque[tuple[int, str]]] = {}
        self._level: object = None
        self._squads: object = None

    def clear(self) -> None:
        self._seen = {}
        self._squads = None

    def take(self, frame: Frame) -> list[Change]:
        if frame.stage.level is not self._level:
            self._level = frame.stage.level
            self.clear()
        changes = (self.note(owner, frame.tick, statuses) for owner, statuses in self._statuses_in(frame))
        return [change for change in changes if change.before != change.after]

    def note(self, owner: Owner, tick: int, statuses: str) -> Change:
        seen = self._seen.get(owner) or self._seen.setdefault(owner, deque(maxlen=_KEPT))
        before = seen[-1][1] if seen else ""
        if statuses != before:
            seen.append((tick, statuses))
        return Change(owner, before, statuses)

    def of(self, owner: Owner, size: int, since: int, now: int) -> dict[int, Result]:
        """By node. Statuses from before the tick `since`, or of another size, were those of another outline."""
        results: dict[int, Result] = {}
        age = 0
        for tick, statuses in reversed(self._seen.get(owner, ())):
            if len(statuses) != size or (age and tick < since):
                break
            for ended in _ENDED.finditer(statuses):
                if ended.start() not in results:
                    results[ended.start()] = Result(ended.group(), age)
            age = max(1, now - tick)
        return results

    def _statuses_in(self, frame: Frame) -> Iterator[tuple[Owner, str]]:
        if thoughts := frame.thoughts:
            yield from ((thought.enemy, thought.detail) for thought in thoughts.changes if thought.what == "statuses")
            if thoughts.squads is not self._squads:
                self._squads = thoughts.squads
                yield from ((squad.name, squad.statuses) for squad in thoughts.squads)

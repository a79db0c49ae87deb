"""The selected enemy's query, scored: its points, its tipping marks and the pin. Costly, so cached and spread out."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from game.ai.params import BadValue
from game.ai.query import Explanation, weights_to_win
from game.overlay.subject import Enemy
from game.records.level import Level
from game.records.units import Point
from game.runner.game import Game

# The seconds of work that each frame earns. The clock decides only how fresh the picture is, never the game.
_PLAYING, _PAUSED = 0.0007, 0.008
_MOST_SAVED, _MOST_OWED = 0.004, 0.03
_SCORE_EVERY, _MARK_EVERY = 6, 45  # Ticks.
_RUNS_PLAYING, _RUNS_PAUSED = 8, 24
_PIN_REACH = 0.45


class Marks(NamedTuple):
    values: tuple[float, ...] = ()
    idle: bool = False  # No value of this key changes the winner.
    empty: bool = False  # The same, going by the latest look alone.
    tick: int = -_MARK_EVERY
    version: int = -1
    thorough: bool = False


@dataclass
class Pin:
    offset: Point  # From the anchor.
    index: int | None = None  # None while the query makes no such point.
    weights: dict[str, float] | None = None  # What `weights_to_win` said.
    solved_for: Explanation | None = None


class Probe:
    def __init__(self) -> None:
        self.seen: Explanation | None = None
        self.fault = ""
        self.pin: Pin | None = None
        self.shift: Point = (0.0, 0.0)  # How far the points have moved with their target since they were scored.
        self._about: tuple[str, str] | None = None
        self._state: tuple[Game, object, object] | None = None  # With its rules and its latest commands.
        self._version = 0  # Rises whenever something other than time has changed the game.
        self._level: Level | None = None
        self._anchor: Point = (0.0, 0.0)
        self._tick, self._credit, self._was_paused = 0, 0.0, False
        self._marks: dict[str, Marks] = {}
        self._wanted: dict[str, tuple[float, float] | None] = {}  # With the span of each one's track.

    def clear(self) -> None:
        self.seen, self.fault, self._state = None, "", None

    def look(self, enemy: Enemy, game: Game, query: str) -> None:
        """Score the query again if that is due. A change of rules, or an edit, makes it due at once."""
        frame, paused = enemy.subject.frame, enemy.subject.paused
        if self._about != (enemy.name, query):
            self._about, self._marks, self.pin, self._state = (enemy.name, query), {}, None, None
        same = self._state is not None and self._state[0] is game and self._state[1] is game.rules
        same = same and self._level is frame.stage.level
        age = abs(frame.tick - self._tick)
        edited = not same or (paused and not age and self._state is not None and self._state[2] is not frame.commands)
        if edited or (age and paused) or (age >= _SCORE_EVERY and (self._credit > 0 or age >= 5 * _SCORE_EVERY)):
            self._version, self._level = self._version + edited, frame.stage.level
            self._state, self._tick = (game, game.rules, frame.commands), frame.tick
            with self._spending():
                self._score(enemy, game, query)
        x, y = self._anchor_of(enemy)
        self.shift = x - self._anchor[0], y - self._anchor[1]

    def work(self, enemy: Enemy, game: Game, query: str) -> None:
        """Once a frame: as much of the pin and of the marks that were asked for as there is time for."""
        paused, tick = enemy.subject.paused, enemy.subject.frame.tick
        wanted, self._wanted = self._wanted, {}
        if paused != self._was_paused:
            self._credit, self._was_paused = 0.0, paused
        self._credit = min(self._credit + (_PAUSED if paused else _PLAYING), _MOST_SAVED)
        if not self.seen:
            return
        if self.pin and self.pin.solved_for is not self.seen and (paused or self._credit > 0):
            with self._spending():
                self._solve()
        for key in sorted(wanted, key=lambda key: self._marks.get(key, Marks()).tick):
            old = self._marks.get(key, Marks())
            stale = (old.tick != tick or not old.thorough) if paused else abs(tick - old.tick) >= _MARK_EVERY
            if (stale or old.version != self._version) and self._credit > 0:
                with self._spending(), suppress(BadValue):
                    runs = _RUNS_PAUSED if paused else _RUNS_PLAYING
                    tips = game.tipping_marks(enemy.row, query, key, runs, wanted[key])
                    values = tuple(tip.value for tip in tips if isinstance(tip.value, int | float))
                    # In play, one look is not enough to dim a slider, or it would flicker.
                    idle = not tips and (paused or old.empty)
                    self._marks[key] = Marks(values, idle, not tips, tick, self._version, paused)

    def marks(self, key: str, span: tuple[float, float] | None = None) -> Marks:
        """The latest marks of a key inside the query, such as `angle.weight`. Asking keeps them fresh."""
        self._wanted[key] = span
        return self._marks.get(key, Marks())

    def place(self, index: int) -> Point:
        """Where a point is now."""
        assert self.seen
        x, y = self.seen.points[index].at
        return x + self.shift[0], y + self.shift[1]

    def point_near(self, at: Point, reach: float) -> int | None:
        wanted = at[0] - self.shift[0], at[1] - self.shift[1]
        gaps = [math.dist(point.at, wanted) for point in self.seen.points] if self.seen else []
        return gaps.index(min(gaps)) if gaps and min(gaps) <= reach else None

    def toggle_pin(self, index: int) -> None:
        assert self.seen
        x, y = self.seen.points[index].at
        was_pinned = self.pin and self.pin.index == index
        self.pin = None if was_pinned else Pin((x - self._anchor[0], y - self._anchor[1]), index)
        self._solve()

    def _score(self, enemy: Enemy, game: Game, query: str) -> None:
        try:
            self.seen, self.fault = game.explain(enemy.row, query), ""
        except BadValue as error:
            self.seen, self.fault = None, str(error)
        self._anchor, self.shift = self._anchor_of(enemy), (0.0, 0.0)
        if pin := self.pin:
            before = pin.index
            pin.index = self.point_near((self._anchor[0] + pin.offset[0], self._anchor[1] + pin.offset[1]), _PIN_REACH)
            if pin.index != before or not pin.solved_for or not self.seen or pin.solved_for.query != self.seen.query:
                self._solve()

    def _solve(self) -> None:
        if pin := self.pin:
            pin.weights = weights_to_win(self.seen, pin.index) if self.seen and pin.index is not None else None
            pin.solved_for = self.seen

    def _anchor_of(self, enemy: Enemy) -> Point:
        """Points around a target follow it, and so does a pin among them."""
        players = enemy.subject.frame.snapshot.players
        follows = self.seen and all(part.rigid and part.around == "target" for part in self.seen.query.generators)
        return (enemy.last_known or players[0].at) if follows and players else (0.0, 0.0)

    @contextmanager
    def _spending(self) -> Iterator[None]:
        start = time.thread_time()
        try:
            yield
        finally:
            # A long drag must not run up a debt that keeps the marks away for seconds after it.
            self._credit = max(self._credit - (time.thread_time() - start), -_MOST_OWED)

"""Keeping up the futures of a paused game while its values are changed."""

import time

from game.runner.futures import Driver, Future, standing_still
from game.runner.game import Game

# The work in a drawn frame, beside the time that the rest of it takes, by how many frames have passed since the last
# change. A drag stays smooth, and when it rests the trails catch up quickly.
_SLICES = (0.4, 0.8, 2.0, 4.0)
_LONGEST_FRAME = 0.04  # Seconds. Anything longer was a hold-up.
_HEAD_START = 12  # Frames after a change in which other work waits for an unfinished future.


class Futures:
    def __init__(self) -> None:
        self.driver: Driver = standing_still
        self.waits = False  # For a single picture: work each future out whole.
        self.newest: Future | None = None
        self.whole: Future | None = None  # The latest that was finished.
        self.old: Future | None = None  # From before the change, or before the drag that is under way.
        self._seen: tuple[Game, int, int] | None = None  # The game, its tick, and how many commands it has had.
        self._is_stale = False  # `newest` is from before the latest change.
        self._in_drag = False
        self._quiet_frames = 0
        self._worked_until = 0.0

    @property
    def is_current(self) -> bool:
        """Whether `whole` is the future of the game as it is."""
        return self.whole is not None and self.whole is self.newest and not self._is_stale

    @property
    def is_catching_up(self) -> bool:
        return self.newest is not None and not self.is_current and self._quiet_frames < _HEAD_START

    def clear(self) -> None:
        self.newest = self.whole = self.old = self._seen = None
        self._in_drag = False

    def work(self, game: Game, dragging: bool) -> None:
        """Once for each drawn frame, while the game is paused."""
        frame_seconds = min(time.perf_counter() - self._worked_until, _LONGEST_FRAME)
        now = game, game.frame.tick, len(game.commands)
        if self._seen and self._seen[1] != game.frame.tick:
            self.clear()
        if now == self._seen:
            self._quiet_frames += 1
        else:
            if not self._in_drag:
                self.old = self.whole
            self._seen = now
            self._is_stale = self._in_drag = True
            self._quiet_frames = 0
        self._in_drag &= dragging

        # While every frame brings a change, starting again each time would never show more than the first few ticks.
        keeps_changing = dragging and not self._quiet_frames
        if self.newest is None or (self._is_stale and (self.newest.is_whole or not keeps_changing)):
            self.newest = Future(game, self.driver)
            self._is_stale = False
        share = _SLICES[min(self._quiet_frames, len(_SLICES) - 1)]
        self.newest.work(float("inf") if self.waits else share * frame_seconds)
        self._worked_until = time.perf_counter()
        if self.newest.is_whole:
            self.whole = self.newest

"""Going over a stretch of a replay again, to learn what kept one enemy from doing something."""

import time
from collections.abc import Iterator

from game.ai.problems import BadInput
from game.explain.inquiry import Inquiry
from game.records.frame import Frame
from game.records.minds import Minds
from game.records.units import tick_at
from game.runner.game import Game
from game.runner.replaying.differences import difference
from game.runner.replaying.frame_source import Reel
from game.runner.replaying.resimulation import Resimulation

_LEAD_IN = tick_at(2)  # A calm tree ticks seldom, so what stands at the start was decided before it.


class Recall:
    """First it reads the track, which says which nodes decided. Then it simulates, watching, for their values.

    `read` and `watched` are the ticks that each has reached. The second stops where the game no longer plays the same.
    """

    def __init__(self, reel: Reel, again: Resimulation, enemy: str, first: int, last: int) -> None:
        self.ticks = range(first, last + 1)
        self.inquiry = Inquiry(enemy, reel.minds_at(reel.nearest(first - 1)) if first > 1 else Minds())
        self.read = first - 1
        self.watched = first - 1
        self.done = False
        self.reel = reel
        self._again = again
        self._steps = self._run()

    def work(self, seconds: float = float("inf")) -> None:
        deadline = time.perf_counter() + seconds
        for _ in self._steps:
            if time.perf_counter() >= deadline:
                return
        self.done = True

    def _run(self) -> Iterator[None]:
        for tick in self.ticks:
            if self._has(tick):
                self.inquiry.take(self.reel.frame(tick))
            self.read = tick
            yield
        before = max(0, self.ticks.start - 1 - _LEAD_IN)
        while self.reel.kept_before(before) is None and not self._again.reach(before, seconds=0):
            yield
        kept = self.reel.kept_before(before)
        if kept is None:
            return
        game = kept.copy()
        for tick in range(game.frame.tick + 1, self.ticks.stop):
            if not (self._has(tick) and self._play(game, self.reel.frame(tick))):
                self.inquiry.discard_from(tick)
                return
            self.watched = max(self.watched, game.frame.tick)
            yield

    def _has(self, tick: int) -> bool:
        return self.reel.nearest(tick) == tick

    def _play(self, game: Game, recorded: Frame) -> bool:
        try:
            for command in recorded.commands[len(game.commands) :]:
                game.apply(command)
        except BadInput:
            return False
        self.inquiry.watch(game.world)
        return difference(recorded, game.step(recorded.inputs)) is None

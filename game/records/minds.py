"""The enemies' history, gathered from frames. Live games and replays share this."""

from collections.abc import Iterable

from game.ai.why import Dated as Dated
from game.ai.why import History
from game.records.frame import Frame
from game.records.level import Level


class Minds(History):
    """Give it every frame in order. To start mid-game, build it from another's `keyframe()` and level."""

    def __init__(self, keyframe: Iterable[Dated] = (), level: Level | None = None) -> None:
        super().__init__(keyframe)
        self._level = level

    def take(self, frame: Frame) -> None:
        if frame.stage.level is not self._level:
            if self._level is not None:
                self.clear()
            self._level = frame.stage.level
        self.add(frame.tick, frame.thoughts.changes if frame.thoughts else ())

    def copy(self) -> "Minds":
        return Minds(self.keyframe(), self._level)

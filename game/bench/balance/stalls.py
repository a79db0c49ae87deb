"""Enemies that get nowhere, and bots that get nowhere."""

import numpy as np

from game.records import snapshot as seen
from game.records.frame import Frame
from game.records.thoughts import ABSENT, GOAL_X, GOAL_Y
from game.records.units import MILLI, TICKS_PER_SECOND

_FAR_GOAL = 1.0  # Tiles.
_PROGRESS = 0.5  # Tiles.
_BUSY = ("windup", "attack", "stunned")


class Stalls:
    """Times enemies that have a distant goal, are not attacking or stunned, and get nowhere. For one floor."""

    def __init__(self) -> None:
        self.longest, self.where = 0.0, ""
        self._marks = np.zeros((3, 0))  # Where each last made progress, and the tick.

    def watch(self, frame: Frame) -> None:
        assert frame.thoughts
        crowd, goals = frame.snapshot.enemies, frame.thoughts.columns
        if not crowd.names:
            return
        x, y = crowd.columns[seen.X] / MILLI, crowd.columns[seen.Y] / MILLI
        now = np.stack([x, y, np.full(len(x), frame.tick)])
        marks = np.concatenate([self._marks, now[:, self._marks.shape[1] :]], axis=1)
        stalled = (goals[GOAL_X] != ABSENT) & (np.hypot(x - marks[0], y - marks[1]) < _PROGRESS)
        stalled &= np.hypot(goals[GOAL_X] / MILLI - x, goals[GOAL_Y] / MILLI - y) > _FAR_GOAL
        stalled &= ~np.array([pose in _BUSY for pose in crowd.poses])[crowd.columns[seen.POSE]]
        self._marks = np.where(stalled, marks, now)
        row = int(self._marks[2].argmin())
        if (seconds := (frame.tick - self._marks.item(2, row)) / TICKS_PER_SECOND) > self.longest:
            self.longest = seconds
            self.where = f"{crowd.names[row]} on floor {frame.stage.floor} at {frame.tick / TICKS_PER_SECOND:.0f} s"


class Headway:
    """Times a bot that reaches no new cell and sees nothing die or break, so that a hopeless run ends early."""

    def __init__(self) -> None:
        self.idle_seconds = 0.0
        self._visited: set[tuple[int, int, int]] = set()
        self._since = 0

    def watch(self, frame: Frame) -> None:
        x, y = frame.snapshot.players[0].at
        cell = frame.stage.floor, int(x), int(y)
        if cell not in self._visited or any(event.type in ("death", "break") for event in frame.snapshot.events):
            self._visited.add(cell)
            self._since = frame.tick
        self.idle_seconds = (frame.tick - self._since) / TICKS_PER_SECOND

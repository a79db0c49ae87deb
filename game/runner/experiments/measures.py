"""The figures by which `compare` judges one game."""

from typing import NamedTuple

from game.records.frame import Frame
from game.records.level import Level
from game.records.snapshot import ALERT, ALERTS, Event, X, Y
from game.records.units import MILLI, TICKS_PER_SECOND
from game.replay import FaultFinder


class Measure(NamedTuple):
    title: str
    unit: str


MEASURES = {
    "time_to_detection": Measure("time to detection", "s"),
    "damage_dealt": Measure("damage dealt by enemies", "health"),
    "attacks_from_behind": Measure("attacks from behind", "share"),
    "target_switches": Measure("target switches", ""),
    "time_stuck": Measure("time stuck", "s"),
    "damage_taken": Measure("damage taken by enemies", "health"),
    "game_length": Measure("game length", "s"),
}
Figures = dict[str, float | None]

_COMBAT = ALERTS.index("combat")


class Tally:
    """A listener for a Session."""

    def __init__(self) -> None:
        self._tick = self._hits = self._from_behind = self._switches = 0
        self._detected_at: int | None = None
        self._dealt = self._taken = 0.0
        self._level: Level | None = None
        self._targets: dict[int, str] = {}
        self._faults = FaultFinder()

    def __call__(self, frame: Frame) -> None:
        self._tick = frame.tick
        self._faults.take(frame)
        if frame.stage.level is not self._level:
            self._level, self._targets = frame.stage.level, {}
        if self._detected_at is None and (frame.snapshot.enemies.columns[ALERT] == _COMBAT).any():
            self._detected_at = frame.tick
        for change in frame.thoughts.changes if frame.thoughts else ():
            if change.what == "target":
                self._switches += bool(change.name and self._targets.get(change.enemy))
                self._targets[change.enemy] = change.name
        for event in frame.snapshot.events:
            if event.type == "damage":
                self._count_damage(frame, event)

    def figures(self) -> Figures:
        """A game with no detection counts its whole length, and one with no hit has no share from behind."""
        stuck = sum(finding.end - finding.start for finding in self._faults.findings if finding.fault == "stuck")
        return {
            "time_to_detection": (self._detected_at or self._tick) / TICKS_PER_SECOND,
            "damage_dealt": self._dealt,
            "attacks_from_behind": self._from_behind / self._hits if self._hits else None,
            "target_switches": self._switches,
            "time_stuck": stuck / TICKS_PER_SECOND,
            "damage_taken": self._taken,
            "game_length": self._tick / TICKS_PER_SECOND,
        }

    def _count_damage(self, frame: Frame, event: Event) -> None:
        crowd = frame.snapshot.enemies
        victim = next((player for player in frame.snapshot.players if player.name == event.to), None)
        if victim is None:
            self._taken += event.amount or 0
        elif event.by in crowd.names:
            x, y = (crowd.columns[X : Y + 1, crowd.names.index(event.by)] / MILLI).tolist()
            self._dealt += event.amount or 0
            self._hits += 1
            self._from_behind += (x - victim.at[0]) * victim.facing[0] + (y - victim.at[1]) * victim.facing[1] < 0

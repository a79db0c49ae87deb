"""The figures by which one game is judged."""

from typing import NamedTuple

import numpy as np

from game.ai.alerts import COMBAT
from game.ai.params import normalise_key
from game.ai.problems import refuse, suggestion
from game.records.frame import Frame
from game.records.level import Level
from game.records.snapshot import ALERT, HEALTH, Crowd, Event, X, Y
from game.records.units import MILLI, TICKS_PER_SECOND
from game.replay import FaultFinder
from game.runner.experiments.fights import FightLog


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
    "pincers": Measure("pincers", "fights"),
    "surrounds": Measure("surrounds", "fights"),
    "win_rate": Measure("win rate", "share"),
    "findings": Measure("findings", ""),
}
Figures = dict[str, float | None]


def measure_named(typed: str) -> str:
    """The key in MEASURES. Raises BadInput."""
    name = normalise_key(typed)
    if name not in MEASURES:
        raise refuse(f"unknown measure '{typed.strip()}'{suggestion(name, MEASURES)}")
    return name


class Tally:
    """A listener for a Session. With a `kind`, it counts only what enemies of that kind do and suffer."""

    def __init__(self, kind: str | None = None) -> None:
        self._kind = kind
        self._last: Frame | None = None
        self._hits = self._from_behind = self._switches = 0
        self._detected_at: int | None = None
        self._dealt = self._taken = 0.0
        self._level: Level | None = None
        self._targets: dict[int, str] = {}
        self._faults = FaultFinder()
        self._counted: list[bool] = []  # For each finding.
        self._fights = FightLog(kind)

    def __call__(self, frame: Frame) -> None:
        crowd = frame.snapshot.enemies
        self._last = frame
        self._fights(frame)
        self._faults.take(frame)
        self._counted += [self._counts(crowd, found.enemy) for found in self._faults.findings[len(self._counted) :]]
        if frame.stage.level is not self._level:
            self._level = frame.stage.level
            self._targets = {}
        if self._detected_at is None:
            fighting = np.flatnonzero(crowd.columns[ALERT] == COMBAT).tolist()
            if any(self._kind in (None, crowd.kinds[row]) for row in fighting):
                self._detected_at = frame.tick
        for change in frame.thoughts.changes if frame.thoughts else ():
            if change.what == "target" and self._kind in (None, crowd.kinds[change.enemy]):
                self._switches += bool(change.name and self._targets.get(change.enemy))
                self._targets[change.enemy] = change.name
        for event in frame.snapshot.events:
            if event.type == "damage":
                self._count_damage(frame, event)

    def figures(self) -> Figures:
        """A game with no detection counts its whole length, and one with no hit has no share from behind."""
        tick = self._last.tick if self._last else 0
        findings = [found for found, counts in zip(self._faults.findings, self._counted, strict=True) if counts]
        stuck = sum(found.end - found.start for found in findings if found.fault == "stuck")
        fights = [fight for fight in self._fights.fights if not fight.has_boss]
        return {
            "time_to_detection": (self._detected_at or tick) / TICKS_PER_SECOND,
            "damage_dealt": self._dealt,
            "attacks_from_behind": self._from_behind / self._hits if self._hits else None,
            "target_switches": self._switches,
            "time_stuck": stuck / TICKS_PER_SECOND,
            "damage_taken": self._taken,
            "game_length": tick / TICKS_PER_SECOND,
            "pincers": sum(fight.has_pincer for fight in fights),
            "surrounds": sum(fight.has_surround for fight in fights),
            "win_rate": float(self._last is not None and _is_won(self._last)),
            "findings": len(findings),
        }

    def _counts(self, crowd: Crowd, name: str | None) -> bool:
        return self._kind is None or (name in crowd.names and crowd.kinds[crowd.names.index(name)] == self._kind)

    def _count_damage(self, frame: Frame, event: Event) -> None:
        crowd = frame.snapshot.enemies
        victim = next((player for player in frame.snapshot.players if player.name == event.to), None)
        if event.to in crowd.names:
            self._taken += (event.amount or 0) * self._counts(crowd, event.to)
        elif victim and event.by in crowd.names and self._counts(crowd, event.by):
            x, y = (crowd.columns[X : Y + 1, crowd.names.index(event.by)] / MILLI).tolist()
            self._dealt += event.amount or 0
            self._hits += 1
            self._from_behind += (x - victim.at[0]) * victim.facing[0] + (y - victim.at[1]) * victim.facing[1] < 0


def _is_won(frame: Frame) -> bool:
    """A scenario has no outcome of its own, so there the players win by outliving every enemy."""
    snapshot = frame.snapshot
    if snapshot.outcome or frame.stage.floors > 1:
        return snapshot.outcome == "won"
    health = snapshot.enemies.columns[HEALTH]
    return len(health) > 0 and not health.any() and any(player.health > 0 for player in snapshot.players)

"""Likely faults of the AI, found in the track alone."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from game.ai.why.wording import clock, place
from game.explain.idle import IdleFighters
from game.records import snapshot as seen
from game.records import thoughts as thought
from game.records.frame import Frame
from game.records.level import Level
from game.records.thoughts import Thought
from game.records.units import MILLI, Point, tick_at

Fault = Literal["stuck", "dithering", "no point", "tree fault", "never attacks"]

LOOK_EVERY = 15  # Ticks.
_STUCK_FOR, _STUCK_WITHIN, _GOAL_BEYOND = tick_at(2), 0.5, 1.0  # Ticks, tiles, tiles.
_BLOCKED_TIMES = 2
_RETURNS = 3  # To the point or target before last.
_SAME_POINT = 0.6  # Tiles.
_EMPTY_TIMES, _EMPTY_FOR = 4, tick_at(5)
_LINGERS = tick_at(1)  # After its latest sign, a finding still counts as under way.
_LATELY = tick_at(6)  # Repeats count while they come within this long, and a finding then grows.


@dataclass
class Finding:
    fault: Fault
    enemy: str
    start: int
    end: int
    text: str  # Follows the enemy's name.

    def is_under_way(self, tick: int) -> bool:
        return self.start <= tick <= self.end + _LINGERS

    def __str__(self) -> str:
        span = clock(self.start) + (f" to {clock(self.end)}" if self.end > self.start else "")
        return f"{span}: {self.enemy} {self.text}"


@dataclass
class _Notes:
    """What one enemy has done lately."""

    anchor: tuple[int, Point] | None = None  # Since when it has been trying to leave where.
    target_before: deque[str] = field(default_factory=lambda: deque(maxlen=2))
    points_before: dict[str, deque[Point]] = field(default_factory=lambda: defaultdict(lambda: deque(maxlen=2)))
    repeats: dict[str, deque[int]] = field(default_factory=lambda: defaultdict(deque))
    empty: dict[str, tuple[int, Thought]] = field(default_factory=dict)  # Running queries that have no point.
    open: dict[str, Finding] = field(default_factory=dict)


class FaultFinder:
    """Give it every frame in order. `findings` grows, and the end of a finding moves on while the fault lasts."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self._level: Level | None = None
        self._notes: dict[int, _Notes] = defaultdict(_Notes)
        self._idle = IdleFighters()
        self._tick = 0
        self._names: tuple[str, ...] = ()

    def take(self, frame: Frame) -> None:
        if frame.stage.level is not self._level or frame.tick > self._tick + 1:  # A gap may hide anything.
            self._level = frame.stage.level
            self._notes.clear()
            self._idle = IdleFighters()
        self._tick, self._names = frame.tick, frame.snapshot.enemies.names
        for event in frame.snapshot.events:
            if event.type == "fault":
                text = f"met a fault in its tree: {event.name}"
                self.findings.append(Finding("tree fault", event.by or "", frame.tick, frame.tick, text))
            elif event.type == "windup" and event.by in self._names:
                self._idle.note_attack(self._names.index(event.by))
        for change in frame.thoughts.changes if frame.thoughts else ():
            self._consider(change)
        # The floor stands still while upgrades are chosen.
        if frame.tick % LOOK_EVERY == 0 and not any(player.offers for player in frame.snapshot.players):
            self._look_for_stuck(frame)
            for row, since, text in self._idle.look(frame, LOOK_EVERY):
                self._report(row, "never attacks", "never attacks", since, text)
                self._notes[row].open["never attacks"].text = text
            for notes in self._notes.values():
                for since, change in notes.empty.values():
                    if frame.tick - since >= _EMPTY_FOR:
                        self._report_empty(change, since)

    def _consider(self, change: Thought) -> None:
        if change.what == "statuses":
            self._idle.note_statuses(self._tick, change)
        elif change.what == "query":
            self._consider_query(change)
        elif change.what in ("branch", "died"):
            notes = self._notes[change.enemy]
            notes.empty = {name: e for name, e in notes.empty.items() if set(e[1].nodes) & set(change.nodes)}
        elif change.what == "goal" and change.detail == "blocked":
            if since := self._repeated(change.enemy, "blocked", _BLOCKED_TIMES):
                text = f"is stuck: its way to {place(change.at)} keeps being blocked"
                self._report(change.enemy, "stuck", "stuck", since, text)
        elif change.what == "target" and change.name:
            before = self._notes[change.enemy].target_before
            returned = len(before) == 2 and before[0] == change.name != before[1]
            if returned and (since := self._repeated(change.enemy, "target", _RETURNS)):
                text = f"dithers between the targets {before[0]} and {before[1]}"
                self._report(change.enemy, "dithering", "target", since, text)
            before.append(change.name)

    def _consider_query(self, change: Thought) -> None:
        notes, name = self._notes[change.enemy], change.name
        if change.at is None:
            notes.empty.setdefault(name, (self._tick, change))
            if since := self._repeated(change.enemy, f"empty {name}", _EMPTY_TIMES):
                self._report_empty(change, since)
            return
        notes.empty.pop(name, None)
        notes.repeats.pop(f"empty {name}", None)
        before = notes.points_before[name]
        if before and math.dist(before[-1], change.at) < _SAME_POINT:
            return
        returned = len(before) == 2 and math.dist(before[0], change.at) < _SAME_POINT
        if returned and (since := self._repeated(change.enemy, f"point {name}", _RETURNS)):
            text = f"dithers between {place(before[0])} and {place(before[1])}, points of the query '{name}'"
            self._report(change.enemy, "dithering", f"point {name}", since, text)
        before.append(change.at)

    def _look_for_stuck(self, frame: Frame) -> None:
        """Stuck: on the move, with a goal some way off, and getting nowhere."""
        if frame.thoughts is None:
            return
        crowd, goals = frame.snapshot.enemies, frame.thoughts.columns[thought.GOAL_X : thought.GOAL_Y + 1]
        places = crowd.columns[seen.X : seen.Y + 1] / MILLI
        moving = [index for index, pose in enumerate(crowd.poses) if pose in ("walk", "run")]
        trying = np.isin(crowd.columns[seen.POSE], moving) & (goals[0] != thought.ABSENT)
        trying &= np.hypot(*(goals / MILLI - places)) > _GOAL_BEYOND
        for row, notes in self._notes.items():
            notes.anchor = notes.anchor if row < len(trying) and trying[row] else None
        for row, (x, y) in zip(np.flatnonzero(trying).tolist(), places.T[trying].tolist(), strict=True):
            notes = self._notes[row]
            if notes.anchor is None or math.dist(notes.anchor[1], (x, y)) > _STUCK_WITHIN:
                notes.anchor = frame.tick, (x, y)
            elif frame.tick - notes.anchor[0] >= _STUCK_FOR:
                text = f"is stuck at {place((x, y))}, on its way to {place(frame.thoughts.place(thought.GOAL_X, row))}"
                self._report(row, "stuck", "stuck", notes.anchor[0], text)

    def _repeated(self, row: int, topic: str, times: int) -> int | None:
        """Count one more. If that makes enough of them lately, the tick of the first."""
        ticks = self._notes[row].repeats[topic]
        ticks.append(self._tick)
        while ticks[0] < self._tick - _LATELY:
            ticks.popleft()
        return ticks[0] if len(ticks) >= times else None

    def _report_empty(self, change: Thought, since: int) -> None:
        text = f"keeps finding no point with the query '{change.name}': {change.detail}"
        self._report(change.enemy, "no point", f"empty {change.name}", since, text)

    def _report(self, row: int, fault: Fault, topic: str, since: int, text: str) -> None:
        opened = self._notes[row].open
        if topic in opened and opened[topic].end >= since:
            opened[topic].end = self._tick
        elif row < len(self._names):
            opened[topic] = Finding(fault, self._names[row], since, self._tick, text)
            self.findings.append(opened[topic])

"""The last two snapshots, to draw between, and the recent events that are still showing."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from game.ai.space import Floats
from game.records.snapshot import Event, Shot, Snapshot, X, Y
from game.records.units import MILLI, TICKS_PER_SECOND, Point

HISTORY_TICKS = 3 * TICKS_PER_SECOND  # After a seek, this many snapshots bring back every effect.

# How long each type of event shows, in seconds. A wind-up shows until it lands.
LIFETIMES = {
    "noise": 2.8,  # Longer than its ring, so that a repeat is known for one.
    "alarm": 2.8,
    "callout": 2.2,
    "damage": 0.5,
    "death": 0.8,
    "shot": 0.12,
    "impact": 0.3,
    "blast": 0.5,
    "noticed": HISTORY_TICKS / TICKS_PER_SECOND,
    "heal": 0.7,
    "break": 0.7,
    "pickup": 1.2,
    "windup": 0.0,
    **dict.fromkeys(("unlock", "sealed", "earned", "upgrade"), HISTORY_TICKS / TICKS_PER_SECOND),
}
_MOST_OF_A_TYPE = 24  # On one tick.
_LONGEST_STRIDE = 3.0  # A longer step is a jump, such as a drag in the sandbox, and is not smoothed.
_EARSHOT = 36.0  # Tiles from which a callout is heard and shown.


def in_earshot(callout: Event, listener: Point) -> bool:
    return math.dist(callout.at or listener, listener) <= _EARSHOT


class Effect(NamedTuple):
    event: Event
    tick: int
    lifetime: float
    at: Point  # The event's own place, or else that of whoever it happened to.
    source: Point  # Where `by` stood.
    seed: int

    def age(self, now: float) -> float:
        """Seconds since it began. The frames that lead up to its tick already show it."""
        return max(0.0, now - self.tick + 1) / TICKS_PER_SECOND


class Playback:
    def __init__(self, snapshot: Snapshot) -> None:
        self.previous = self.current = snapshot
        self.effects: list[Effect] = []
        self._named: tuple[str, ...] = ()
        self._indices: dict[str, int] = {}
        self._add_effects()

    def take(self, snapshot: Snapshot) -> None:
        """A repeated tick, as from an edit while paused, adds no effects; an earlier one drops them all."""
        last = self.current
        self.previous, self.current = last if snapshot.tick > last.tick else snapshot, snapshot
        if snapshot.tick != last.tick:
            lasting = (effect for effect in self.effects if effect.age(snapshot.tick - 1) < effect.lifetime)
            self.effects = list(lasting) if snapshot.tick > last.tick else []
            self._add_effects()

    def now(self, alpha: float) -> float:
        return self.previous.tick + (self.current.tick - self.previous.tick) * alpha

    def enemy_index(self, name: str | None) -> int | None:
        if self.current.enemies.names is not self._named:
            self._named = self.current.enemies.names
            self._indices = {name: index for index, name in enumerate(self._named)}
        return self._indices.get(name or "")

    def enemies_at(self, alpha: float) -> Floats:
        """Rows of x and y."""
        at = self.current.enemies.columns[X : Y + 1] / MILLI
        shared = min(at.shape[1], self.previous.enemies.columns.shape[1])
        step = at[:, :shared] - self.previous.enemies.columns[X : Y + 1, :shared] / MILLI
        at[:, :shared] -= step * ((1 - alpha) * (np.abs(step).max(axis=0) < _LONGEST_STRIDE))
        return at

    def player_at(self, index: int, alpha: float) -> Point:
        at = self.current.players[index].at
        return _between(self.previous.players[index].at, at, alpha) if index < len(self.previous.players) else at

    def shots_at(self, alpha: float) -> list[tuple[Shot, Point]]:
        before = {shot.id: shot.at for shot in self.previous.shots}
        return [(shot, _between(before.get(shot.id, shot.at), shot.at, alpha)) for shot in self.current.shots]

    def _add_effects(self) -> None:
        snapshot, counts = self.current, Counter[str]()
        players = {player.name: player.at for player in snapshot.players}
        friends = {*players, *(sentry.name for sentry in snapshot.sentries)}
        events = [
            event
            for event in snapshot.events
            if event.type in LIFETIMES and (event.type != "noise" or event.by in friends)
        ]
        # What involves a player comes first, so that a crowd cannot push it out.
        for order, event in enumerate(sorted(events, key=lambda e: e.by not in players and e.to not in players)):
            counts[event.type] += 1
            if counts[event.type] > _MOST_OF_A_TYPE:
                continue
            source = players.get(event.by or "") or self._enemy_place(event.by)
            if at := event.at or players.get(event.to or "") or self._enemy_place(event.to) or source:
                lifetime = LIFETIMES[event.type] or event.amount or 0.0
                self.effects.append(
                    Effect(event, snapshot.tick, lifetime, at, source or at, snapshot.tick * 61 + order)
                )

    def _enemy_place(self, name: str | None) -> Point | None:
        index, columns = self.enemy_index(name), self.current.enemies.columns
        return None if index is None else (int(columns[X, index]) / MILLI, int(columns[Y, index]) / MILLI)


def _between(start: Point, end: Point, alpha: float) -> Point:
    if math.dist(start, end) >= _LONGEST_STRIDE:
        return end
    return start[0] + (end[0] - start[0]) * alpha, start[1] + (end[1] - start[1]) * alpha

"""Dodging as a person does: after a moment, and not always."""

from typing import NamedTuple

from game.ai.rng import Rng
from game.ai.space import Grid, can_walk, direction, distance, line_clear
from game.ai.space.geometry import along, dot, turned
from game.records.snapshot import Event, PlayerView, Shot, Snapshot, X, Y
from game.records.units import MILLI, Point, tick_at

REACTION = 18  # Ticks.
_NOTICES = 0.5  # The share of attacks that it tries to dodge.
_MELEE = 3.2  # Tiles within which a wind-up is taken for a blow.
_EARLY = 6  # Ticks before the blow at which to roll.
_CHARGE_PACE = 5  # Ticks for each tile of a charge, roughly.
_SHOT_NEAR, _SHOT_WIDTH = 1.5, 0.5
_ROLL = 2.0  # Tiles of room that a roll needs.


class _Blow(NamedTuple):
    roll_at: int
    heading: Point


class Reflexes:
    def __init__(self, dice: Rng) -> None:
        self._dice = dice
        self._tick = -1
        self._blows: list[_Blow] = []
        self._last_shot = 0

    def dodge(self, grid: Grid, snapshot: Snapshot, me: PlayerView) -> Point | None:
        """Which way to roll now, if at all."""
        if snapshot.tick == self._tick:
            return None
        self._tick = snapshot.tick
        for event in snapshot.events:
            if event.type == "windup" and event.at and distance(event.at, me.at) < _MELEE:
                self._expect(grid, snapshot, me, event)
        due = [blow.heading for blow in self._blows if blow.roll_at <= self._tick]
        if due:
            self._blows = [blow for blow in self._blows if blow.roll_at > self._tick]
        due += [shot.heading for shot in snapshot.shots if shot.hostile and self._minds(shot, me)]
        if not due:
            return None
        side = self._dice.pick((1, -1))
        ways = [turned(due[0], side * turn) for turn in (80, -80, 40, -40, 0, 130, -130)]
        return next((way for way in ways if can_walk(grid, me.at, along(me.at, way, _ROLL), 0.25)), ways[0])

    def _expect(self, grid: Grid, snapshot: Snapshot, me: PlayerView, windup: Event) -> None:
        crowd = snapshot.enemies
        if windup.by not in crowd.names:
            return
        row = crowd.names.index(windup.by)
        start = crowd.columns.item(X, row) / MILLI, crowd.columns.item(Y, row) / MILLI
        gap, lands = distance(start, me.at), tick_at(windup.amount or 0)
        if (windup.radius or gap < _MELEE) and line_clear(grid, start, me.at) and self._dice.share() < _NOTICES:
            lands += round(gap * _CHARGE_PACE / 2) if windup.radius else 0
            delay = max(lands - _EARLY + self._dice.below(7) - 3, REACTION)
            self._blows.append(_Blow(self._tick + delay, direction(start, me.at, (1.0, 0.0))))

    def _minds(self, shot: Shot, me: PlayerView) -> bool:
        """Each shot gets one chance, as it comes near."""
        if shot.lands_at or shot.id == self._last_shot or distance(shot.at, me.at) > _SHOT_NEAR:
            return False
        offset = me.at[0] - shot.at[0], me.at[1] - shot.at[1]
        if dot(offset, shot.heading) <= 0 or abs(dot(offset, turned(shot.heading, 90))) > _SHOT_WIDTH:
            return False
        self._last_shot = shot.id
        return self._dice.share() < _NOTICES

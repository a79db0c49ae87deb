"""Frames as messages and back. Each tick says only what the one before it did not.

The crowd's columns travel as their difference from a guess: that everyone keeps their velocity and all else stays.
The differences are small, so they are sent as byte planes, which compress well.
"""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.net.checks import check_snapshot, check_stage, check_values
from game.net.messages import Malformed, NewLooks, NewStage, Own, Tick
from game.records.byte_planes import from_planes, to_planes
from game.records.frame import Frame
from game.records.snapshot import CROWD_COLUMNS, Crowd, Look, Snapshot, Stage, X, Y

_Columns = NDArray[np.int32]
_NOBODY = Crowd((), (), (), np.zeros((CROWD_COLUMNS, 0), np.int32))
_BEFORE_THE_GAME = Snapshot(-1, (), _NOBODY)


class Update(NamedTuple):
    frame: Frame
    own: Own


class _Guess:
    """Host and guest each keep one, and they stay alike."""

    def __init__(self) -> None:
        self._last = self._next = _NOBODY.columns

    def columns(self, enemies: int) -> _Columns:
        if enemies != self._last.shape[1]:
            kept = self._last[:, :enemies]
            self._last = self._next = np.pad(kept, ((0, 0), (0, enemies - kept.shape[1])))
        return self._next

    def learn(self, columns: _Columns) -> None:
        self._next = columns.copy()
        self._next[X : Y + 1] += columns[X : Y + 1] - self._last[X : Y + 1]
        self._last = columns


class TickWriter:
    """One for each guest."""

    def __init__(self) -> None:
        self._stage: Stage | None = None
        self._last, self._guess = _BEFORE_THE_GAME, _Guess()

    def write(self, frame: Frame, own: Own) -> list[NewStage | NewLooks | Tick]:
        now, last, crowd = frame.snapshot, self._last, frame.snapshot.enemies
        miss = crowd.columns - self._guess.columns(len(crowd.names))
        self._guess.learn(crowd.columns)
        tick = Tick(
            now.tick,
            own,
            now.players,
            now.shots,
            now.events,
            now.outcome,
            None if _roster(crowd) == _roster(last.enemies) else _roster(crowd),
            None if now.props == last.props else now.props,
            None if now.edits == last.edits else now.edits,
            to_planes(miss),
            None if now.sentries == last.sentries else now.sentries,
        )
        old, self._stage, self._last = self._stage, frame.stage, now
        if frame.stage is old:
            return [tick]
        if old and old.level is frame.stage.level:
            return [NewLooks(frame.stage.looks), tick]
        return [NewStage(frame.stage), tick]


class TickReader:
    """What it returns has been checked, and is safe to draw. Raises Malformed."""

    def __init__(self) -> None:
        self._stage: Stage | None = None
        self._last, self._guess = _BEFORE_THE_GAME, _Guess()
        self._slot: int | None = None

    def set_stage(self, stage: Stage) -> None:
        check_stage(stage)
        self._stage = stage

    def set_looks(self, looks: dict[str, Look]) -> None:
        if self._stage is None:
            raise Malformed("there is no stage yet")
        self.set_stage(replace(self._stage, looks=looks))

    def read(self, tick: Tick) -> Update:
        last = self._last
        if self._stage is None or tick.tick <= last.tick:
            raise Malformed("a tick is out of order")
        if self._slot not in (None, tick.own.slot):
            raise Malformed("your player has changed")
        check_values(tick)
        names, kinds, poses = tick.roster or _roster(last.enemies)
        snapshot = Snapshot(
            tick.tick,
            tick.players,
            Crowd(names, kinds, poses, self._columns(tick.columns, len(names))),
            last.props if tick.props is None else tick.props,
            tick.shots,
            tick.events,
            last.edits if tick.edits is None else tick.edits,
            tick.outcome,
            last.sentries if tick.sentries is None else tick.sentries,
        )
        check_snapshot(snapshot, tick.own, self._stage.level)
        self._last, self._slot = snapshot, tick.own.slot
        return Update(Frame(self._stage, snapshot), tick.own)

    def _columns(self, data: bytes, enemies: int) -> _Columns:
        if len(data) != 4 * CROWD_COLUMNS * enemies:
            raise Malformed("the enemies' columns do not fit their number")
        columns: _Columns = self._guess.columns(enemies) + from_planes(data).reshape(CROWD_COLUMNS, enemies)
        self._guess.learn(columns)
        return columns


def _roster(crowd: Crowd) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    return crowd.names, crowd.kinds, crowd.poses

"""A guest's own player: moved at once with the host's movement function, and corrected when the host has spoken."""

import math
from collections import deque

from msgspec.structs import replace

from game.net.ticks import Update
from game.records.input import GAITS, RUN, SNEAK, WALK, Input
from game.records.snapshot import PlayerView, Snapshot
from game.records.terrain import snapshot_grid
from game.records.units import Point
from game.sim.player.move import move_player

MOST_AHEAD = 60  # Ticks. With a host that is paused or out of reach, the player stops here.

_EASE = 0.8  # The share of a correction that is still to be made after a tick.
_JUMP = 2.0  # Tiles. A larger correction is made at once.


class Prediction:
    def __init__(self, first: Update) -> None:
        self._update, self._motion = first, first.own.motion
        self._grid = snapshot_grid(first.frame.stage.level, first.frame.snapshot)
        self._unconfirmed: deque[Input] = deque()
        self._inputs_made = 0
        self._error: Point = (0.0, 0.0)
        self._pose, self._pose_since = "idle", first.frame.tick

    @property
    def has_room(self) -> bool:
        return len(self._unconfirmed) < MOST_AHEAD

    def correct(self, update: Update) -> None:
        """Start again from the host's word, and redo the input that it had not yet used."""
        old, new, believed = self._update.frame, update.frame, self._motion.at
        same_level = new.stage.level is old.stage.level
        if not same_level or new.snapshot.props is not old.snapshot.props or new.snapshot.edits != old.snapshot.edits:
            self._grid = snapshot_grid(new.stage.level, new.snapshot)
        self._update, self._motion = update, update.own.motion
        while self._unconfirmed and len(self._unconfirmed) > self._inputs_made - update.own.inputs_used:
            self._unconfirmed.popleft()
        for given in self._unconfirmed:
            self._move(given)
        error = (self._error[0] + believed[0] - self._motion.at[0], self._error[1] + believed[1] - self._motion.at[1])
        self._error = error if same_level and math.hypot(*error) < _JUMP else (0.0, 0.0)

    def act(self, given: Input) -> None:
        self._unconfirmed.append(given)
        self._inputs_made += 1
        start = self._motion.at
        self._move(given)
        self._error = (self._error[0] * _EASE, self._error[1] * _EASE)
        moving = math.dist(start, self._motion.at) > 1e-9 or given.gait == SNEAK
        gait = WALK if given.gait == RUN and self._motion.winded else given.gait
        pose = "dodge" if self._motion.dodge else GAITS[gait] if moving else "idle"
        if pose != self._pose:
            self._pose, self._pose_since = pose, self._update.frame.tick

    def player(self) -> PlayerView:
        """The host's view of the player, moved on to now."""
        snapshot = self._update.frame.snapshot
        seen = snapshot.players[self._update.own.slot]
        at = (self._motion.at[0] + self._error[0], self._motion.at[1] + self._error[1])
        seen = replace(seen, at=at, facing=self._motion.facing)
        if self._can_move(snapshot) and seen.pose != "strike":
            return replace(seen, pose=self._pose, pose_since=self._pose_since)
        return seen

    def _can_move(self, snapshot: Snapshot) -> bool:
        on_the_stairs = any(player.offers for player in snapshot.players)
        return snapshot.players[self._update.own.slot].health > 0 and not on_the_stairs and not snapshot.outcome

    def _move(self, given: Input) -> None:
        if self._can_move(self._update.frame.snapshot):
            self._motion = move_player(self._grid, self._motion, self._update.own.pace, given).motion

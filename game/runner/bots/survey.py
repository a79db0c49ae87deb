"""A snapshot, arranged for the questions that a bot asks."""

from typing import NamedTuple

import numpy as np

from game.ai.space import Ints, distance, length, lines_clear, reachable
from game.records import snapshot as seen
from game.records.snapshot import ALERTS, Look, Prop, Snapshot, Stage
from game.records.terrain import snapshot_grid
from game.records.units import MILLI, Point
from game.runner.wayfinding import Wayfinder

_UNKNOWN = Look("", "#ffffff", 0.35, ())
_MOST_CONSIDERED = 24


class Foe(NamedTuple):
    row: int
    at: Point
    facing: Point
    gap: float  # Tiles from the bot.
    health: float
    alert: str
    pose: str
    look: Look
    in_line: bool  # No wall, crate or closed door is between them.


class Survey:
    """One floor. It keeps its grid, and so the path fields, while doors swing."""

    def __init__(self, stage: Stage, snapshot: Snapshot, slot: int) -> None:
        self.stage, self.snapshot, self.me = stage, snapshot, snapshot.players[slot]
        self.grid = snapshot_grid(stage.level, snapshot)
        self.ways = Wayfinder()

    def update(self, stage: Stage, snapshot: Snapshot, slot: int) -> None:
        before = self.snapshot
        self.stage, self.snapshot, self.me = stage, snapshot, snapshot.players[slot]
        if snapshot.props != before.props or snapshot.edits != before.edits:
            flags = snapshot_grid(stage.level, snapshot).flags
            for row, column in np.argwhere(flags != self.grid.flags).tolist():
                self.grid.set(column, row, int(flags[row, column]))

    def listen(self, snapshot: Snapshot) -> None:
        """Called on every tick, since an event lasts for only one. Sounds tell nothing to a bot that sees all."""

    def props(self, wanted: str) -> list[Prop]:
        """Nearest first."""
        found = (prop for prop in self.snapshot.props if prop.type == wanted)
        return sorted(found, key=lambda prop: distance(prop.at, self.me.at))

    def lit_wards(self) -> list[Prop]:
        """Those that keep the way on locked, nearest first."""
        return [ward for ward in self.props("ward") if ward.state == "lit"]

    def can_reach(self, at: Point) -> bool:
        return bool(reachable(self.grid, self.me.at, np.array([at[0]]), np.array([at[1]]))[0])

    def foes(self, within: float) -> list[Foe]:
        """The nearest living enemies, nearest first."""
        return self._nearest(np.flatnonzero(self.snapshot.enemies.columns[seen.HEALTH] > 0), within)

    def quarry(self) -> Foe | None:
        """Whom to hunt: a boss before the others, and those that can be walked to before those that cannot."""
        crowd = self.snapshot.enemies
        living = crowd.columns[seen.HEALTH] > 0
        bosses = np.array([self.stage.looks.get(kind, _UNKNOWN).boss for kind in crowd.kinds], np.bool_)
        joined = reachable(self.grid, self.me.at, crowd.columns[seen.X] / MILLI, crowd.columns[seen.Y] / MILLI)
        for group in (living & bosses, living & joined, living):
            if group.any():
                return self._nearest(np.flatnonzero(group), np.inf, most=1)[0]
        return None

    def _nearest(self, rows: Ints, within: float, most: int = _MOST_CONSIDERED) -> list[Foe]:
        crowd, (my_x, my_y) = self.snapshot.enemies, self.me.at
        x, y = crowd.columns[seen.X, rows] / MILLI, crowd.columns[seen.Y, rows] / MILLI
        gaps = length(x - my_x, y - my_y)
        order = np.argsort(gaps, kind="stable")[:most]
        order = order[gaps[order] <= within]
        if not len(order):
            return []
        clear = lines_clear(self.grid, my_x, my_y, x[order], y[order]).tolist()
        each = zip(rows[order].tolist(), crowd.columns[:, rows[order]].T.tolist(), gaps[order].tolist(), strict=True)
        return [
            Foe(
                row,
                (values[seen.X] / MILLI, values[seen.Y] / MILLI),
                (values[seen.FACING_X] / MILLI, values[seen.FACING_Y] / MILLI),
                gap,
                values[seen.HEALTH] / MILLI,
                ALERTS[values[seen.ALERT]],
                crowd.poses[values[seen.POSE]],
                self.stage.looks.get(crowd.kinds[row], _UNKNOWN),
                in_line,
            )
            for (row, values, gap), in_line in zip(each, clear, strict=True)
        ]

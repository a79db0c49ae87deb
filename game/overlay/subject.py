"""What the overlay looks at."""

import math
from dataclasses import dataclass

import numpy as np

from game.records import snapshot as seen
from game.records.frame import Frame
from game.records.minds import Minds
from game.records.thoughts import LAST_KNOWN_X, TARGET, KindLegend, SquadView
from game.records.units import MILLI, Point
from game.runner.game import Game


@dataclass(frozen=True)
class Subject:
    """`game` must be at the same tick as `frame`. While there is none, `reason` says why."""

    frame: Frame
    minds: Minds
    game: Game | None = None
    reason: str = ""
    paused: bool = False

    def row_of(self, name: str | None) -> int | None:
        names = self.frame.snapshot.enemies.names
        return names.index(name) if name in names else None

    def living(self) -> list[int]:
        rows: list[int] = np.flatnonzero(self.frame.snapshot.enemies.columns[seen.HEALTH] > 0).tolist()
        return rows

    def nearest(self, at: Point, within: float = math.inf) -> int | None:
        """The living enemy that is nearest a place."""
        columns = self.frame.snapshot.enemies.columns
        gaps = np.hypot(columns[seen.X] / MILLI - at[0], columns[seen.Y] / MILLI - at[1])
        gaps[columns[seen.HEALTH] <= 0] = np.inf
        return int(gaps.argmin()) if len(gaps) and gaps.min() < within else None


@dataclass(frozen=True)
class Enemy:
    """One enemy of a Subject."""

    subject: Subject
    row: int

    @property
    def name(self) -> str:
        return self.subject.frame.snapshot.enemies.names[self.row]

    @property
    def kind(self) -> str:
        return self.subject.frame.snapshot.enemies.kinds[self.row]

    @property
    def health(self) -> float:
        return self._column(seen.HEALTH) / MILLI

    @property
    def alert(self) -> int:
        return self._column(seen.ALERT)

    @property
    def awareness(self) -> float:
        return self._column(seen.AWARENESS) / MILLI

    @property
    def facing(self) -> Point:
        return self._column(seen.FACING_X) / MILLI, self._column(seen.FACING_Y) / MILLI

    @property
    def legend(self) -> KindLegend | None:
        legend = self.subject.frame.legend
        return legend.kinds.get(self.kind) if legend else None

    @property
    def target(self) -> int | None:
        thoughts = self.subject.frame.thoughts
        slot = int(thoughts.columns[TARGET, self.row]) if thoughts else -1
        return slot if slot >= 0 else None

    @property
    def squad(self) -> SquadView | None:
        thoughts = self.subject.frame.thoughts
        return thoughts.squad_of(self.row) if thoughts else None

    @property
    def last_known(self) -> Point | None:
        thoughts = self.subject.frame.thoughts
        return thoughts.place(LAST_KNOWN_X, self.row) if thoughts else None

    @property
    def statuses(self) -> str:
        """A letter for each node of the outline."""
        size = len(self.legend.outline) if self.legend else 0
        latest = self.subject.minds.latest(self.row, "statuses")
        return latest[1].detail if latest and len(latest[1].detail) == size else "-" * size

    @property
    def latest_query(self) -> str | None:
        latest = self.subject.minds.latest(self.row, "query")
        return latest[1].name if latest else None

    def _column(self, column: int) -> int:
        return int(self.subject.frame.snapshot.enemies.columns[column, self.row])

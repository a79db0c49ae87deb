"""Picks a point for one asker after another, so that each sees what those before it took."""

from typing import NamedTuple

import numpy as np

from ..chance import mix
from ..space import Flags, Floats, length
from .bases import SLACK
from .claims import TAKEN, Crowd, gaps, limit
from .sheet import Sheet, hundredths

# A rank is the total in hundredths times this, less the distance to the asker: one argmax then breaks ties too.
_STEP = 16384.0
OUT = -TAKEN / 2  # Ranks below this are rejected or taken.


class Choice(NamedTuple):
    column: int  # -1: nothing is free.
    ranks: Floats
    held_is_free: bool


class Layout:
    """One row of points, and the claims that lie on it. Askers with the same points share one."""

    def __init__(self, x: Floats, y: Floats, claims: Floats, spacing: float, askers: int) -> None:
        self.x, self.y, self.limit = x, y, limit(spacing)
        self.owners: list[int] = claims[0].astype(np.int64).tolist()
        self.covers: Flags = gaps(claims[1], claims[2], x, y) < limit(np.maximum(claims[3], spacing)[:, None])
        self.penalty: Floats = np.count_nonzero(self.covers, axis=0) * TAKEN
        self.rows = dict(zip(self.owners, range(len(self.owners)), strict=True))
        self._pairs = (gaps(x, y, x, y) < self.limit) * TAKEN if askers * 8 > len(x) else None

    def own(self, asker: int) -> Floats | None:
        """The part of the penalty that an asker's own claim makes."""
        row = self.rows.get(asker)
        return None if row is None else self.covers[row] * TAKEN

    def take(self, column: int) -> None:
        if self._pairs is None:
            one = slice(column, column + 1)
            self.penalty += (gaps(self.x[one], self.y[one], self.x, self.y)[0] < self.limit) * TAKEN
        else:
            self.penalty += self._pairs[column]


class Chooser:
    """Call `choose` for each row in order, and `commit` for each choice that stands."""

    def __init__(self, sheet: Sheet, crowd: Crowd) -> None:
        self.sheet, self.crowd = sheet, crowd
        self.settings, self.tickets = sheet.query.settings, sheet.batch.tickets
        points, askers = sheet.points, sheet.batch.askers
        self.shared = len(points.x) == 1
        self.claiming = self.tickets[0].claim
        self.pairs = 0  # Distances taken between points and others' claims or goals, for the budget.
        self._handicap = length(points.x - askers.x, points.y - askers.y)
        if not sheet.passed.all():
            self._handicap = self._handicap + ~sheet.passed * TAKEN
        self._ranks = None if sheet.query.spacings else hundredths(sheet.sums) * _STEP - self._handicap
        self.layout: Layout | None = None
        self._own: Floats | None = None
        self._goal_gaps: Floats | None = None
        self._goal_rows: dict[int, int] = {}
        # What the spacing tests made of the latest row.
        self.room: Floats | None = None
        self.spacing_scores: dict[str, Floats] = {}
        self.spacing_failures: dict[str, Flags] = {}

    def choose(self, row: int, thorough: bool = False) -> Choice:
        ticket, held = self.tickets[row], self.sheet.held[row]
        penalty: Floats | float = 0.0
        if self.claiming:
            layout = self.layout if self.layout and self.shared else self._lay_out(row)
            self._own = layout.own(ticket.asker)
            penalty = layout.penalty if self._own is None else layout.penalty - self._own
        if self._ranks is not None:
            ranks = self._ranks[row % len(self._ranks)] - penalty
        else:
            ranks = -self._handicap[row % len(self._handicap)] - penalty
            if thorough or ranks.max() > OUT:
                ranks += self._spaced(row)
        held_is_free = held >= 0 and ranks.item(held) > OUT
        if held_is_free and ticket.fresh and np.count_nonzero(ranks > OUT) > 1:
            ranks[held] -= TAKEN
        best = int(ranks.argmax())
        if ranks.item(best) < OUT:
            return Choice(-1, ranks, False)
        slack = self.settings.near_best * 100 if self.settings.result == "random" else 0.0
        if held_is_free and not ticket.fresh:
            lead = total_of(ranks.item(best)) - total_of(ranks.item(held))
            if lead <= self.settings.switch_margin * 100 + slack + SLACK:
                return Choice(held, ranks, True)
        if self.settings.result == "random":
            near = np.flatnonzero(np.ceil(ranks / _STEP) >= total_of(ranks.item(best)) - slack - SLACK)
            best = int(near[mix(self.sheet.batch.scene.seed, ticket.asker, ticket.salt) % len(near)])
        return Choice(best, ranks, held_is_free)

    def commit(self, row: int, column: int, x: float, y: float) -> None:
        asker = self.tickets[row].asker
        if self.layout:
            self.crowd.claim(asker, x, y, self.settings.claim_spacing)
            if self.shared:
                if self._own is not None:
                    self.layout.penalty -= self._own
                self.layout.take(column)
        if self._goal_gaps is not None and self.shared:
            points = self.sheet.points
            own = self._goal_rows.get(asker, len(self._goal_rows) + row)
            self._goal_gaps[own] = gaps(np.array([x]), np.array([y]), points.x[0], points.y[0])[0]

    def give_up(self) -> None:
        """The latest asker holds nothing any more."""
        if self.layout and self._own is not None:
            self.layout.penalty -= self._own

    def _lay_out(self, row: int) -> Layout:
        points, spacing = self.sheet.points, self.settings.claim_spacing
        x, y = points.x[row % len(points.x)], points.y[row % len(points.y)]
        claims = self.crowd.claims.near(*self._real(row), spacing)
        self.pairs += claims.shape[1] * len(x)
        self.layout = Layout(x, y, claims, spacing, len(self.tickets) if self.shared else 0)
        return self.layout

    def _real(self, row: int) -> tuple[Floats, Floats]:
        """A row's points without its padding, which may lie anywhere."""
        points = self.sheet.points
        x, y = points.x[row % len(points.x)], points.y[row % len(points.y)]
        present = points.present.any(axis=0) if self.shared else points.present[row % len(points.present)]
        return (x[present], y[present]) if present.any() else (x[:1], y[:1])

    def _spaced(self, row: int) -> Floats:
        """The ranks that a row's totals give once the spacing tests are in."""
        sheet, ticket, held = self.sheet, self.tickets[row], self.sheet.held[row]
        self.room = self._room(row)
        sums, out = sheet.sums[row % len(sheet.sums)], 0.0 * self.room
        passed = sheet.passed[row % len(sheet.passed)][None]
        for name, test in sheet.query.spacings:
            room = self.room.copy()
            if held >= 0 and (hold := ticket.kept) and hold.room is not None:
                room[held] = (max if (test.weight >= 0) != test.invert else min)(room[held], hold.room)
            if test.filters:
                self.spacing_failures[name] = failed = test.fails(room)
                out += failed * TAKEN
            if test.scores:
                self.spacing_scores[name] = score = test.score(room[None], sheet.batch, sheet.points, passed)[0]
                sums = sums + score * test.weight
        return hundredths(sums) * _STEP - out

    def _room(self, row: int) -> Floats:
        points, reach = self.sheet.points, max(test.reach for _, test in self.sheet.query.spacings)
        if self._goal_gaps is None or not self.shared:
            goals = self.crowd.goals(self.sheet.batch.ids).near(*self._real(row), reach)
            known = gaps(goals[1], goals[2], points.x[row % len(points.x)], points.y[row % len(points.y)])
            to_come = np.full((len(self.tickets) if self.shared else 1, known.shape[1]), np.inf)
            self._goal_gaps = np.concatenate([known, to_come])
            self._goal_rows = dict(zip(goals[0].astype(np.int64).tolist(), range(len(known)), strict=True))
            self.pairs += known.size
        own = self._goal_rows.get(self.tickets[row].asker, -1)
        kept = self._goal_gaps[own].copy()
        self._goal_gaps[own] = np.inf
        nearest = self._goal_gaps.min(axis=0)
        self._goal_gaps[own] = kept
        self.pairs += self._goal_gaps.size // 8
        room: Floats = np.minimum(np.sqrt(nearest), reach)
        return room


def total_of(rank: float) -> int:
    """The total, in hundredths, of a free point."""
    return -int(-rank // _STEP)

"""Picks a point for one querier after another, so that each sees what those before it took."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..rng import mix
from ..space import Bools, Floats, Ints, Point
from .bases import SLACK
from .batch import extent, side_by_side, take
from .evaluate import Sheet, hundredths
from .scheduling.layouts import OUT, TAKEN, Layout, Room
from .scheduling.reservations import Crowd

# A rank is the total in hundredths times this, less the squared distance to the querier. One argmax breaks ties too.
_STEP = float(1 << 24)
_COARSE = float(1 << 36)  # Adding this and taking it away rounds off the noise that would decide between equals.


# The total of the held point if it was free and lost, the room around the point, its spacing scores, and all points.
Extras = tuple[float | None, float | None, tuple[float, ...], tuple[Point, ...]]
NO_EXTRAS: Extras = None, None, (), ()


class Picks(NamedTuple):
    """Columns, with a row for each querier."""

    columns: Ints  # -1: nothing is free.
    x: Floats
    y: Floats
    totals: Floats
    extras: dict[int, Extras]  # By row.


class Spaced(NamedTuple):
    """What the spacing tests made of one row."""

    room: Floats | None
    scores: dict[str, Floats]
    failures: dict[str, Bools]


class Chooser:
    def __init__(self, sheet: Sheet, crowd: Crowd) -> None:
        self.sheet, self.crowd = sheet, crowd
        self.settings, self.requests = sheet.query.settings, sheet.batch.requests
        points, queriers = sheet.points, sheet.batch.queriers
        self.shared, self.claiming = len(points.x) == 1, self.requests[0].claim
        self.pairs = 0  # Distances taken between points and others' claims or goals, for the budget.
        self.layout: Layout | None = None
        self.spaced = Spaced(None, {}, {})
        self._room: Room | None = None
        self._slack = self.settings.near_best * 100 if self.settings.result == "random" else 0.0
        self._margin = self.settings.switch_margin * 100 + self._slack + SLACK
        # Worked in place: for a crowd, fresh memory costs more than the arithmetic.
        ranks, spare = np.empty(sheet.sums.shape), np.empty(sheet.sums.shape)
        np.square(np.subtract(points.x, queriers.x, out=ranks), out=ranks)
        ranks += np.square(np.subtract(points.y, queriers.y, out=spare), out=spare)
        ranks += _COARSE
        self._ranks: Floats = np.subtract(_COARSE, ranks, out=ranks)
        if not sheet.query.spacings:  # With those, the totals are added row by row.
            ranks += np.multiply(hundredths(sheet.sums, out=spare), _STEP, out=spare)
        if not sheet.passed.all():
            ranks -= ~sheet.passed * TAKEN

    def choose_all(self) -> Picks:
        """Choose for every row, and tell the crowd what was claimed."""
        plain = self.settings.result == "best" and not self.sheet.query.spacings
        layout = self._lay_out(0) if self.claiming and self.shared else None
        extras: dict[int, Extras] = {}
        if plain and layout and not any(request.reservation for request in self.requests):
            columns = layout.hand_out(self._ranks)
        else:
            columns = []
            for row, (request, held) in enumerate(zip(self.requests, self.sheet.held, strict=True)):
                column = self.choose(row)
                columns.append(column)
                if column >= 0:
                    if not plain or column != held:
                        extras[row] = self._extras(row, column)
                    self._commit(row, column)
                elif request.reservation and (
                    request.reservation.query == self.sheet.name or not self.settings.fallback
                ):
                    self._give_up(request.querier)
        chosen = np.array(columns)[:, None]
        x, y = take(self.sheet.points.x, chosen), take(self.sheet.points.y, chosen)
        if layout:
            got = chosen >= 0
            self.crowd.claim(self.sheet.batch.ids[got[:, 0]], x[got], y[got], self.settings.claim_spacing)
        return Picks(chosen, x, y, np.ceil(take(self._ranks, chosen) / _STEP) / 100 + 0.0, extras)

    def choose(self, row: int, thorough: bool = False) -> int:
        """A row's column, or -1. With `thorough`, spacing is scored even if nothing is free."""
        request, held, ranks = self.requests[row], self.sheet.held[row], self._ranks[row]
        if self.claiming:
            layout = self.layout if self.layout and self.shared else self._lay_out(row)
            own = layout.covered.get(request.querier, ())
            layout.add(own, -TAKEN)
            ranks -= layout.penalty
            layout.add(own, TAKEN)
        if self.sheet.query.spacings and (thorough or ranks.max() > OUT):
            ranks += self._spaced_ranks(row)
        held_is_free = held >= 0 and ranks.item(held) > OUT
        if held_is_free and request.fresh and np.count_nonzero(ranks > OUT) > 1:
            ranks[held] -= TAKEN
        best = int(ranks.argmax())
        if ranks.item(best) < OUT:
            return -1
        top = _total(ranks.item(best))
        if held_is_free and not request.fresh and top - _total(ranks.item(held)) <= self._margin:
            return held
        if self.settings.result == "random":
            near = np.flatnonzero(np.ceil(ranks / _STEP) >= top - self._slack - SLACK)
            best = int(near[mix(self.sheet.batch.world.seed, request.querier, request.salt) % len(near)])
        return best

    def _commit(self, row: int, column: int) -> None:
        querier = self.requests[row].querier
        if self.shared and self._room and self.claiming:
            self._room.move(querier, column)
        if self.shared and self.layout:
            self.layout.add(self.layout.covered.get(querier, ()), -TAKEN)
            self.layout.add(self.layout.under[column], TAKEN)
        elif self.layout:
            x, y = self.sheet.points.x[row, column], self.sheet.points.y[row, column]
            self.crowd.claim(self.sheet.batch.ids[row : row + 1], x, y, self.settings.claim_spacing)

    def _give_up(self, querier: int) -> None:
        if self.layout:
            self.layout.add(self.layout.covered.get(querier, ()), -TAKEN)
            self.crowd.give_up([querier])
            if self.shared and self._room:
                self._room.forget(querier)

    def _extras(self, row: int, column: int) -> Extras:
        held, ranks, (room, scores, _) = self.sheet.held[row], self._ranks[row], self.spaced
        beaten = held not in (-1, column) and ranks.item(held) > OUT
        every: tuple[Point, ...] = ()
        if self.settings.result == "all":
            order = np.argsort(-ranks, kind="stable")[: np.count_nonzero(ranks > OUT)]
            every = tuple(self.sheet.at(row, each) for each in order.tolist())
        return (
            _total(ranks.item(held)) / 100 if beaten else None,
            None if room is None else room.item(column),
            tuple(score.item(column) for score in scores.values()),
            every,
        )

    @cached_property
    def _boxes(self) -> list[list[float]]:
        """Around each row of points. Padding may lie anywhere, and is left out."""
        points = self.sheet.points
        real = np.atleast_2d(points.present.any(axis=0)) if self.shared else points.present
        boxes: list[list[float]] = side_by_side([*extent(points.x, real), *extent(points.y, real)]).tolist()
        return boxes

    def _lay_out(self, row: int) -> Layout:
        points, spacing, row = self.sheet.points, self.settings.claim_spacing, 0 if self.shared else row
        claims = self.crowd.claims.table()
        if claims.shape[1]:
            claims = self.crowd.claims.near(self._boxes[row], spacing)
        self.pairs += claims.shape[1] * points.x.shape[1]
        self.layout = Layout(points.x[row], points.y[row], claims, spacing)
        return self.layout

    def _spaced_ranks(self, row: int) -> Floats:
        sheet, request, held = self.sheet, self.requests[row], self.sheet.held[row]
        reach = max(test.reach for _, test in sheet.query.spacings)
        if self._room is None or not self.shared:
            own = 0 if self.shared else row
            x, y = sheet.points.x[own], sheet.points.y[own]
            goals = self.crowd.goals(sheet.batch.ids).near(self._boxes[own], reach)
            self.pairs += goals.shape[1] * len(x)
            self._room = Room(x, y, goals, sheet.batch.ids.tolist() if self.shared else [request.querier])
        actual = np.minimum(self._room.around(request.querier), reach)
        self.spaced = Spaced(actual, {}, {})
        sums, passed = sheet.sums[row], sheet.passed[row % len(sheet.passed)][None]
        for name, test in sheet.query.spacings:
            room = actual.copy()
            if held >= 0 and (hold := request.kept) and hold.room is not None:
                room[held] = (max if (test.weight >= 0) != test.invert else min)(room[held], hold.room)
            if test.filters:
                self.spaced.failures[name] = test.fails(room)
            if test.scores:
                self.spaced.scores[name] = score = test.score(room[None], sheet.batch, sheet.points, passed)[0]
                sums = sums + score * test.weight
        ranks = hundredths(sums) * _STEP
        for failed in self.spaced.failures.values():
            ranks -= failed * TAKEN
        return ranks


def _total(rank: float) -> int:
    """Of a free point, in hundredths."""
    return -int(-rank // _STEP)

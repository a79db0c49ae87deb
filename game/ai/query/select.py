"""Picks a point for one querier after another, so that each sees what those before it took."""

from functools import partial

import numpy as np
from msgspec import Struct

from ..params import BadValue
from ..rng import mix
from ..space import Bools, Floats, Point
from ..space.geometry import all_true, any_true
from .arrays import boxes_around, row_of
from .batch import AllyGoals
from .evaluate import ScoredPoints, measure
from .faults import Blame
from .scheduling.claim_table import Box, ClaimTable
from .scheduling.occupancy import AllyDistances, ClaimMask
from .winner import OUT, WinnerRule, hundredths, ranks, tie_distances


class ClaimScores(Struct, frozen=True, gc=False):
    """What a query's ClaimTests made of one querier's points. Arrays are (points,)."""

    room: Floats  # Tiles to the nearest goal of an ally.
    scores: dict[str, Floats]  # Unweighted, by test name.
    failures: dict[str, Bools]
    sums: Floats  # Weighted, of every test of the query.


class Selection(Struct, frozen=True, gc=False):
    """One querier's pick. Arrays are (points,)."""

    column: int  # -1: nothing is free.
    at: Point | None
    totals: Floats  # In hundredths, or OUT.
    distances: Floats  # For breaking ties.
    claim_scores: ClaimScores | None


_NOTHING = Selection(-1, None, np.zeros(0), np.zeros(0), None)


class PointSelector:
    """Takes a batch's scored points the rest of the way: others' claims, the ClaimTests, and the winner."""

    def __init__(self, scored: ScoredPoints, table: ClaimTable) -> None:
        self.pairs = 0  # Distances taken between points and others' claims or goals, for the budget.
        self.mask: ClaimMask | None = None  # Of the latest row. A request that does not claim ignores claims.
        self._allies: AllyDistances | None = None
        self._scored = scored
        self._table = table
        self._rule = WinnerRule.of(scored.query.settings)
        self._shared = len(scored.points.x) == 1  # Whether every querier has the same points.
        self._boxes: list[Box] = []  # Around each row of points.
        self._totals = hundredths(scored.sums)
        if not all_true(scored.passed):
            np.copyto(self._totals, OUT, where=~scored.passed)
        queriers = scored.batch.queriers
        distances = tie_distances(scored.points.x - queriers.x, scored.points.y - queriers.y)
        self._distances = distances if len(distances) == len(self._totals) else distances.repeat(len(self._totals), 0)

    def select_all(self) -> list[Selection]:
        """Pick for every querier in turn, and enter each claim in the table. Raises BadValue if a plug-in fails."""
        scored = self._scored
        settings = scored.query.settings
        if self._is_plain():
            return self._select_plain()
        selections = []
        mends = self._shared and len(scored.held) > 1  # Whether anyone else chooses from the same points.
        is_full = False  # Whether they are all taken, for those who hold none of them.
        for row, request in enumerate(scored.batch.requests):
            is_newcomer = request.claim and self.mask is not None and not self.mask.has_claim(request.querier)
            try:
                selection = _NOTHING if is_full and is_newcomer else self.select(row)
            except BadValue:  # The whole batch fails, so those before this one must not keep what they took.
                for earlier in scored.batch.requests[:row] if request.claim else ():
                    self._table.give_up(earlier.querier)
                raise
            selections.append(selection)
            if not request.claim:
                continue
            if mends and is_newcomer and not selection.at and not selection.claim_scores:
                is_full = len(scored.passed) == 1
            if selection.at:
                self._table.claim(request.querier, selection.at, settings.claim_spacing)
                is_full = False
                if mends and self.mask:
                    self.mask.move(request.querier, selection.column)
                if mends and self._allies:
                    self._allies.move(request.querier, selection.column)
            elif request.reservation and (request.reservation.query == scored.name or not settings.fallback):
                # A point from further down the chain of fallbacks is kept until that query has run.
                self._table.give_up(request.querier)
                is_full = False
                if mends and self.mask:
                    self.mask.forget(request.querier)
                if mends and self._allies:
                    self._allies.forget(request.querier)
        return selections

    def select(self, row: int, thorough: bool = False) -> Selection:
        """Pick for one querier, once, and claim nothing. With `thorough`, ClaimTests run even if no point is free."""
        scored = self._scored
        request = scored.batch.requests[row]
        totals = self._totals[row]
        if request.claim:
            mask = self.mask if self.mask and self._shared else self._new_mask(row, thorough)
            np.putmask(totals, mask.taken(request.querier), OUT)
        claim_scores = None
        if scored.query.claim_tests and (thorough or totals.item(totals.argmax()) > OUT):
            claim_scores = self._run_claim_tests(row)
            totals = np.where(totals > OUT, hundredths(claim_scores.sums), OUT)
            for failed in claim_scores.failures.values():
                totals[failed] = OUT
        roll = 0 if self._rule.near_best is None else mix(scored.batch.world.seed, request.querier, request.salt)
        distances = self._distances[row]
        column, _ = self._rule.pick(totals, distances, scored.held[row], request.fresh, roll)
        at = scored.points.at(row, column) if column >= 0 else None
        return Selection(column, at, totals, distances, claim_scores)

    def _is_plain(self) -> bool:
        """Whether all claim from one set of points, with no ClaimTest and no dice. A crowd's batches mostly do."""
        scored = self._scored
        is_simple = self._shared and not scored.query.claim_tests and self._rule.near_best is None
        return is_simple and len(scored.held) > 1 and all(request.claim for request in scored.batch.requests)

    def _select_plain(self) -> list[Selection]:
        """`select_all` for that case, with everything that does not change taken out of the loop."""
        scored = self._scored
        settings = scored.query.settings
        mask, table, pick = self._new_mask(0), self._table, self._rule.pick
        x, y = scored.points.x[0], scored.points.y[0]
        selections = []
        lists_all = settings.result == "all"
        ranked = ranks(self._totals, self._distances)
        rows = zip(scored.batch.requests, self._totals, self._distances, ranked, scored.held, strict=True)
        for request, totals, distances, rank, held in rows:
            querier = request.querier
            if held >= 0 or lists_all:
                np.putmask(totals, mask.taken(querier), OUT)
                column, _ = pick(totals, distances, held, request.fresh)
            else:
                np.putmask(rank, mask.taken(querier), OUT)
                column = int(rank.argmax())
                column = column if rank.item(column) > OUT else -1
            at = None
            if column >= 0:
                at = x.item(column), y.item(column)
                table.claim(querier, at, settings.claim_spacing)
                mask.move(querier, column)
            elif request.reservation and (request.reservation.query == scored.name or not settings.fallback):
                table.give_up(querier)
                mask.forget(querier)
            selections.append(Selection(column, at, totals, distances, None))
        return selections

    def _run_claim_tests(self, row: int) -> ClaimScores:
        scored = self._scored
        batch = scored.batch.only(row)
        batch.goals = self._goals(row)
        points = scored.points.only(row)
        passed = row_of(scored.passed, row)[None]
        sums = scored.sums[row]
        scores = {}
        failures = {}
        for name, test in scored.query.claim_tests:
            measured, failed = measure(test, batch, points)
            if failed is not None:
                failures[name] = failed[0]
            if test.scores:
                with Blame(test):
                    scores[name] = test.score(measured, batch, points, passed)[0]
                    sums = sums + scores[name] * test.weight
        return ClaimScores(batch.goals.nearest[0], scores, failures, sums)

    def _goals(self, row: int) -> AllyGoals:
        scored = self._scored
        request = scored.batch.requests[row]
        reach = scored.query.claim_reach
        if self._allies is None or not self._shared:
            x, y = row_of(scored.points.x, row), row_of(scored.points.y, row)
            goals = self._table.goals(scored.batch.ids).near(self._box(row), reach)
            self.pairs += len(goals.owners) * len(x)
            self._allies = AllyDistances(x, y, goals, scored.batch.ids.tolist() if self._shared else [request.querier])
        held = scored.held[row]
        nearest = np.minimum(self._allies.nearest(request.querier), reach)
        room_when_chosen = kept.room if held >= 0 and (kept := request.kept) else None
        return AllyGoals(nearest, partial(self._allies.positions, request.querier), held, room_when_chosen)

    def _new_mask(self, row: int, thorough: bool = False) -> ClaimMask:
        scored = self._scored
        x, y = row_of(scored.points.x, row), row_of(scored.points.y, row)
        spacing = scored.query.settings.claim_spacing
        claims = self._table.claims.near(self._box(row), spacing)
        self.pairs += len(claims.owners) * len(x)
        turns = len(scored.held) if self._shared else 1
        if turns == 1 and not thorough:
            is_alone = claims.owners == [scored.batch.requests[row].querier]
            if is_alone or not any_true(row_of(scored.passed, row)):
                claims = claims._replace(owners=[])  # None of them can change its choice.
        self.mask = ClaimMask(x, y, claims, spacing, turns)
        return self.mask

    def _box(self, row: int) -> Box:
        if not self._boxes:
            points = self._scored.points
            real = points.present  # Padding may lie anywhere, and is left out.
            if self._shared and len(real) > 1:
                real = np.atleast_2d(real.any(axis=0))
            self._boxes += boxes_around(points.x, points.y, real)
        return self._boxes[0 if self._shared else row]

"""Generates, filters, scores and sums a batch's points: everything that does not depend on what others claim.

`reference.py` does the same for one querier, with plain loops. `select.py` takes over from here.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..space import Bools, Floats, Grid, Point, regions
from ..space.geometry import any_true
from .arrays import all_alike, row_of, squared, widened
from .batch import Batch, Points
from .candidates import find_held, generate
from .faults import Blame
from .point_tests.base import PointTest
from .query import Query
from .scheduling.request import BAN_RADIUS, QueryRequest
from .world import QueryWorld

Bans = Mapping[int, Sequence[Point]]  # By querier.


@dataclass(slots=True)
class ScoredPoints:
    """A batch's points and what the tests made of them. Arrays are (queriers, points), or one row for all."""

    name: str  # The query's.
    query: Query
    batch: Batch
    points: Points
    held: list[int]  # For each querier, the column of its point, or -1.
    rejections: list[tuple[str, Bools]]  # Each reason with the points that it rejects, in the order applied.
    passed: Bools
    scores: dict[str, Floats]  # Unweighted, by test name. A score that is alike for all points may have one column.
    sums: Floats  # Weighted, and with a row for every querier.


def evaluate(
    name: str, query: Query, world: QueryWorld, requests: Sequence[QueryRequest], bans: Bans, thorough: bool = False
) -> ScoredPoints:
    """With `thorough`, rejected points are measured too. Raises BadValue if a plug-in fails."""
    batch = Batch(world, requests, query.contexts)

    # Generate.
    points, held = find_held(name, query, batch, generate(query, batch))
    width = points.x.shape[1]

    # Filter. Cheap filters go first, so that raycasts are spent only on the points that are left.
    rejections = []
    passed = points.present

    def reject(why: str, failed: Bools | None) -> None:
        nonlocal passed
        if failed is not None and any_true(failed):
            rejections.append((why, widened(failed, width)))
            passed = passed & ~failed

    for why, unwalkable in _unwalkable(batch, points, bans):
        reject(why, unwalkable)
    measures = {}
    for test_name, test in query.in_order:
        batch.wanted = None if thorough else passed
        measures[test_name], failed = measure(test, batch, points)
        reject(test_name, failed)

    # Score, and sum.
    scores = {}
    sums = np.zeros((len(requests), width))
    for test_name, test in query.tests:
        if test_name in measures and test.scores:
            with Blame(test):
                scores[test_name] = score = test.score(measures.pop(test_name), batch, points, passed)
                sums += score if test.weight == 1 else score * test.weight
    return ScoredPoints(name, query, batch, points, held, rejections, passed, scores, sums)


def measure(test: PointTest, batch: Batch, points: Points) -> tuple[Floats, Bools | None]:
    """A test's measure and, for a filter, the points that fail it. Raises BadValue if a plug-in fails."""
    with Blame(test):
        measured, failed = test.judge(batch, points)
        rows, columns = measured.shape
        if rows not in (1, len(batch.ids)) or columns not in (1, points.x.shape[1]):
            raise ValueError(f"it measured {measured.shape} for points of {points.x.shape}")
    return measured, failed


def _unwalkable(batch: Batch, points: Points, bans: Bans) -> Iterator[tuple[str, Bools]]:
    """The filters that every query has."""
    grid = batch.grid
    x, y = points.x, points.y
    labels = regions(grid)
    theirs = labels[points.cells(grid)]
    blocked = np.logical_not(theirs)
    if any_true(blocked):
        yield "off the map", _border(grid)[points.cells(grid)]
        yield "blocked", blocked
    homes = labels[batch.queriers.cells(grid)]
    yield "unreachable", theirs != (homes.item(0) if all_alike(homes) else homes)
    if bans and any(request.querier in bans for request in batch.requests):
        banned = np.zeros((len(batch.ids), x.shape[1]), np.bool_)
        for row, request in enumerate(batch.requests):
            for ban_x, ban_y in bans.get(request.querier, ()):
                banned[row] |= squared(row_of(x, row) - ban_x, row_of(y, row) - ban_y) < BAN_RADIUS * BAN_RADIUS
        yield "banned", banned


def _border(grid: Grid) -> Bools:
    """By `grid.indices`, whether a cell stands for what is off the map."""
    return grid.cached(0, "border", lambda: ~np.pad(np.ones(grid.flags.shape, np.bool_), 1).ravel())

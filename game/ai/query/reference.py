"""A whole query for one querier, written plainly: generate, filter, score, sum, pick. Read this file first.

The scheduler gives the same answer for a crowd, and a test holds the two equal. What it adds is left out here:
fallbacks, bans, random results, and the bearing and room that a holder remembers.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..space import BLOCKS_WALK, Point, distance, regions
from .arrays import SLACK
from .batch import AllyGoals, Batch, Points
from .candidates import generate
from .point_tests.base import ClaimTest
from .query import Query
from .scheduling.request import QueryRequest
from .world import QueryWorld


def best_point(
    query: Query, world: QueryWorld, querier: int, claimed: Sequence[Point] = (), held: Point | None = None
) -> tuple[Point, float] | None:
    """The winner and its total, or None. `claimed` are the points of allies, and `held` the querier's own, in tiles."""
    batch = Batch(world, [QueryRequest(querier, "")], query.contexts)  # Tests work on arrays. These have one row.
    me = batch.queriers.x.item(), batch.queriers.y.item()

    # 1. Generate the candidates.
    points = generate(query, batch)
    spots = [points.at(0, column) for column in range(points.x.shape[1])]
    batch.goals = _ally_goals(query, spots, claimed)

    # 2. Filter. A point must be within walking reach, pass every filter, and be clear of others' claims.
    passed = [bool(points.present[0, column]) and _can_walk(world, me, spot) for column, spot in enumerate(spots)]
    taken = [any(distance(spot, claim) < query.settings.claim_spacing - SLACK for claim in claimed) for spot in spots]
    measures = {}
    for name, test in query.tests:
        if test.enabled:
            measures[name], failed = test.judge(batch, points)
            for column, fails in enumerate(_for_each(points, failed)):
                if fails and isinstance(test, ClaimTest):
                    taken[column] = True
                elif fails:
                    passed[column] = False

    # 3. Score each point from 0 to 1 by each test, and 4. sum the weighted scores.
    sums = [0.0] * len(spots)
    for name, test in query.tests:
        if test.scores:
            scores = test.score(measures[name], batch, points, np.array([passed]))
            for column, score in enumerate(_for_each(points, scores)):
                sums[column] += score * test.weight
    totals = [math.floor(total * 100 + 0.5 + SLACK) for total in sums]  # In whole hundredths.

    # 5. Pick the highest total. Of equals, take the nearest, and then the first.
    free = [column for column in range(len(spots)) if passed[column] and not taken[column]]
    if not free:
        return None
    top = max(totals[column] for column in free)
    tied = [column for column in free if totals[column] == top]
    least = min(distance(me, spots[column]) for column in tied)
    winner = next(column for column in tied if distance(me, spots[column]) < least + SLACK)

    # Hysteresis: the held point stays, unless it is beaten by more than the margin.
    own = next((column for column in free if held and distance(held, spots[column]) < SLACK), None)
    if own is not None and top - totals[own] <= query.settings.switch_margin * 100 + SLACK:
        winner = own
    return spots[winner], totals[winner] / 100


def _can_walk(world: QueryWorld, start: Point, end: Point) -> bool:
    grid = world.grid
    labels = regions(grid)  # Connected components of the floor.
    is_floor = not grid.flat[grid.index(*end)] & BLOCKS_WALK
    return is_floor and bool(labels[grid.index(*end)] == labels[grid.index(*start)])


def _ally_goals(query: Query, spots: Sequence[Point], claimed: Sequence[Point]) -> AllyGoals:
    """For tests such as `spacing`: how far each point is from the nearest claim."""
    room = [min([query.claim_reach, *(distance(spot, goal) for goal in claimed)]) for spot in spots]
    return AllyGoals(np.array([room]), lambda: list(claimed))


def _for_each(points: Points, array: Any) -> list[Any]:
    """A test's array as a list, with a value for each point."""
    return [] if array is None else list(np.broadcast_to(array, points.x.shape)[0].tolist())

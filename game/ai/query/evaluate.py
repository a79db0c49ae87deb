"""Generates, filters and scores a batch's points: everything that does not depend on what others claim."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..params import BadValue
from ..space import BLOCKS_WALK, Bools, Floats, Point, regions
from .bases import SLACK, Generator, PointTest
from .batch import Batch, ContextItem, Found, Points, all_alike, side_by_side, squared
from .query import MOST_CENTRES, Query
from .scheduling.request import BAN_RADIUS, QueryRequest
from .world import QueryWorld


class Sheet:
    """With `thorough`, rejected points are measured too. Raises BadValue if a plug-in fails."""

    def __init__(
        self,
        name: str,
        query: Query,
        world: QueryWorld,
        requests: Sequence[QueryRequest],
        bans: Mapping[int, Sequence[Point]],
        thorough: bool = False,
    ) -> None:
        self.name, self.query = name, query
        self.batch = batch = Batch(world, requests)
        self.centres: list[tuple[str, list[ContextItem]]] = []  # Each generator's context.
        self.points = self._generate()
        self.held = self._find_held()  # For each querier, the column of its point, or -1.
        self.rejections: list[tuple[str, Bools]] = []  # In the order applied.
        self.passed = self.points.present
        self._reject_unwalkable(bans)
        measures = {}
        for test_name, test in query.in_order:
            batch.wanted = None if thorough else self.passed
            with _Blame(test):
                measured, failed = test.judge(batch, self.points)
                rows, columns = measured.shape
                if rows not in (1, len(requests)) or columns not in (1, self.points.x.shape[1]):
                    raise ValueError(f"it measured {measured.shape} for points of {self.points.x.shape}")
            measures[test_name] = measured
            del measured
            if failed is not None:
                self._reject(test_name, failed)
        self.scores: dict[str, Floats] = {}
        for test_name, test in query.tests:
            if test.scores and test_name in measures:
                with _Blame(test):
                    self.scores[test_name] = test.score(measures.pop(test_name), batch, self.points, self.passed)
        self.sums: Floats = np.zeros((len(requests), self.points.x.shape[1]))
        for test_name, test in query.tests:
            if (score := self.scores.get(test_name)) is not None:
                self.sums += score if test.weight == 1 else score * test.weight

    def at(self, row: int, column: int) -> Point:
        x, y = self.points.x, self.points.y
        return x.item(row % len(x), column), y.item(row % len(y), column)

    def _generate(self) -> Points:
        batch, parts = self.batch, []
        for generator in self.query.generators:
            centres = batch.members(generator.around, most=MOST_CENTRES)
            self.centres.append((generator.around, centres))
            for centre in centres:
                with _Blame(generator):
                    part = generator.generate(batch, centre)
                    part.present = part.present & centre.present
                parts.append(part)
                batch.follows += [generator.rigid and generator.around == "target"] * part.x.shape[1]
        if not batch.follows:
            parts.append(Points(np.zeros((1, 1)), np.zeros((1, 1)), np.zeros((1, 1), np.bool_)))
            batch.follows.append(False)
        batch.generated = len(batch.follows)
        return _joined(parts)

    def _find_held(self) -> list[int]:
        batch, points = self.batch, self.points
        holds = [
            hold if (hold := request.reservation) and request.resumes and hold.query == self.name else None
            for request in batch.requests
        ]
        if not any(holds):
            return [-1] * len(holds)
        at = np.array([hold.offset if hold else (-1e6, -1e6) for hold in holds])
        x, y = at[:, :1], at[:, 1:]
        follows = np.array([[bool(hold and hold.anchor)] for hold in holds])
        if follows.any():
            target = batch.place("target")
            x, y = x + target.x * follows, y + target.y * follows
        same = (np.abs(points.x - x) < SLACK) & (np.abs(points.y - y) < SLACK) & points.present
        for row, hold in enumerate(holds):
            if hold and hold.entity is not None:  # It may have moved.
                same[row] = [points.entity(row, column) == hold.entity for column in range(same.shape[1])]
                same[row] &= points.present[row % len(points.present)]
        found = same.any(axis=1)
        if any(part.rigid and part.around == "self" for part in self.query.generators):
            # These points move as the querier walks, so the one that it is walking to is no longer among them.
            adrift = np.array([bool(hold and not hold.anchor and hold.entity is None) for hold in holds]) & ~found
            self.points = _joined([points, Points(x, y, adrift[:, None])])
            batch.follows.append(False)
            same, found = side_by_side([same, adrift[:, None]]), found | adrift
        columns: list[int] = np.where(found, same.argmax(axis=1), -1).tolist()
        return columns

    def _reject_unwalkable(self, bans: Mapping[int, Sequence[Point]]) -> None:
        batch, grid, x, y = self.batch, self.batch.grid, self.points.x, self.points.y
        cells, labels = grid.indices(x, y), regions(grid)
        homes = labels[grid.indices(batch.queriers.x, batch.queriers.y)]
        blocked = (grid.flat[cells] & BLOCKS_WALK) != 0
        if blocked.any():
            self._reject("off the map", (x < 0) | (y < 0) | (x >= grid.width) | (y >= grid.height))
            self._reject("blocked", blocked)
        self._reject("unreachable", labels[cells] != (homes[:1] if all_alike(homes) else homes))
        if bans:
            banned = np.zeros((len(batch.ids), x.shape[1]), np.bool_)
            for row, request in enumerate(batch.requests):
                for at in bans.get(request.querier, ()):
                    banned[row] |= squared(x[row % len(x)] - at[0], y[row % len(y)] - at[1]) < BAN_RADIUS * BAN_RADIUS
            self._reject("banned", banned)

    def _reject(self, why: str, failed: Bools) -> None:
        if failed.any():
            self.rejections.append((why, np.broadcast_to(failed, (len(failed), self.points.x.shape[1]))))
            self.passed = self.passed & ~failed


class _Blame:
    """Turns an error inside a generator or test from outside this package into a BadValue that names it."""

    def __init__(self, part: Generator | PointTest) -> None:
        self._part = part

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Exception) and type(self._part).__module__.rpartition(".")[0] != __package__:
            raise BadValue((), f"'{self._part.keyword}' failed: {type(error).__name__}: {error}") from error


def hundredths(sums: Floats, out: Floats | None = None) -> Floats:
    """Totals in whole hundredths, halves rounded up even if rounded sines leave them a hair short."""
    totals: Floats = np.multiply(sums, 100.0, out=out)
    totals += 0.5 + SLACK
    np.floor(totals, out=totals)
    return totals


def _joined(parts: list[Points]) -> Points:
    if len(parts) == 1 and parts[0].x.shape == parts[0].y.shape and parts[0].present.shape[1] == parts[0].x.shape[1]:
        return parts[0]
    found, start = [], 0
    for part in parts:
        found += [Found(start + each.start, each.entities, each.indices) for each in part.found]
        start += part.x.shape[1]
    rows = max(max(len(part.x), len(part.y)) for part in parts)
    x, y = side_by_side([part.x for part in parts], rows), side_by_side([part.y for part in parts], rows)
    present = side_by_side([np.broadcast_to(part.present, (len(part.present), part.x.shape[1])) for part in parts])
    return Points(x, y, present, tuple(found))

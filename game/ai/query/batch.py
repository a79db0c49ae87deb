"""What generators and tests work on: some queriers, and their points, as arrays of (queriers, points).

An array with one row stands for every querier. Broadcasting then does shared work once.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..space import Bools, Floats, Ints, lines_clear, walk_distances
from .scheduling.request import QueryRequest
from .world import ContextItems, Entities, QueryWorld

MOST_MEMBERS = 8


class ContextItem(NamedTuple):
    """One member of a context, as columns. Where it is missing, its numbers are finite and mean nothing."""

    x: Floats
    y: Floats
    facing_x: Floats
    facing_y: Floats
    present: Bools


class Found(NamedTuple):
    """The entities behind some columns of points, from `start` on."""

    start: int
    entities: Entities
    indices: Ints


@dataclass(slots=True)
class Points:
    x: Floats
    y: Floats
    present: Bools  # False pads the rows of queriers that have fewer points.
    found: tuple[Found, ...] = ()

    def entity(self, row: int, column: int) -> Hashable:
        for start, entities, indices in self.found:
            if start <= column < start + indices.shape[1]:
                return entities.handles[int(indices[row % len(indices), column - start])]
        return None

    def middle(self) -> tuple[Floats, Floats]:
        """The centre of each row's bounding box."""
        x, y = (np.add(*extent(values, self.present)) / 2 for values in (self.x, self.y))
        return x, y


class Batch:
    def __init__(self, world: QueryWorld, requests: Sequence[QueryRequest]) -> None:
        self.world, self.grid, self.requests = world, world.grid, requests
        self.ids: Ints = np.array([request.querier for request in requests], np.int64)
        self._contexts: dict[str, ContextItems] = {}
        self.queriers = self.place("self")
        self.wanted: Bools | None = None  # The points that no filter has rejected yet. None: all.
        self.follows: list[bool] = []  # For each column of points, whether it moves with the target.
        self.generated = 0  # Columns from here on were not generated: they are points that queriers hold.

    def place(self, name: str) -> ContextItem:
        """A context that has one member."""
        return _member(self._context(name), 0)

    def members(self, name: str, near: Points | None = None, most: int = MOST_MEMBERS) -> list[ContextItem]:
        """A context's members: of a crowd, only those nearest the middle of the points, or else the querier."""
        places = self._context(name)
        if places.x.shape[1] > most:
            x, y = (self.queriers.x, self.queriers.y) if near is None else near.middle()
            gaps = squared(places.x - x, places.y - y)
            if places.present is not None:
                gaps = np.where(places.present, gaps, np.inf)
            picks = smallest(gaps, most + (places.ids is not None))
            taken: list[Any] = [None if part is None else take(part, picks) for part in places]
            places = ContextItems(*taken)
        if places.ids is not None:
            others = places.ids != self.ids[:, None]
            places = places._replace(present=others if places.present is None else others & places.present)
        return [_member(places, column) for column in range(places.x.shape[1])]

    def bearings(self, name: str, place: ContextItem) -> tuple[Floats, Floats]:
        """From a place to each querier: to where it stood when it chose, if it holds a point."""
        x, y = self.queriers.x - place.x, self.queriers.y - place.y
        holds = [(row, hold.bearing) for row, each in enumerate(self.requests) if each.resumes and (hold := each.kept)]
        if not holds:
            return x, y
        rows = [row for row, _ in holds]
        x, y = (np.repeat(part, len(self.ids) // len(part), axis=0) for part in (x, y))
        if name == "target":
            x[rows, 0] = [bearing.from_target_x for _, bearing in holds]
            y[rows, 0] = [bearing.from_target_y for _, bearing in holds]
        else:
            x[rows, 0] = [bearing.x for _, bearing in holds] - place.x[np.array(rows) % len(place.x), 0]
            y[rows, 0] = [bearing.y for _, bearing in holds] - place.y[np.array(rows) % len(place.y), 0]
        return x, y

    def offsets(self, points: Points) -> tuple[Floats, Floats]:
        """From the target for points that follow it, and from the map's origin for the rest."""
        if not any(self.follows):
            return points.x, points.y
        target, follows = self.place("target"), np.array(self.follows)
        return points.x - target.x * follows, points.y - target.y * follows

    def lines_clear(self, x0: Floats, y0: Floats, x1: Floats, y1: Floats, stopped_by: int) -> Bools:
        """`space.lines_clear`, skipping points that are already rejected."""
        if self.wanted is None:
            return lines_clear(self.grid, x0, y0, x1, y1, stopped_by)
        x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
        wanted = self.wanted.any(axis=0, keepdims=True) if len(x0) == 1 else np.broadcast_to(self.wanted, x0.shape)
        clear = np.zeros(x0.shape, np.bool_)
        clear[wanted] = lines_clear(self.grid, x0[wanted], y0[wanted], x1[wanted], y1[wanted], stopped_by)
        return clear

    def walks(self, start: ContextItem, x: Floats, y: Floats, limit: float) -> Floats:
        """Tiles of walking from a place to each point; infinite beyond the limit."""
        if len(start.x) == 1:
            return walk_distances(self.grid, (start.x.item(), start.y.item()), x, y, limit)
        starts = enumerate(zip(start.x[:, 0].tolist(), start.y[:, 0].tolist(), strict=True))
        return np.array([walk_distances(self.grid, at, x[row % len(x)], y[row % len(y)], limit) for row, at in starts])

    def _context(self, name: str) -> ContextItems:
        if name not in self._contexts:
            self._contexts[name] = _tidied(self.world.context(name, self.ids))
        return self._contexts[name]


def squared(x: Floats, y: Floats) -> Floats:
    return x * x + y * y


def all_alike(rows: NDArray[Any]) -> bool:
    return rows.tobytes() == rows[:1].tobytes() * len(rows)


def extent(values: Floats, counted: Bools) -> tuple[Floats, Floats]:
    """The least and the greatest counted value of each row, as columns; zeros where none counts."""
    if not counted.all():
        values = np.where(counted, values, np.nan)
    least, greatest = np.fmin.reduce(values, 1, keepdims=True), np.fmax.reduce(values, 1, keepdims=True)
    known = np.isfinite(least) & np.isfinite(greatest)
    if known.all():
        return least, greatest
    return np.where(known, least, 0.0), np.where(known, greatest, 0.0)


def smallest(values: Floats, count: int) -> Ints:
    """The columns of each row's smallest values, smallest first and ties to the first."""
    if values.shape[1] <= max(count, 64):
        return np.argsort(values, axis=1, kind="stable")[:, :count]
    # Partitioning finds the cut, but orders ties differently from one processor to the next.
    cuts = np.partition(values, count - 1, axis=1)[:, count - 1]
    near = [np.flatnonzero(row <= cut) for row, cut in zip(values, cuts, strict=True)]
    return np.array([ids[np.argsort(row[ids], kind="stable")[:count]] for row, ids in zip(values, near, strict=True)])


def take(values: NDArray[Any], columns: Ints) -> NDArray[Any]:
    """Each row's own columns, where either array may have one row for all."""
    found: NDArray[Any] = values[0][columns] if len(values) == 1 else values[np.arange(len(values))[:, None], columns]
    return found


def side_by_side(parts: Sequence[NDArray[Any]], rows: int = 1) -> NDArray[Any]:
    rows = max(rows, *(len(part) for part in parts))
    return np.concatenate([part if len(part) == rows else np.repeat(part, rows, axis=0) for part in parts], axis=1)


_ZERO, _YES, _NO = np.zeros((1, 1)), np.ones((1, 1), np.bool_), np.zeros((1, 1), np.bool_)


def _tidied(places: ContextItems) -> ContextItems:
    """At least one member, zeros for the missing ones, and one row if all queriers agree."""
    x, y, facing_x, facing_y, present, ids = places
    if not x.shape[1]:
        return ContextItems(_ZERO, _ZERO, present=_NO)
    if present is not None and present.all():
        present = None
    if present is not None:
        x, y = np.where(present, x, 0.0), np.where(present, y, 0.0)
    if len(x) > 1 and all_alike(x) and all_alike(y):
        x, y = x[:1], y[:1]
    return ContextItems(x, y, facing_x, facing_y, present, ids)


def _member(places: ContextItems, column: int) -> ContextItem:
    x, y, facing_x, facing_y, present, _ = places
    one = slice(column, column + 1)
    return ContextItem(
        x[:, one],
        y[:, one],
        _ZERO if facing_x is None else facing_x[:, one],
        _ZERO if facing_y is None else facing_y[:, one],
        _YES if present is None else present[:, one],
    )

"""What generators and tests work on: some queriers, and their points, as arrays of (queriers, points).

An array with one row stands for every querier. Broadcasting then does shared work once.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..space import Bools, Floats, Grid, Ints, Point, lines_clear, walk_distances
from ..space.geometry import all_true
from ..space.paths import walk_distances_each
from ..space.raycast import segments_clear
from .arrays import all_alike, extent, row_of, smallest, squared, take
from .contexts import BUILT_IN_CONTEXTS, MOST_MEMBERS, ContextSet
from .scheduling.request import QueryRequest
from .world import ContextItems, Entities, QueryWorld

FLOOD_COST = 3000  # What one `Batch.walks` costs the budget, in points.

_ZERO = np.zeros((1, 1))
_YES = np.ones((1, 1), np.bool_)
_NO = np.zeros((1, 1), np.bool_)


class ContextItem(NamedTuple):
    """One member of a context, as (queriers, 1). Where it is missing, its numbers are finite and mean nothing."""

    x: Floats
    y: Floats
    facing_x: Floats
    facing_y: Floats
    present: Bools

    def cells(self, grid: Grid) -> Ints:
        """`grid.indices` of it, though any place off the map may be 0."""
        if len(self.x) == 1:
            return np.array([[grid.index(self.x.item(), self.y.item())]])
        return grid.indices(self.x, self.y)


class Found(NamedTuple):
    """The entities behind some columns of points, from `start` on."""

    start: int
    entities: Entities
    indices: Ints


@dataclass(slots=True)
class Points:
    """Map positions in tiles, as (queriers, points)."""

    x: Floats
    y: Floats
    present: Bools  # False pads the rows of queriers that have fewer points.
    found: tuple[Found, ...] = ()
    _cells: Ints | None = field(default=None, init=False, repr=False, compare=False)

    def cells(self, grid: Grid) -> Ints:
        """`grid.indices` of them, worked out once for all the tests."""
        if self._cells is None:
            self._cells = grid.indices(self.x, self.y)
        return self._cells

    def at(self, row: int, column: int) -> Point:
        if len(self.x) == 1:
            return self.x.item(column), self.y.item(column)
        return self.x.item(row, column), self.y.item(row, column)

    def entity(self, row: int, column: int) -> Hashable:
        """The handle of the entity that stands on a point, or None."""
        for start, entities, indices in self.found:
            if start <= column < start + indices.shape[1]:
                return entities.handles[int(row_of(indices, row)[column - start])]
        return None

    def middle(self) -> tuple[Floats, Floats]:
        """The centre of each row's bounding box, as (queriers, 1)."""
        x, y = (np.add(*extent(values, self.present)) / 2 for values in (self.x, self.y))
        return x, y

    def only(self, row: int) -> "Points":
        """One querier's points, as (1, points)."""
        if len(self.x) == len(self.present) == 1 and not self.found:
            return self
        found = tuple(each._replace(indices=row_of(each.indices, row)[None]) for each in self.found)
        return Points(row_of(self.x, row)[None], row_of(self.y, row)[None], row_of(self.present, row)[None], found)


class AllyGoals(NamedTuple):
    """Where one querier's allies are going, the claims made earlier in this step included."""

    nearest: Floats  # (1, points): tiles from each point to the nearest goal, up to the tests' reach.
    positions: Callable[[], list[Point]]  # Every goal within reach of a point, and perhaps some that are not.
    held: int = -1  # The column of the querier's own point, if it has one.
    room_when_chosen: float | None = None  # What `nearest` was there when it chose that point.


class Batch:
    """Queriers that run one query together."""

    goals: AllyGoals  # Only in the batch of one that a ClaimTest is given.

    def __init__(
        self, world: QueryWorld, requests: Sequence[QueryRequest], contexts: ContextSet = BUILT_IN_CONTEXTS
    ) -> None:
        self.world = world
        self.grid = world.grid
        self.requests = requests
        self.contexts = contexts
        self.ids: Ints = np.array([request.querier for request in requests], np.int64)
        self.wanted: Bools | None = None  # The points that no filter has rejected yet. None: all.
        self.anchors: list[str] = []  # For each column of points, the context that it follows, or "".
        self.generated = 0  # Columns from here on were not generated: they are points that queriers hold.
        self._located: dict[str, ContextItems] = {}
        self._places: dict[str, ContextItem] = {}
        self._walked: dict[Hashable, tuple[float, Floats]] = {}  # By start and points: the limit, and the walks.

    @property
    def queriers(self) -> ContextItem:
        """Where the queriers stand."""
        return self.place("self")

    def only(self, row: int) -> "Batch":
        """A batch of one of these queriers, for the same columns of points."""
        one = Batch(self.world, [self.requests[row]], self.contexts)
        one.anchors = self.anchors
        one.generated = self.generated
        return one

    def place(self, name: str) -> ContextItem:
        """A context that has one member."""
        if name not in self._places:
            self._places[name] = _member(self._locate(name), 0)
        return self._places[name]

    def members(self, name: str, near: Points | None = None, most: int = MOST_MEMBERS) -> list[ContextItem]:
        """A context's members: of a crowd, only those nearest the middle of the points, or else the querier."""
        items = self._locate(name)
        if items.x.shape[1] == 1 <= most and items.ids is None:
            return [self.place(name)]
        if items.x.shape[1] > most:
            x, y = (self.queriers.x, self.queriers.y) if near is None else near.middle()
            gaps = squared(items.x - x, items.y - y)
            if items.present is not None:
                gaps = np.where(items.present, gaps, np.inf)
            picks = smallest(gaps, most + (items.ids is not None))  # One of them may be the querier itself.
            taken: list[Any] = [None if part is None else take(part, picks) for part in items]
            items = ContextItems(*taken)
        if items.ids is not None:
            others = items.ids != self.ids[:, None]
            items = items._replace(present=others if items.present is None else others & items.present)
        return [_member(items, column) for column in range(items.x.shape[1])]

    def bearings(self, name: str, place: ContextItem) -> tuple[Floats, Floats]:
        """From a place to each querier, in tiles, as (queriers, 1): to where it stood when it chose, if it did."""
        x = self.queriers.x - place.x
        y = self.queriers.y - place.y
        kept = {row: held.bearing for row, request in enumerate(self.requests) if (held := request.kept)}
        if not kept:
            return x, y
        places = positions_of(place, len(self.ids))
        x, y = x.repeat(len(self.ids) // len(x), axis=0), y.repeat(len(self.ids) // len(y), axis=0)
        for row, bearing in kept.items():
            x[row, 0], y[row, 0] = bearing.seen_from(name, places[row])
        return x, y

    def offsets(self, points: Points) -> tuple[Floats, Floats]:
        """Tiles from its anchor for a point that follows one, and from the map's origin for the rest."""
        x, y = points.x, points.y
        for name in filter(None, dict.fromkeys(self.anchors)):
            anchor = self.place(name)
            follows = np.array([each == name for each in self.anchors])
            x = x - anchor.x * follows
            y = y - anchor.y * follows
        return x, y

    def lines_clear(self, x0: Floats, y0: Floats, x1: Floats, y1: Floats, stopped_by: int) -> Bools:
        """`space.lines_clear`, skipping points that are already rejected."""
        wanted = self.wanted
        if wanted is None or all_true(wanted):
            return lines_clear(self.grid, x0, y0, x1, y1, stopped_by)
        shape = np.broadcast(x0, y0, x1, y1).shape
        if wanted.shape != shape:
            wanted = np.atleast_2d(wanted.any(axis=0)) if shape[0] == 1 else np.broadcast_to(wanted, shape)
        ends = np.empty((4, *shape))
        ends[0], ends[1], ends[2], ends[3] = x0, y0, x1, y1
        clear = np.zeros(shape, np.bool_)
        clear[wanted] = segments_clear(self.grid, ends.reshape(4, -1).compress(wanted.ravel(), axis=1), stopped_by)
        return clear

    def walks(self, start: ContextItem, x: Floats, y: Floats, limit: float) -> Floats:
        """Tiles of walking from a place to each point, as (queriers, points); infinite beyond the limit."""
        key = start.x.tobytes(), start.y.tobytes(), x.tobytes(), y.tobytes(), x.shape
        known_to, walks = self._walked.get(key, (-np.inf, _ZERO))
        if known_to < limit:
            if len(start.x) == 1:
                walks = walk_distances(self.grid, (start.x.item(), start.y.item()), x, y, limit)
            else:
                walks = walk_distances_each(self.grid, positions_of(start, len(start.x)), x, y, limit)
            self._walked[key] = limit, walks
        return walks.copy() if known_to <= limit else np.where(walks <= limit, walks, np.inf)

    def _locate(self, name: str) -> ContextItems:
        if name not in self._located:
            self._located[name] = _tidied(self.contexts.locate(name, self.world, self.ids))
        return self._located[name]


def positions_of(item: ContextItem, queriers: int) -> list[Point]:
    """A context's member as one position for each querier."""
    if len(item.x) == len(item.y) == 1:
        return [(item.x.item(0), item.y.item(0))] * queriers
    x = item.x[:, 0].tolist() * (queriers // len(item.x))
    y = item.y[:, 0].tolist() * (queriers // len(item.y))
    return list(zip(x, y, strict=True))


def _tidied(items: ContextItems) -> ContextItems:
    """At least one member, zeros for the missing ones, and one row if all queriers agree."""
    x, y, facing_x, facing_y, present, ids = items
    if not x.shape[1]:
        return ContextItems(_ZERO, _ZERO, present=_NO)
    if present is not None and all_true(present):
        present = None
    if present is not None:
        x, y = np.where(present, x, 0.0), np.where(present, y, 0.0)
    if len(x) > 1 and all_alike(x) and all_alike(y):
        x, y = x[:1], y[:1]
    return ContextItems(x, y, facing_x, facing_y, present, ids)


def _member(items: ContextItems, column: int) -> ContextItem:
    parts: Any = items[:5]
    if items.x.shape[1] > 1:
        parts = [None if part is None else part[:, column : column + 1] for part in parts]
    x, y, facing_x, facing_y, present = parts
    return ContextItem(
        x,
        y,
        _ZERO if facing_x is None else facing_x,
        _ZERO if facing_y is None else facing_y,
        _YES if present is None else present,
    )

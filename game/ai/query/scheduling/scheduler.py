"""Takes requests, answers them a slice at a time, and owns every claimed point."""

import copy
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, fields

from msgspec.structs import replace

from ...space import Point
from ..query import Query
from ..results import QueryResult
from ..world import QueryWorld
from .batching import BatchResult, BatchRunner
from .costs import DEFAULT_BUDGET
from .request import Ban, QueryRequest, Reservation
from .reserved import NOTHING_RESERVED, ReservedPoints, Row, refreshed

RERUN_TICKS = 30
LOW_PRIORITY_TICKS = 8
BAN_TICKS = 300
_MOST_BANS = 16  # For each querier.

# A querier and a channel, which has room for one request. A request that does not claim uses its query's name.
Key = tuple[int, str]
_CLAIMING = ""


@dataclass(slots=True, kw_only=True)
class QueryScheduler:
    """Plain data. It keeps no query and no world, so the rules may change between any two steps."""

    tick: int = 0
    serial: int = 0  # How many requests it has taken.
    channels: dict[str, None] = field(default_factory=dict)  # Every channel used so far.
    requests: dict[Key, QueryRequest] = field(default_factory=dict)  # Each with the point that it holds.
    bans: dict[int, tuple[Ban, ...]] = field(default_factory=dict)
    # Three queues, oldest first. `resting` has the tick of each re-run.
    waiting: dict[Key, None] = field(default_factory=dict)
    waiting_low: dict[Key, None] = field(default_factory=dict)
    resting: dict[Key, int] = field(default_factory=dict)
    # A cache of what `reserved` last gave, and the queriers whose claims have changed since.
    _reserved: ReservedPoints | None = field(default=None, init=False, compare=False, repr=False)
    _changed: set[int] = field(default_factory=set, init=False, compare=False, repr=False)

    def request(
        self,
        querier: int,
        query: str,
        token: int,
        *,
        claim: bool = True,
        repeat: bool = False,
        values: Mapping[str, Hashable] | None = None,
        fresh: bool = False,
        low_priority: bool = False,
    ) -> None:
        """Ask for a point. This replaces the querier's claiming request, or its unclaiming one for the same query.

        What it holds stays its own until the result. `repeat` re-runs the query until it is stopped or released.
        `values` change dotted keys. `fresh` takes a new bearing, and another point if one is free.
        """
        key = _key(querier, query, claim)
        old = self.requests.get(key)
        resumes = old is not None and old.resumes and old.query == query
        self.serial += 1
        self.requests[key] = QueryRequest(
            querier,
            query,
            token,
            claim,
            repeat,
            values=tuple(sorted(values.items())) if values else (),
            fresh=fresh,
            low_priority=low_priority,
            salt=old.salt if old and resumes and not fresh else self.serial,
            reservation=old.reservation if old else None,
            resumes=resumes,
            spacing=old.spacing if old else 0.0,
        )
        self.channels[key[1]] = None
        if old:  # It keeps its place, if it is already in the right queue.
            self.resting.pop(key, None)
            (self.waiting if low_priority else self.waiting_low).pop(key, None)
        (self.waiting_low if low_priority else self.waiting)[key] = None

    def grant(self, querier: int, reservation: Reservation, spacing: float) -> None:
        """Give a querier a point as if it had chosen it, to restore a saved scene. `spacing` is in tiles."""
        self.channels[_CLAIMING] = None
        request = QueryRequest(querier, reservation.query, reservation=reservation, resumes=True, spacing=spacing)
        self.requests[querier, _CLAIMING] = request
        self._changed.add(querier)

    def stop(self, querier: int, token: int) -> None:
        """End a request, and keep what it holds. A stale token does nothing."""
        for key in self._keys(querier, token):
            self._dequeue(key)
            self.requests[key] = replace(self.requests[key], repeat=False)

    def release(self, querier: int, token: int) -> None:
        """End a request, and free what it holds. A stale token does nothing."""
        for key in self._keys(querier, token):
            self._drop(key)

    def release_all(self, querier: int) -> None:
        """Forget a querier that has died or changed its target."""
        for key in self._keys(querier):
            self._drop(key)
        self.bans.pop(querier, None)

    def ban(self, querier: int, at: Point, ticks: int = BAN_TICKS) -> None:
        """Keep a querier's queries off a place that it failed to reach, and re-run those that repeat."""
        self.bans[querier] = (*self.bans.get(querier, ())[1 - _MOST_BANS :], Ban(at, self.tick + ticks))
        for key in self._keys(querier):
            if key in self.resting:
                self._wake(key)

    def rerun_all(self) -> None:
        """Queue every repeating request now, as after a change of rules."""
        for key in list(self.resting):
            self._wake(key)

    def token_of(self, querier: int, query: str, claim: bool) -> int | None:
        """The token of the request that stands where this one would go, or None if there is none."""
        request = self.requests.get(_key(querier, query, claim))
        return request.token if request else None

    def claiming_request(self, querier: int) -> QueryRequest | None:
        """A querier has at most one."""
        return self.requests.get((querier, _CLAIMING))

    def reservation(self, querier: int) -> Reservation | None:
        """The point that a querier has claimed."""
        request = self.requests.get((querier, _CLAIMING))
        return request.reservation if request else None

    def reserved(self) -> ReservedPoints:
        """Every claimed point. It costs nothing while no claim changes."""
        if self._reserved is None:
            self._reserved = NOTHING_RESERVED
            self._changed = {querier for querier, _ in self.requests}
        if self._changed:
            self._reserved = refreshed(self._reserved, self._changed, self._reserved_row)
            self._changed = set()
        return self._reserved

    def update(
        self, world: QueryWorld, queries: Mapping[str, Query], tick: int, budget: int = DEFAULT_BUDGET
    ) -> list[QueryResult]:
        """Answer the oldest requests, as many as the budget buys and at least one. Call it once a step.

        `tick` counts sixtieths of a second, and `budget` counts points (see `costs.py`).
        """
        self.tick = tick
        while self.resting and self.resting[key := next(iter(self.resting))] <= tick:
            self._wake(key)
        if self.bans and tick % RERUN_TICKS == 0:
            self.bans = {querier: bans for querier, bans in self.bans.items() if any(ban.until > tick for ban in bans)}
        queues = [self.waiting_low] if self.waiting_low and tick % LOW_PRIORITY_TICKS == 0 else []
        if not (queues or self.waiting):
            return []
        banned = {querier: [ban.at for ban in bans if ban.until > tick] for querier, bans in self.bans.items()}
        runner = BatchRunner(world, queries, self.reserved(), banned, budget)
        for queue in (*queues, self.waiting):
            for batch in runner.serve(self.requests[key] for key in queue):
                self._record(batch, queue)
        return runner.answers

    def copy(self) -> "QueryScheduler":
        """One that goes its own way. Requests and reservations are immutable, and so are shared."""
        twin = copy.copy(self)
        for part in fields(self):
            if isinstance(value := getattr(self, part.name), dict | set):
                setattr(twin, part.name, value.copy())
        return twin

    def __deepcopy__(self, _memo: object) -> "QueryScheduler":
        return self.copy()

    def state(self) -> tuple[Hashable, ...]:
        """All of it as nested tuples and structs, which `hash` and msgspec both take."""
        parts = (getattr(self, part.name) for part in fields(self) if part.compare)
        return tuple(tuple(part.items()) if isinstance(part, dict) else part for part in parts)

    def _record(self, batch: BatchResult, queue: dict[Key, None]) -> None:
        for request, reservation in zip(batch.requests, batch.holds, strict=True):
            key = _key(request.querier, request.query, request.claim)
            del queue[key]
            if request.claim and (reservation is not request.reservation or batch.spacing != request.spacing):
                self._changed.add(request.querier)
            self.requests[key] = replace(
                request,
                reservation=reservation,
                resumes=reservation is not None,
                fresh=False,
                depth=batch.depth,
                spacing=batch.spacing,
            )
            if request.repeat:
                self.resting[key] = self.tick + RERUN_TICKS

    def _reserved_row(self, querier: int) -> Row | None:
        request = self.claiming_request(querier)
        if request is None or request.reservation is None:
            return None
        return *request.reservation.offset, request.reservation.follows_target, request.spacing

    def _keys(self, querier: int, token: int | None = None) -> list[Key]:
        found = ((querier, channel) for channel in self.channels if (querier, channel) in self.requests)
        return [key for key in found if token is None or self.requests[key].token == token]

    def _wake(self, key: Key) -> None:
        del self.resting[key]
        (self.waiting_low if self.requests[key].low_priority else self.waiting)[key] = None

    def _dequeue(self, key: Key) -> None:
        for queue in (self.waiting, self.waiting_low, self.resting):
            queue.pop(key, None)

    def _drop(self, key: Key) -> None:
        self._dequeue(key)
        request = self.requests.pop(key)
        if request.claim and request.reservation:
            self._changed.add(request.querier)


def _key(querier: int, query: str, claim: bool) -> Key:
    return querier, _CLAIMING if claim else query

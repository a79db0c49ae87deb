"""Takes requests, answers them a slice at a time, and owns every claimed point."""

import copy
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import chain

from msgspec.structs import replace

from ...space import Point
from ..query import Query
from ..results import QueryResult
from ..world import QueryWorld
from .batching import BatchResult, BatchRunner
from .costs import DEFAULT_BUDGET
from .request import NOWHERE, Ban, QueryRequest, Reservation
from .reserved import NOTHING_RESERVED, ReservedPoints, Row, locate_anchors, refreshed

RERUN_TICKS = 30
LOW_PRIORITY_TICKS = 8
BAN_TICKS = 300
_LONGEST_LOW_WAIT = 24  # Ticks.
_MOST_BANS = 16  # For each querier.

# A querier and a channel, which has room for one request. A request that does not claim uses its query's name.
Key = tuple[int, str]
_CLAIMING = ""


@dataclass(slots=True, kw_only=True)
class QueryScheduler:
    """Plain data. It keeps no query and no world, so the rules may change between any two steps."""

    tick: int = 0
    serial: int = 0  # How many requests it has taken.
    low_turn: int = 0  # The tick on which low-priority requests last had the first turn.
    channels: dict[str, None] = field(default_factory=dict)  # Every channel used so far.
    requests: dict[Key, QueryRequest] = field(default_factory=dict)  # Each with the point that it holds.
    bans: dict[int, tuple[Ban, ...]] = field(default_factory=dict)
    # For a claim that follows a context other than the target: where that was at the last update.
    anchors_at: dict[int, Point] = field(default_factory=dict)
    # Three queues, oldest first. Each has the tick at which a request is due, or 0 until the next step sees it.
    waiting: dict[Key, int] = field(default_factory=dict)
    waiting_low: dict[Key, int] = field(default_factory=dict)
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
        pairs = tuple(sorted(values.items())) if values else ()
        salt = old.salt if old and resumes and not fresh else self.serial
        request = QueryRequest(querier, query, token, claim, repeat, pairs, fresh, low_priority, salt)
        if old:
            request = replace(request, reservation=old.reservation, resumes=resumes, spacing=old.spacing)
        self.requests[key] = request
        self.channels[key[1]] = None
        if old:  # It keeps its place, if it is already in the right queue.
            self.resting.pop(key, None)
            (self.waiting if low_priority else self.waiting_low).pop(key, None)
        (self.waiting_low if low_priority else self.waiting).setdefault(key, 0)

    def grant(self, querier: int, reservation: Reservation, spacing: float) -> None:
        """Give a querier a point as if it had chosen it, to restore a saved scene. `spacing` is in tiles."""
        self.channels[_CLAIMING] = None
        request = QueryRequest(querier, reservation.query, reservation=reservation, resumes=True, spacing=spacing)
        self.requests[querier, _CLAIMING] = request
        self._claim_changed(querier, reservation)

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
        request = self.requests.get((querier, _CLAIMING if claim else query))
        return request.token if request else None

    def claiming_request(self, querier: int) -> QueryRequest | None:
        """A querier has at most one."""
        return self.requests.get((querier, _CLAIMING))

    def reservation(self, querier: int) -> Reservation | None:
        """The point that a querier has claimed."""
        request = self.requests.get((querier, _CLAIMING))
        return request.reservation if request else None

    def reserved_point(self, querier: int) -> tuple[float, float, bool] | None:
        """One querier's `x`, `y` and `follows_target`, as in `reserved`."""
        row = self._row(querier)
        return row[:3] if row else None

    def reserved(self) -> ReservedPoints:
        """Every claimed point. It costs nothing while no claim changes."""
        if self._reserved is None:
            self._reserved = NOTHING_RESERVED
            self._changed = {request.querier for request in self.requests.values() if request.reservation}
        if self._changed:
            self._reserved = refreshed(self._reserved, self._changed, self._row)
            self._changed = set()
        return self._reserved

    def update(
        self, world: QueryWorld, queries: Mapping[str, Query], tick: int, budget: int = DEFAULT_BUDGET
    ) -> list[QueryResult]:
        """Answer the oldest requests, as many as the budget buys and at least one. Call it once a step.

        `tick` counts sixtieths of a second, and `budget` counts points (see `costs.py`).
        """
        previous = self.tick or tick - 1  # A new scheduler has missed nothing.
        self.advance(world, queries, tick)

        # Low-priority requests go first on their turn. If the host skipped that tick they follow the rest, since it
        # may have done so to shed load; but not for ever.
        self.low_turn = self.low_turn or tick
        low_first = tick % LOW_PRIORITY_TICKS == 0 or tick - self.low_turn > _LONGEST_LOW_WAIT
        low_last = not low_first and _came_round(LOW_PRIORITY_TICKS, previous, tick)
        if low_first:
            self.low_turn = tick
        if not (self.waiting or (self.waiting_low and (low_first or low_last))):
            return []

        runner = self._runner(world, queries, budget, chain(self.waiting, self.waiting_low))
        if low_first:
            self._serve(runner, self.waiting_low)
        self._serve(runner, self.waiting)
        if low_last and not self.waiting:
            self._serve(runner, self.waiting_low)
        self._follow_anchors(world, queries)  # For the new claims.
        return runner.results

    def rests(self, tick: int) -> bool:
        """Whether `advance` would only note the tick, and there is nothing to answer."""
        if self.waiting or self.waiting_low or self.anchors_at:
            return False
        if self.bans and _came_round(RERUN_TICKS, self.tick or tick - 1, tick):
            return False
        return not self.resting or next(iter(self.resting.values())) > tick

    def advance(self, world: QueryWorld, queries: Mapping[str, Query], tick: int) -> None:
        """The part of `update` that answers nothing: re-runs fall due, bans lapse, and claims follow their anchors."""
        previous = self.tick or tick - 1
        self.tick = tick
        self._follow_anchors(world, queries)
        while self.resting and self.resting[key := next(iter(self.resting))] <= tick:
            self._wake(key)
        if self.bans and _came_round(RERUN_TICKS, previous, tick):
            self.bans = {querier: bans for querier, bans in self.bans.items() if any(ban.until > tick for ban in bans)}
        for queue in (self.waiting, self.waiting_low):
            for key in reversed(queue):
                if queue[key]:
                    break
                queue[key] = tick

    def answer(
        self, world: QueryWorld, queries: Mapping[str, Query], keys: Sequence[Key], budget: int
    ) -> list[QueryResult]:
        """For a host with priorities of its own: after `advance`, answer these waiting requests, as `update` would."""
        runner = self._runner(world, queries, budget, keys)
        self._serve(runner, keys)
        self._follow_anchors(world, queries)
        return runner.results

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

    def _runner(self, world: QueryWorld, queries: Mapping[str, Query], budget: int, keys: Iterable[Key]) -> BatchRunner:
        """For some of these requests."""
        queriers = [querier for querier, _ in keys if querier in self.bans] if self.bans else []
        banned = {querier: [ban.at for ban in self.bans[querier] if ban.until > self.tick] for querier in queriers}
        return BatchRunner(world, queries, self.reserved(), banned, budget)

    def _serve(self, runner: BatchRunner, keys: Iterable[Key]) -> None:
        for batch in runner.serve(map(self.requests.__getitem__, keys)):
            self._record(batch)

    def _record(self, batch: BatchResult) -> None:
        requests, reservations, spacing, depth = batch
        for request, reservation in zip(requests, reservations, strict=True):
            key = _key(request.querier, request.query, request.claim)
            del (self.waiting_low if request.low_priority else self.waiting)[key]
            if request.claim and (reservation is not request.reservation or spacing != request.spacing):
                self._claim_changed(request.querier, reservation)
            self.requests[key] = replace(
                request,
                reservation=reservation,
                resumes=reservation is not None,
                fresh=False,
                depth=depth,
                spacing=spacing,
            )
            if request.repeat:
                self.resting[key] = self.tick + RERUN_TICKS

    def _row(self, querier: int) -> Row | None:
        request = self.claiming_request(querier)
        if request is None or request.reservation is None:
            return None
        x, y = request.reservation.offset
        if anchor := self.anchors_at.get(querier):
            x, y = x + anchor[0], y + anchor[1]
        return x, y, request.reservation.follows_target, request.spacing

    def _claim_changed(self, querier: int, reservation: Reservation | None) -> None:
        self._changed.add(querier)
        if reservation and reservation.anchor not in ("", "target"):
            self.anchors_at.setdefault(querier, (NOWHERE, NOWHERE))
        elif self.anchors_at:
            self.anchors_at.pop(querier, None)

    def _follow_anchors(self, world: QueryWorld, queries: Mapping[str, Query]) -> None:
        if self.anchors_at:
            followers = {querier: held for querier in self.anchors_at if (held := self.reservation(querier))}
            found = locate_anchors(world, queries, followers)
            self._changed.update(querier for querier, at in found.items() if at != self.anchors_at[querier])
            self.anchors_at |= found

    def _keys(self, querier: int, token: int | None = None) -> list[Key]:
        found = []
        for channel in self.channels:
            request = self.requests.get((querier, channel))
            if request and (token is None or request.token == token):
                found.append((querier, channel))
        return found

    def _wake(self, key: Key) -> None:
        del self.resting[key]
        (self.waiting_low if self.requests[key].low_priority else self.waiting).setdefault(key, 0)

    def _dequeue(self, key: Key) -> None:
        for queue in (self.waiting, self.waiting_low, self.resting):
            queue.pop(key, None)

    def _drop(self, key: Key) -> None:
        self._dequeue(key)
        request = self.requests.pop(key)
        if request.claim and request.reservation:
            self._claim_changed(request.querier, None)


def _came_round(period: int, previous: int, tick: int) -> bool:
    """Whether a tick is a multiple of the period, or the host has skipped one since the previous update."""
    return tick % period == 0 or tick // period > previous // period


def _key(querier: int, query: str, claim: bool) -> Key:
    return querier, _CLAIMING if claim else query

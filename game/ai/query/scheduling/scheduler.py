"""Takes requests, answers them within a budget, and remembers who holds which point."""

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
from .reservations import pack_claim

RERUN_TICKS = 30
LOW_PRIORITY_TICKS = 8
BAN_TICKS = 300
_MOST_BANS = 16

# An asker, and "" for its one claiming request or the query's name for one that does not claim.
Key = tuple[int, str]


@dataclass(slots=True)
class QueryScheduler:
    """Plain data. It keeps no query and no scene, so the rules may change between any two steps."""

    tick: int = 0
    serial: int = 0
    lanes: dict[str, None] = field(default_factory=dict)  # Every second half of a key so far.
    tickets: dict[Key, QueryRequest] = field(default_factory=dict)
    claims: dict[int, bytes] = field(default_factory=dict)
    bans: dict[int, tuple[Ban, ...]] = field(default_factory=dict)
    # Three queues, oldest first. `resting` has the tick of each re-run.
    waiting: dict[Key, None] = field(default_factory=dict)
    waiting_low: dict[Key, None] = field(default_factory=dict)
    resting: dict[Key, int] = field(default_factory=dict)

    def request(
        self,
        asker: int,
        query: str,
        token: int,
        *,
        claim: bool = True,
        repeat: bool = False,
        values: Mapping[str, Hashable] | None = None,
        fresh: bool = False,
        low_priority: bool = False,
    ) -> None:
        """Ask for a point. This replaces the asker's claiming request, or its unclaiming one for the same query.

        What it holds stays its own until the answer. `repeat` re-runs the query until it is stopped or released.
        `values` change dotted keys. `fresh` takes a new bearing, and another point if one is free.
        """
        key = asker, "" if claim else query
        old = self.tickets.get(key)
        resumes = old is not None and old.resumes and old.query == query
        self.serial += 1
        salt = old.salt if old and resumes and not fresh else self.serial
        pairs = tuple(sorted(values.items())) if values else ()
        hold = old.hold if old else None
        self.tickets[key] = QueryRequest(
            asker, query, token, claim, repeat, pairs, fresh, low_priority, salt, hold, resumes
        )
        self.lanes[key[1]] = None
        if old:
            self.resting.pop(key, None)
            (self.waiting if low_priority else self.waiting_low).pop(key, None)
        (self.waiting_low if low_priority else self.waiting)[key] = None

    def grant(self, asker: int, hold: Reservation, spacing: float) -> None:
        """Give an asker a point as if it had chosen it, to restore a saved scene."""
        self.lanes[""] = None
        self.tickets[asker, ""] = QueryRequest(asker, hold.query, hold=hold, resumes=True)
        self.claims[asker] = pack_claim(asker, hold.offset[0], hold.offset[1], spacing, hold.anchor != "")

    def stop(self, asker: int, token: int) -> None:
        """End a request, and keep what it holds. A stale token does nothing."""
        for key in self._keys(asker, token):
            self._dequeue(key)
            self.tickets[key] = replace(self.tickets[key], repeat=False)

    def release(self, asker: int, token: int) -> None:
        """End a request, and free what it holds. A stale token does nothing."""
        for key in self._keys(asker, token):
            self._drop(key)

    def release_all(self, asker: int) -> None:
        """Forget an asker that has died or changed its target."""
        for key in self._keys(asker):
            self._drop(key)
        self.bans.pop(asker, None)

    def ban(self, asker: int, at: Point, ticks: int = BAN_TICKS) -> None:
        """Keep an asker's queries off a place that it failed to reach, and re-run those that repeat."""
        self.bans[asker] = (*self.bans.get(asker, ())[1 - _MOST_BANS :], Ban(at, self.tick + ticks))
        for key in self._keys(asker):
            if key in self.resting:
                self._wake(key)

    def rerun_all(self) -> None:
        """Queue every repeating request now, as after a change of rules."""
        for key in list(self.resting):
            self._wake(key)

    def held(self, asker: int) -> Reservation | None:
        """The point that an asker has claimed."""
        ticket = self.tickets.get((asker, ""))
        return ticket.hold if ticket else None

    def work(
        self, scene: QueryWorld, queries: Mapping[str, Query], tick: int, budget: int = DEFAULT_BUDGET
    ) -> list[QueryResult]:
        """Answer the oldest requests, as many as the budget buys and at least one. Call it once a step."""
        self.tick = tick
        while self.resting and self.resting[key := next(iter(self.resting))] <= tick:
            self._wake(key)
        if self.bans and tick % RERUN_TICKS == 0:
            self.bans = {asker: bans for asker, bans in self.bans.items() if any(ban.until > tick for ban in bans)}
        queues = [self.waiting_low] if self.waiting_low and tick % LOW_PRIORITY_TICKS == 0 else []
        if not (queues or self.waiting):
            return []
        banned = {asker: [ban.at for ban in bans if ban.until > tick] for asker, bans in self.bans.items()}
        shift = BatchRunner(scene, queries, self.claims, banned, budget)
        for queue in (*queues, self.waiting):
            for served in shift.serve(map(self.tickets.__getitem__, queue)):
                self._file(served, queue)
        return shift.answers

    def copy(self) -> "QueryScheduler":
        return QueryScheduler(
            *(self.tick, self.serial, self.lanes.copy(), self.tickets.copy(), self.claims.copy(), self.bans.copy()),
            *(self.waiting.copy(), self.waiting_low.copy(), self.resting.copy()),
        )

    def __deepcopy__(self, _memo: object) -> "QueryScheduler":
        return self.copy()

    def state(self) -> tuple[Hashable, ...]:
        """All of it as nested tuples and structs, which `hash` and msgspec both take."""
        parts = (getattr(self, part.name) for part in fields(self))
        return tuple(tuple(part.items()) if isinstance(part, dict) else part for part in parts)

    def _file(self, served: BatchResult, queue: dict[Key, None]) -> None:
        tickets, holds, spacing, depth = served
        for ticket, hold in zip(tickets, holds, strict=True):
            asker = ticket.asker
            key = asker, "" if ticket.claim else ticket.query
            del queue[key]
            if hold is not ticket.hold or ticket.fresh or depth != ticket.depth:
                self.tickets[key] = replace(ticket, hold=hold, resumes=hold is not None, fresh=False, depth=depth)
            if ticket.repeat:
                self.resting[key] = self.tick + RERUN_TICKS
            if ticket.claim and hold:
                x, y = hold.offset
                self.claims[asker] = pack_claim(asker, x, y, spacing, hold.anchor != "")
            elif ticket.claim:
                self.claims.pop(asker, None)

    def _keys(self, asker: int, token: int | None = None) -> list[Key]:
        found = ((asker, lane) for lane in self.lanes if (asker, lane) in self.tickets)
        return [key for key in found if token is None or self.tickets[key].token == token]

    def _wake(self, key: Key) -> None:
        del self.resting[key]
        (self.waiting_low if self.tickets[key].low_priority else self.waiting)[key] = None

    def _dequeue(self, key: Key) -> None:
        for queue in (self.waiting, self.waiting_low, self.resting):
            queue.pop(key, None)

    def _drop(self, key: Key) -> None:
        self._dequeue(key)
        if self.tickets.pop(key).claim:
            self.claims.pop(key[0], None)

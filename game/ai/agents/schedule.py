"""Who thinks when. Nothing else decides when a tree ticks.

Trees are event-driven: one ticks when something has happened to its agent, and otherwise only now and then.

    What happened                                             Verb           The tree ticks
    A hit, a noise or an alarm                                interrupt      in this step, unless a crowd is woken
    A new role, or the end of an action                       wake_now       the same, on the blackboard as it is
    A belief changed, a query was answered, or a move ended   wake           as soon as the budget allows
    Nothing                                                   plan_next      after an interval, or at its next timer

Two things keep a crowd cheap. Level of detail (LOD): agents far from every player sense and think less often.
Time slicing: each step does only so much work, and the rest waits. Whatever waits has a deadline, which is soonest
close to a player. The earliest deadline goes first, at the slowest steady pace that meets them all. The numbers are
in `Budgets`, and waiting.py measures the waits.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import itemgetter
from typing import Any

import numpy as np

from ..behavior import Brain
from ..budgets import Budgets
from ..clock import TICKS_PER_SECOND
from ..columns import Columns
from ..query import QueryScheduler
from ..query.scheduling.scheduler import Key
from ..senses import COMBAT, Perception
from ..space import Bools, Floats, Ints, Point, length
from ..space.geometry import any_true
from .bodies import Bodies

NEAR, MIDDLE, FAR = range(3)

_NEAR_TILES = 16.0
_MIDDLE_TILES = 32.0
_LOD_EVERY = 8  # Ticks.

# Ticks between two turns when nothing happens, for each level of detail.
_SENSE_EVERY = np.array([4, 12, 32])
_CALM_THINK_EVERY = (30, 120, 600)
_ALERT_THINK_EVERY = (15, 30, 60)
_CLOSE_THINK_EVERY = 5  # Within _CLOSE_TILES of its target, unless it is crowded out.
_CLOSE_TILES = 4.5
_FIGHTING_CROWDS = (128, 512)  # With more fighters than these, they sense a half and a third as often.
_FAR_SEPARATION_EVERY = 8  # Ticks.

_THOUSAND = 1000  # Agents for whom `Budgets.wait` holds.
_SMALL_CROWD = 750  # With fewer agents than this, the wait gets no shorter.
_QUERY_BACKLOG = 48  # Waiting queries that count as a crowd.
_BACKLOG_EVERY = 4  # Ticks between two batches of a backlog in which nothing is pressing.
_HEAD_START = 0.25  # The share of its wait before the deadline at which a query is pressing.
_NEARLY_CLOSE = 1.0  # Tiles beyond `Budgets.close_tiles`.

Viewers = Callable[[], Sequence[Point]]


class Schedule(Columns):
    """Times are ticks."""

    def __init__(self) -> None:
        super().__init__()
        self.lod = self.column(NEAR)
        self.due_at = self.column(0)
        self.timer_at = self.column(math.inf)  # When the tree's next timer runs out.
        self.urgent = self.column(False)
        self.blackboard_dirty = self.column(True)  # Its tree has yet to be told of something.
        self.stunned_until = self.column(0)
        self.passed_over = self.column(0)  # Steps for which its tree has been due, and left out.
        self.crowded_out = self.column(False)  # It is close to a player, but behind the front rank.

    def wake_now(self, rows: Ints | int) -> None:
        self.urgent[rows] = True

    def wake(self, row: int, tick: int) -> None:
        if self.scalars.due_at[row] > tick:
            self.scalars.due_at[row] = tick

    def mark_dirty(self, rows: Ints | int) -> None:
        """Refresh the blackboard before the tree's next tick."""
        self.blackboard_dirty[rows] = True

    def interrupt(self, rows: Ints | int) -> None:
        """Something has happened that the tree must see now."""
        self.mark_dirty(rows)
        self.wake_now(rows)

    def stun(self, row: int, until: int) -> None:
        """The tree does not tick before then, whatever wakes it."""
        self.stunned_until[row] = until
        self.due_at[row] = until
        self.passed_over[row] = 0

    def due_trees(self, tick: int, bodies: Bodies, viewers: Viewers, budgets: Budgets) -> list[int]:
        """The rows whose trees tick in this step."""
        is_due = self.due_at <= tick
        if any_true(self.urgent):
            is_due |= self.urgent
        is_due &= bodies.alive
        due = is_due.nonzero()[0]
        if len(due) <= budgets.trees:
            return [row for row in due.tolist() if self.scalars.stunned_until[row] <= tick]

        due = due[self.stunned_until[due] <= tick]
        gaps = _gaps(bodies, viewers())[due]
        patience = _patience(gaps, bodies.count, budgets)
        urgent = self.urgent[due].nonzero()[0]
        patience[urgent] = np.minimum(patience[urgent], budgets.reaction_wait)
        slack = patience - self.passed_over[due]
        at_once = urgent[np.argsort(gaps[urgent], kind="stable")[: budgets.reactions]]
        slack[at_once] = slack.min(initial=0) - 1
        ascending = np.sort(slack)
        needed = len(at_once) + steady_pace(ascending[len(at_once) :])
        room = min(max(needed, budgets.trees), budgets.most_trees)
        # Only those who could be among the first are put in order.
        soon = (slack <= ascending[:room].max(initial=0)).nonzero()[0]
        first = soon[np.lexsort((gaps[soon], slack[soon]))[:room]]
        self.passed_over[due] += 1
        self.passed_over[due[first]] -= 1
        rows: list[int] = due[first].tolist()
        return rows

    def begin_tick(self, row: int) -> bool:
        """A tree is about to tick. Returns whether its blackboard needs refreshing first."""
        own = self.scalars
        dirty: bool = own.blackboard_dirty[row]
        own.urgent[row] = False
        own.passed_over[row] = 0
        own.blackboard_dirty[row] = False
        return dirty

    def plan_next(self, row: int, tick: int, brain: Brain[Any], calm: bool, target_gap: float, again: bool) -> None:
        """A tree has ticked. `target_gap` is in tiles; `again` says that one of its nodes has just ended."""
        own = self.scalars
        interval = (_CALM_THINK_EVERY if calm else _ALERT_THINK_EVERY)[own.lod[row]]
        if target_gap < _CLOSE_TILES and not own.crowded_out[row]:
            interval = _CLOSE_THINK_EVERY
        # What follows a wait starts at once. Level of detail may delay a reaction, but never changes a timetable.
        waited = own.timer_at[row] <= tick
        due_at = tick + (1 if brain.yielded or again or waited else interval)
        timer = brain.wake_at * TICKS_PER_SECOND
        own.timer_at[row] = timer
        own.due_at[row] = math.ceil(timer) if timer < due_at else due_at

    def assign_lod(
        self, tick: int, bodies: Bodies, perception: Perception, viewers: Sequence[Point], budgets: Budgets
    ) -> None:
        """Set each agent's level of detail by its distance from the nearest viewer."""
        beliefs = perception.beliefs
        gaps = _gaps(bodies, viewers)
        # A kind that sees further than most stays sharp for as far as it sees.
        near = np.maximum(perception.profiles.reach[beliefs.profile] + 2, _NEAR_TILES)
        lod = np.where(gaps < near, NEAR, np.where(gaps < _MIDDLE_TILES, MIDDLE, FAR))

        nearer = lod < self.lod
        beliefs.next_check[nearer] = 0.0
        self.due_at[nearer] = np.minimum(self.due_at[nearer], tick)
        self.blackboard_dirty |= lod != self.lod
        self.lod = lod
        if bodies.count > budgets.front_rank:
            self.crowded_out = _behind_front_rank(bodies, viewers, budgets.front_rank)

        beliefs.interval = _SENSE_EVERY[lod] / TICKS_PER_SECOND
        fighting = (beliefs.alert == COMBAT) & (lod == NEAR)
        if exceeded := bisect_left(_FIGHTING_CROWDS, np.count_nonzero(fighting)):
            beliefs.interval[fighting] *= 1 + exceeded  # They have nothing left to be quick about noticing.

    def separating(self, tick: int, alive: Bools) -> Ints:
        """The rows whose bodies are kept apart in this step."""
        return (alive if tick % _FAR_SEPARATION_EVERY == 0 else alive & (self.lod != FAR)).nonzero()[0]


def lod_is_due(tick: int) -> bool:
    return tick % _LOD_EVERY == 1


def steady_pace(slack: Ints) -> int:
    """The fewest jobs in each step that meet every deadline. `slack` is the ticks that each has left, ascending.

    >>> steady_pace(np.array([0, 1, 1, 1, 1, 9]))
    3
    """
    jobs = np.arange(1, len(slack) + 1)
    steps = np.maximum(slack, 0) + 1
    return int((-(-jobs // steps)).max(initial=0))


def has_query_backlog(scheduler: QueryScheduler, budgets: Budgets) -> bool:
    """Without one, the oldest query simply goes first."""
    for queue, wait in ((scheduler.waiting, budgets.close_wait), (scheduler.waiting_low, budgets.wait)):
        if queue and scheduler.tick - next(iter(queue.values())) > wait // 2:
            return True
    return len(scheduler.waiting) > _QUERY_BACKLOG


def query_batches(scheduler: QueryScheduler, bodies: Bodies, viewers: Viewers, budgets: Budgets) -> Iterator[list[Key]]:
    """This step's share of a backlog, as requests for one query. Answer what the budget buys of each before the next.

    Setting a batch up costs as much as many answers, so a query is left until one of its requests is pressing.
    That one then takes along the others whose deadlines are not much later, or soon will be as a player comes nearer.
    """
    waiting = scheduler.waiting | scheduler.waiting_low
    keys = list(waiting)
    gaps = _gaps(bodies, viewers())[np.fromiter(map(itemgetter(0), keys), np.int64, len(keys))]
    patience = _patience(gaps, bodies.count, budgets)
    slack = patience + np.fromiter(waiting.values(), np.int64, len(keys)) - scheduler.tick
    order = slack.argsort(kind="stable")
    gaps, patience, slack = gaps[order], patience[order], slack[order]
    batches_ahead = np.arange(len(keys)) // budgets.batch_size
    pressing = (slack - batches_ahead <= patience * _HEAD_START).nonzero()[0].tolist()
    if not pressing and scheduler.tick % _BACKLOG_EVERY == 0:
        pressing = [0]

    def still_waiting(places: Bools) -> Iterator[Key]:
        found = map(keys.__getitem__, order[places].tolist())
        return (key for key in found if key in scheduler.waiting or key in scheduler.waiting_low)

    batches = 0
    for first in pressing:
        left = slack.item(first)
        if batches == budgets.most_batches or (batches and left > 0):
            return
        if (key := keys[order.item(first)]) in scheduler.waiting or key in scheduler.waiting_low:
            name = scheduler.requests[key].query
            is_soon = (slack <= max(left, 0) + patience.max() // 2) | (gaps <= budgets.close_tiles + _NEARLY_CLOSE)
            alike = (key for key in still_waiting(is_soon) if scheduler.requests[key].query == name)
            yield list(islice(alike, budgets.batch_size))
            batches += 1


def plans_may_run(tick: int, waiting: int, budgets: Budgets) -> bool:
    """A backlog of path plans is worked off on every other step, in batches that are worth their array calls."""
    return waiting <= budgets.plans or tick % 2 == 1  # A throng steers on the even ones.


def _behind_front_rank(bodies: Bodies, viewers: Sequence[Point], size: int) -> Bools:
    """Only so many can get at one player. Those who press in behind them have nothing to be quick about."""
    behind = np.zeros(bodies.count, np.bool_)
    in_front = []
    for viewer in viewers:
        gaps = _gaps(bodies, [viewer])
        close = ((gaps < _CLOSE_TILES) & bodies.alive).nonzero()[0]
        if len(close) > size:
            close = close[gaps[close].argsort(kind="stable")]
            behind[close[size:]] = True
        in_front += close[:size].tolist()
    behind[in_front] = False
    return behind


def _gaps(bodies: Bodies, viewers: Sequence[Point]) -> Floats:
    """Tiles from each agent to the nearest viewer."""
    each = [length(bodies.x - x, bodies.y - y) for x, y in viewers]
    return reduce(np.minimum, each) if each else np.full(bodies.count, np.inf)


def _patience(gaps: Floats, agents: int, budgets: Budgets) -> Ints:
    """The ticks for which each may be kept waiting."""
    wait = budgets.wait * max(agents, _SMALL_CROWD) // _THOUSAND
    return np.where(gaps <= budgets.close_tiles, budgets.close_wait, wait)

"""Who thinks when. Nothing else decides when a tree ticks.

Trees are event-driven: one ticks when something has happened to its agent, and otherwise only now and then.

    What happened                                             Verb           The tree ticks
    A hit, a noise, an order, or the end of an action         wake_now       in this step, whatever the budget
    A belief changed, or a query was answered                 wake           as soon as the budget allows
    Its move arrived, or is blocked                           requeue        the same, behind those already waiting
    Nothing                                                   plan_next      after an interval, or at its next timer

Two things keep a crowd cheap. Level of detail (LOD): agents far from every player sense and think less often.
Time slicing: each step does only so much work, and the rest waits. Budgets count work, never time, so that every
machine plays the same game.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..behavior import Brain
from ..clock import TICKS_PER_SECOND
from ..columns import Columns
from ..senses import COMBAT, Perception
from ..space import Bools, Ints, Point, length
from .bodies import Bodies

NEAR, MIDDLE, FAR = range(3)

_NEAR_TILES = 16.0
_MIDDLE_TILES = 32.0
_LOD_EVERY = 8  # Ticks.

# Ticks between two turns when nothing happens, for each level of detail.
_SENSE_EVERY = np.array([4, 12, 32])
_CALM_THINK_EVERY = (30, 120, 600)
_ALERT_THINK_EVERY = (15, 30, 60)
_CLOSE_THINK_EVERY = 5  # Within _CLOSE_TILES of its target.
_CLOSE_TILES = 4.5
_FIGHTING_CROWD = 128  # With more fighters than this, they sense half as often.
_FAR_SEPARATION_EVERY = 8  # Ticks.

# The budgets. In a crowd, steps come in threes: queries run in the first, and trees take most of the other two.
_TREES_IN_A_STEP = (8, 20, 20)
_FEWEST_TREES = 8  # These tick however many urgent ones there are.
_QUERY_BACKLOG = 48  # Waiting queries that count as a crowd.
PLANS_IN_A_STEP = 32


class Schedule(Columns):
    """Times are ticks."""

    def __init__(self) -> None:
        super().__init__()
        self.lod = self.column(NEAR)
        self.due_at = self.column(0)
        self.interval = self.column(0)
        self.timer_at = self.column(math.inf)  # When the tree's next timer runs out.
        self.urgent = self.column(False)
        self.blackboard_dirty = self.column(True)  # Its tree has yet to be told of something.
        self.stunned_until = self.column(0)

    def wake_now(self, rows: Ints | int) -> None:
        self.urgent[rows] = True

    def wake(self, row: int, tick: int) -> None:
        self.due_at[row] = min(self.due_at.item(row), tick)

    def requeue(self, rows: Ints, tick: int) -> None:
        self.due_at[rows] = tick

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

    def due_trees(self, tick: int, alive: Bools) -> list[int]:
        """The rows whose trees tick in this step."""
        due = np.flatnonzero((self.urgent | (self.due_at <= tick)) & alive)
        if len(due):
            due = due[self.stunned_until[due] <= tick]
        budget = _TREES_IN_A_STEP[tick % len(_TREES_IN_A_STEP)]
        if len(due) > budget:
            urgent = due[self.urgent[due]]
            others = due[~self.urgent[due]]
            # Earliest deadline first. Those who think often are overdue sooner, so the front of a crowd stays sharp.
            deadline = self.due_at[others] + 2 * self.interval[others]
            room = max(budget - len(urgent), _FEWEST_TREES)
            due = np.concatenate([urgent, others[np.argsort(deadline, kind="stable")[:room]]])
        rows: list[int] = due.tolist()
        return rows

    def begin_tick(self, row: int) -> bool:
        """A tree is about to tick. Returns whether its blackboard needs refreshing first."""
        dirty: bool = self.blackboard_dirty.item(row)
        self.urgent[row] = False
        self.blackboard_dirty[row] = False
        return dirty

    def plan_next(self, row: int, tick: int, brain: Brain[Any], calm: bool, target_gap: float, again: bool) -> None:
        """A tree has ticked. `target_gap` is in tiles; `again` says that one of its nodes has just ended."""
        interval = (_CALM_THINK_EVERY if calm else _ALERT_THINK_EVERY)[self.lod[row]]
        if target_gap < _CLOSE_TILES:
            interval = _CLOSE_THINK_EVERY
        # What follows a wait starts at once. Level of detail may delay a reaction, but never changes a timetable.
        waited = self.timer_at.item(row) <= tick
        due_at = tick + (1 if brain.yielded or again or waited else interval)
        timer = brain.wake_at * TICKS_PER_SECOND
        self.timer_at[row] = timer
        self.due_at[row] = math.ceil(timer) if timer < due_at else due_at
        self.interval[row] = interval

    def assign_lod(self, tick: int, bodies: Bodies, perception: Perception, viewers: Sequence[Point]) -> None:
        """Set each agent's level of detail by its distance from the nearest viewer."""
        beliefs = perception.beliefs
        gaps = np.full(bodies.count, np.inf)
        for x, y in viewers:
            gaps = np.minimum(gaps, length(bodies.x - x, bodies.y - y))
        # A kind that sees further than most stays sharp for as far as it sees.
        near = np.maximum(perception.profiles.reach[beliefs.profile] + 2, _NEAR_TILES)
        lod = np.where(gaps < near, NEAR, np.where(gaps < _MIDDLE_TILES, MIDDLE, FAR))

        nearer = lod < self.lod
        beliefs.next_check[nearer] = 0.0
        self.due_at[nearer] = np.minimum(self.due_at[nearer], tick)
        self.blackboard_dirty |= lod != self.lod
        self.lod = lod

        beliefs.interval = _SENSE_EVERY[lod] / TICKS_PER_SECOND
        fighting = (beliefs.alert == COMBAT) & (lod == NEAR)
        if np.count_nonzero(fighting) > _FIGHTING_CROWD:
            beliefs.interval[fighting] *= 2  # They have nothing left to be quick about noticing.

    def separating(self, tick: int, alive: Bools) -> Ints:
        """The rows whose bodies are kept apart in this step."""
        return np.flatnonzero(alive if tick % _FAR_SEPARATION_EVERY == 0 else alive & (self.lod != FAR))


def lod_is_due(tick: int) -> bool:
    return tick % _LOD_EVERY == 1


def queries_may_run(tick: int, waiting: int) -> bool:
    return waiting <= _QUERY_BACKLOG or tick % len(_TREES_IN_A_STEP) == 0


def plans_may_run(tick: int, waiting: int) -> bool:
    """A backlog of path plans is worked off on every other step, in batches that are worth their array calls."""
    return waiting <= PLANS_IN_A_STEP or tick % 2 == 0

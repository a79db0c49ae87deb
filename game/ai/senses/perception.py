"""The senses of a whole crowd: spreads checks over frames, and delivers events at once."""

import copy
import math

import numpy as np

from ..space import Bools, Floats, Ints, length
from . import plain, plain_targeting
from .beliefs import NOBODY, UNAWARE, Beliefs, PerceptionEvent
from .detectors import SenseInput, Stimulus, Target
from .polling import check
from .profile import Profiles
from .stimuli import Delivery, spread
from .targeting import decide, target_sums

_FEW_TRACKED = 12  # For up to this many, a plain loop is quicker than numpy.
_SLACK = 1e-6  # So that a time such as tick / 60 is never a hair early.


class Perception:
    """`beliefs` is all of the state. `profiles` can be replaced at any time by others with the same `names`."""

    def __init__(self, profiles: Profiles, observers: int = 0, targets: int = 1) -> None:
        self.profiles = profiles
        self.beliefs = Beliefs(max(targets, 1), len(profiles.names))
        self.beliefs.grow(observers)

    def update(self, now: float, around: SenseInput, budget: int = 320) -> list[PerceptionEvent]:
        """Time slicing: check up to `budget` observers, the longest overdue first.

        `now` is in seconds, and `now - beliefs.checked_at` is each result's age.
        """
        due = self.due(now)
        if not len(due):
            return []
        if len(due) <= min(plain.FEW, budget) and self.profiles.are_built_in:
            return self._check_few(now, around, due.tolist())
        return self._check_many(now, around, due, budget)

    def due(self, now: float) -> Ints:
        """The rows whose turn it is. With none, a host need not call `update`."""
        rows: Ints = ((self.beliefs.next_check <= now + _SLACK) & self.beliefs.active).nonzero()[0]
        return rows

    def report_stimulus(self, now: float, around: SenseInput, stimulus: Stimulus) -> list[PerceptionEvent]:
        """Something happened. All whom it reaches sense it at once, whatever the budget."""
        return self.deliver(now, around, stimulus).events

    def deliver(self, now: float, around: SenseInput, stimulus: Stimulus) -> Delivery:
        """`report_stimulus`, for a host that also wants to know whom it reached."""
        delivery = spread(self.beliefs, self.profiles, around, stimulus, now)
        if len(delivery.sensed):
            delivery.events.extend(self.reconsider(now, around, delivery.sensed))
        return delivery

    def reveal(self, now: float, around: SenseInput, rows: Ints, target: int) -> list[PerceptionEvent]:
        """Tell some observers just where a target is, as a script would."""
        beliefs = self.beliefs
        at = around.target(target).at
        new = np.array(self.track(now, rows, target, around.target(target)), np.int64)
        if not len(new):
            return []
        beliefs.known[target][new] = True
        beliefs.awareness[target][new] = 1.0
        events = [PerceptionEvent(row, "sensed", "script", target, at) for row in new.tolist()]
        return events + self.reconsider(now, around, new)

    def track(self, now: float, rows: Ints, slot: int, target: Target) -> list[int]:
        """The whole of `reveal` for those who know the target already. Returns the rows of those who do not."""
        beliefs = self.beliefs
        if len(rows) <= _FEW_TRACKED:
            return plain.track(beliefs, rows.tolist(), slot, target, now)
        beliefs.x[slot][rows], beliefs.y[slot][rows] = target.at
        beliefs.facing_x[slot][rows], beliefs.facing_y[slot][rows] = target.facing
        beliefs.sensed_at[slot][rows] = now
        strangers: list[int] = rows[~beliefs.known[slot][rows]].tolist()
        return strangers

    def reconsider(self, now: float, around: SenseInput, rows: Ints) -> list[PerceptionEvent]:
        """Choose targets and alerts again without waiting for a check, as when a target has just died."""
        if len(rows) <= plain.FEW:
            return plain_targeting.decide(self.beliefs, self.profiles, around, rows.tolist(), now)
        return decide(self.beliefs, self.profiles, around, rows, now)

    def retire(self, row: int) -> None:
        """An observer died."""
        beliefs = self.beliefs
        beliefs.active[row] = False
        beliefs.alert[row] = UNAWARE
        beliefs.target[row] = NOBODY
        beliefs.known[:, row] = beliefs.sensing[:, row] = False
        beliefs.awareness[:, row] = beliefs.values[:, :, row] = 0.0

    def target_scores(self, rows: Ints) -> Floats:
        """Each target's weighted sum of detector values, with shape (targets, len(rows))."""
        return target_sums(self.beliefs, self.profiles, rows)

    def copy(self) -> "Perception":
        twin = copy.copy(self)
        twin.beliefs = self.beliefs.copy()
        return twin

    def _check_few(self, now: float, around: SenseInput, due: list[int]) -> list[PerceptionEvent]:
        beliefs, profiles, own = self.beliefs, self.profiles, self.beliefs.scalars
        events = []
        if rows := [row for row in due if plain.could_change(beliefs, profiles, around, row)]:
            events = plain.check(beliefs, profiles, around, rows, now)
            events += plain_targeting.decide(beliefs, profiles, around, rows, now)
        for row in due:
            # Checks fall on multiples of the interval, so a small crowd shares one round and most frames have none.
            own.next_check[row] = (math.floor(now / own.interval[row] + _SLACK) + 1) * own.interval[row]
            own.checked_at[row] = now
        return events

    def _check_many(self, now: float, around: SenseInput, due: Ints, budget: int) -> list[PerceptionEvent]:
        beliefs = self.beliefs
        busy = self._could_change(around, due)
        rows = due[busy]
        if len(rows) > budget:
            # The frequently checked count as overdue sooner. Kinds stay together, as each is one array call.
            deadline = beliefs.next_check[rows] + beliefs.interval[rows]
            rows = rows[np.lexsort((beliefs.profile[rows], deadline))[:budget]]
        events = []
        if len(rows):
            events = check(beliefs, self.profiles, around, rows, now)
            events += decide(beliefs, self.profiles, around, rows, now)
        done = np.concatenate([rows, due[~busy]])
        beliefs.next_check[done] = (np.floor(now / beliefs.interval[done] + _SLACK) + 1) * beliefs.interval[done]
        beliefs.checked_at[done] = now
        return events

    def _could_change(self, around: SenseInput, rows: Ints) -> Bools:
        """`plain.could_change` for arrays."""
        beliefs = self.beliefs
        busy: Bools = (beliefs.alert[rows] != UNAWARE) | beliefs.awareness[:, rows].any(axis=0)
        busy |= beliefs.values[:, :, rows].any(axis=(0, 1)) | (beliefs.noise_at[rows] >= 0)
        busy |= beliefs.near_rival[rows]
        x, y = around.x[rows], around.y[rows]
        reach = self.profiles.reach[beliefs.profile[rows]]
        for target in around.targets:
            busy |= length(x - target.at[0], y - target.at[1]) <= reach
        return busy

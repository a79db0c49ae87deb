"""Nodes that run their children side by side. Their progress is the children that have finished, and the failures."""

from typing import Any

from .. import ports
from ..brain import Brain
from ..node import Control, Rearrangement
from ..status import FAILURE, RUNNING, SKIPPED, SUCCESS, Status
from ..values import Fault


class _SideBySide(Control):
    def prepare(self, literals: dict[str, Any]) -> None:
        for port, count in literals.items():
            self._threshold(port, count)

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        finished, failures = progress
        places = dict(zip(change.old_indices, change.places, strict=True))
        kept = tuple(self.children[place].index for index in finished if (place := places[index]) is not None)
        # It is not known whether a finished child that is gone was one of the failures.
        return None if failures and len(kept) < len(finished) else (kept, failures)

    def _threshold(self, port: str, count: int) -> int:
        size = len(self.children)
        if not -size - 1 <= count <= size:
            raise Fault(f"{port} is {count}, but the number of children is {size}")
        return size + count + 1 if count < 0 else count


class Parallel(_SideBySide):
    """Runs all its children until enough have succeeded or failed, then halts the rest."""

    success_count = ports.integer("Successes needed. -1 is all the children, -2 all but one.", -1)
    failure_count = ports.integer("Failures that make it fail. -1 is all the children.", 1)
    _fixed: tuple[int, int, int] | None = None  # Its counts, if neither comes from a key.

    def prepare(self, literals: dict[str, Any]) -> None:
        super().prepare(literals)
        is_fixed = {"success_count", "failure_count"} <= literals.keys()
        self._fixed = self._counts(literals["success_count"], literals["failure_count"]) if is_fixed else None

    def _counts(self, successes: int, failures: int) -> tuple[int, int, int]:
        return successes, self._threshold("success_count", successes), self._threshold("failure_count", failures)

    def tick(self, brain: Brain[Any]) -> Status:
        try:
            counts = self._fixed or self._counts(self.success_count.get(brain), self.failure_count.get(brain))
        except Fault as error:
            return self.fail(brain, error)
        wanted, needed, fatal = counts
        finished, failures = brain.progress[self.index] or ((), 0)
        size = len(self.children)
        skipped = 0
        for child in self.children:
            if child.index not in finished:
                result = child.tick(brain)
                if result is SKIPPED:
                    skipped += 1
                elif result is not RUNNING:
                    finished += (child.index,)
                    failures += result is FAILURE
            if len(finished) - failures + (skipped if wanted < 0 else 0) >= needed:
                return self.finish(brain, SUCCESS)
            if failures == fatal or size - failures < needed:
                return self.finish(brain, FAILURE)
        if skipped == size:
            return self.finish(brain, SKIPPED)
        brain.progress[self.index] = (finished, failures)
        brain.status[self.index] = RUNNING
        return RUNNING


class ParallelAll(_SideBySide):
    """Runs all its children to their end, and only then counts the failures."""

    max_failures = ports.integer("Failures that make it fail. -1 is all the children.", 1)

    def tick(self, brain: Brain[Any]) -> Status:
        try:
            fatal = self._threshold("max_failures", self.max_failures.get(brain))
        except Fault as error:
            return self.fail(brain, error)
        finished, failures = brain.progress[self.index] or ((), 0)
        skipped = 0
        for child in self.children:
            if child.index not in finished:
                result = child.tick(brain)
                if result is SKIPPED:
                    skipped += 1
                elif result is not RUNNING:
                    finished += (child.index,)
                    failures += result is FAILURE
        if skipped == len(self.children):
            return self.finish(brain, SKIPPED)
        if skipped + len(finished) == len(self.children):
            return self.finish(brain, FAILURE if failures >= fatal else SUCCESS)
        brain.progress[self.index] = (finished, failures)
        brain.status[self.index] = RUNNING
        return RUNNING

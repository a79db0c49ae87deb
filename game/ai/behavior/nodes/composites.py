"""Composites: nodes that try their children in order.

A Sequence goes on while its children succeed, and a Fallback while they fail. Both resume at the child that was
running. The reactive forms start from the first child every time. A SKIPPED child is passed over, and a node whose
children were all skipped is skipped itself.

These are written to be read. A built tree does the same by a quicker way: see `flattening.py`.
"""

from typing import Any

from ..brain import Brain
from ..node import Control, Rearrangement
from ..status import FAILURE, RUNNING, SKIPPED, SUCCESS, Status


class InOrder(Control):
    """A node whose progress is the position to resume at, and how many children were skipped before it."""

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        position, skipped = progress
        place = change.resume_at(position)
        return (place, min(skipped, place)) if place < len(self.children) else None


class _Resuming(InOrder):
    goes_on: Status  # The result that sends it on to the next child.

    def tick(self, brain: Brain[Any]) -> Status:
        first, skipped = brain.progress[self.index] or (0, 0)
        for position in range(first, len(self.children)):
            result = self.children[position].tick(brain)
            if result is SKIPPED:
                skipped += 1
            elif result is not self.goes_on:
                break
        else:
            result = SKIPPED if skipped == len(self.children) else self.goes_on
        brain.progress[self.index] = (position, skipped) if result is RUNNING else 0
        brain.status[self.index] = result
        return result


class Sequence(_Resuming):
    """Runs its children in order until one fails, and resumes at the one that was running."""

    goes_on = SUCCESS


class Fallback(_Resuming):
    """Tries its children in order until one succeeds, and resumes at the one that was running."""

    goes_on = FAILURE


class Reactive(Control):
    """Its progress is the position of the running child, plus one."""

    goes_on: Status  # The result that sends it on to the next child.

    def tick(self, brain: Brain[Any]) -> Status:
        running = skipped = 0
        for position, child in enumerate(self.children):
            result = child.tick(brain)
            if result is SKIPPED:
                skipped += 1
            elif result is not self.goes_on:
                running = position + 1 if result is RUNNING else 0
                break
        else:
            result = SKIPPED if skipped == len(self.children) else self.goes_on
        before = brain.progress[self.index]
        brain.progress[self.index] = running
        if before and before != running:
            self.children[before - 1].halt(brain)
        brain.status[self.index] = result
        return result

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        place = change.places[progress - 1] if progress else None
        return 0 if place is None else place + 1


class ReactiveSequence(Reactive):
    """A Sequence that starts from its first child on every tick, so that its conditions can interrupt an action."""

    goes_on = SUCCESS


class ReactiveFallback(Reactive):
    """A Fallback that starts from its first child on every tick, so that an earlier child takes over when it can."""

    goes_on = FAILURE

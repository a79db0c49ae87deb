"""Composites: nodes that try their children in order.

In its plain form, a Sequence is this:

    def tick(self, brain):
        for position in range(brain.progress[self.index], len(self.children)):
            result = self.children[position].tick(brain)
            if result is RUNNING:
                brain.progress[self.index] = position  # Resume here.
                brain.status[self.index] = RUNNING
                return RUNNING
            if result is FAILURE:
                return self.finish(brain, FAILURE)
        return self.finish(brain, SUCCESS)

A Fallback is the same with SUCCESS and FAILURE exchanged. The reactive forms start from the first child every time.

The classes below add two things. A SKIPPED child is passed over, and a node whose children were all skipped is skipped
itself. And since they take most of a tick's time, each unpacks what it needs from one `plan`, made when it is built.
"""

from collections.abc import Callable
from typing import Any, Literal

from ..brain import Brain
from ..node import Control, Rearrangement
from ..status import FAILURE, RUNNING, SKIPPED, SUCCESS, Status

_Plan = tuple[int, Status, tuple[tuple[int, Callable[[Brain[Any]], Status]], ...]]


class InOrder(Control):
    """A node whose progress is the position to resume at, and how many children were skipped before it."""

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        position, skipped = progress
        place = change.resume_at(position)
        return (place, min(skipped, place)) if place < len(self.children) else None


class _Resuming(InOrder):
    goes_on: Status  # The result that sends it on to the next child.

    def prepare(self, literals: dict[str, Any]) -> None:
        self.plan: _Plan = (self.index, self.goes_on, tuple(enumerate(child.tick for child in self.children)))

    def tick(self, brain: Brain[Any]) -> Status:
        index, goes_on, steps = self.plan
        progress: tuple[int, int] | Literal[0] = brain.progress[index]
        skipped = 0
        if progress:
            first, skipped = progress
            result = self.children[first].tick(brain)
            if result is RUNNING:  # Most ticks end here, with nothing to record.
                return result
            brain.progress[index] = 0
            if result is not goes_on and result is not SKIPPED:
                brain.status[index] = result
                return result
            skipped += result is SKIPPED
            steps = steps[first + 1 :]
        for position, tick in steps:
            result = tick(brain)
            if result is goes_on:
                continue
            if result is RUNNING:
                brain.progress[index] = (position, skipped)
            elif result is SKIPPED:
                skipped += 1
                continue
            break
        else:
            result = SKIPPED if skipped == len(self.children) else goes_on
        brain.status[index] = result
        return result


class Sequence(_Resuming):
    """Runs its children in order until one fails, and resumes at the one that was running."""

    goes_on = SUCCESS


class Fallback(_Resuming):
    """Tries its children in order until one succeeds, and resumes at the one that was running."""

    goes_on = FAILURE


class _Reactive(Control):
    """Its progress is the position of the running child, plus one."""

    goes_on: Status  # The result that sends it on to the next child.

    def prepare(self, literals: dict[str, Any]) -> None:
        self.plan: _Plan = (self.index, self.goes_on, tuple(enumerate((child.tick for child in self.children), 1)))

    def tick(self, brain: Brain[Any]) -> Status:
        index, goes_on, steps = self.plan
        past_the_end: Status = SKIPPED
        running = 0
        for number, tick in steps:
            result = tick(brain)
            if result is goes_on:
                past_the_end = goes_on
            elif result is RUNNING:
                running = number
                break
            elif result is not SKIPPED:
                break
        else:
            result = past_the_end
        if (before := brain.progress[index]) != running:
            brain.progress[index] = running
            if before:
                self.children[before - 1].halt(brain)
        brain.status[index] = result
        return result

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        place = change.places[progress - 1] if progress else None
        return 0 if place is None else place + 1


class ReactiveSequence(_Reactive):
    """A Sequence that starts from its first child on every tick, so that its conditions can interrupt an action."""

    goes_on = SUCCESS


class ReactiveFallback(_Reactive):
    """A Fallback that starts from its first child on every tick, so that an earlier child takes over when it can."""

    goes_on = FAILURE

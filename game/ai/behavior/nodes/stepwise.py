"""Sequences that do more between their children: they yield, remember their place, or clean up after a failure."""

from typing import Any

from .. import ports
from ..brain import Brain
from ..node import Rearrangement
from ..registry import replaceable
from ..status import FAILURE, HALTED, RUNNING, SKIPPED, SUCCESS, Status
from ..values import Fault
from .composites import InOrder


class _Yielding(InOrder):
    """Returns RUNNING after each child that took no time, so that a reactive parent can interrupt it there."""

    goes_on: Status  # The result that sends it on to the next child.

    def tick(self, brain: Brain[Any]) -> Status:
        children = self.children
        position, skipped = brain.progress[self.index] or (0, 0)
        while position < len(children):
            child = children[position]
            was_idle = brain.status[child.index] is not RUNNING
            result = child.tick(brain)
            if result is RUNNING:
                return self._pause(brain, RUNNING, position, skipped)
            if result is not self.goes_on and result is not SKIPPED:
                return self._stop(brain, result, position)
            position += 1
            if result is SKIPPED:
                skipped += 1
            elif was_idle and position < len(children):
                brain.yielded = True
                return self._pause(brain, RUNNING, position, skipped)
        return self.finish(brain, SKIPPED if skipped == len(children) else self.goes_on)

    def _pause(self, brain: Brain[Any], result: Status, position: int, skipped: int) -> Status:
        brain.progress[self.index] = (position, skipped)
        brain.status[self.index] = result
        return result

    def _stop(self, brain: Brain[Any], result: Status, position: int) -> Status:
        return self.finish(brain, result)


@replaceable
class AsyncSequence(_Yielding):
    """A Sequence that yields after a child that succeeds at once, so that it can be interrupted between children."""

    goes_on = SUCCESS


@replaceable
class AsyncFallback(_Yielding):
    """A Fallback that yields after a child that fails at once, so that it can be interrupted between children."""

    goes_on = FAILURE


class SequenceWithMemory(_Yielding):
    """A Sequence that keeps its place when it fails or is halted. It yields after a child that succeeds at once."""

    goes_on = SUCCESS

    def halt(self, brain: Brain[Any]) -> None:
        if brain.status[self.index] is RUNNING:
            position, _ = brain.progress[self.index]
            self.children[position].halt(brain)
            self._stop(brain, HALTED, position)

    def _stop(self, brain: Brain[Any], result: Status, position: int) -> Status:
        return self._pause(brain, result, position, 0)


@replaceable
class TryCatch(InOrder):
    """Runs all but its last child as a Sequence. If one fails, it runs the last to clean up, and then fails."""

    child_range = (2, None)
    catch_on_halt = ports.switch("If it is halted before the clean-up began, give the last child one tick.", False)

    def tick(self, brain: Brain[Any]) -> Status:
        catch = len(self.children) - 1
        position, skipped = brain.progress[self.index] or (0, 0)
        while position < catch:
            result = self.children[position].tick(brain)
            if result is RUNNING:
                return self._resume_at(brain, position, skipped)
            if result is FAILURE:
                position = catch
                break
            position += 1
            skipped += result is SKIPPED
            if position == catch:
                return self.finish(brain, SKIPPED if skipped == catch else SUCCESS)
        if self.children[catch].tick(brain) is RUNNING:
            return self._resume_at(brain, catch, 0)
        return self.finish(brain, FAILURE)

    def halt(self, brain: Brain[Any]) -> None:
        if brain.status[self.index] is not RUNNING:
            return
        position, _ = brain.progress[self.index]
        try:
            if position < len(self.children) - 1 and self.catch_on_halt.get(brain):
                self.children[position].halt(brain)
                self.children[-1].tick(brain)
        except Fault as error:
            brain.report(self.index, error)
        self.finish(brain, HALTED)

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        carried = super().carry_progress(progress, change)
        was_catching = progress[0] == len(change.places) - 1
        return carried if carried and was_catching == (carried[0] == len(self.children) - 1) else None

    def _resume_at(self, brain: Brain[Any], position: int, skipped: int) -> Status:
        brain.progress[self.index] = (position, skipped)
        brain.status[self.index] = RUNNING
        return RUNNING

"""Nodes with one child."""

from typing import Any

from .. import ports
from ..brain import Brain
from ..node import Decorator, NodeState
from ..ports import Port
from ..status import FAILURE, RUNNING, SKIPPED, SUCCESS, Status
from ..values import Fault


class _MapResult(Decorator):
    on_success: Status
    on_failure: Status

    def tick(self, brain: Brain[Any]) -> Status:
        result = self.children[0].tick(brain)
        if result is SUCCESS:
            result = self.on_success
        elif result is FAILURE:
            result = self.on_failure
        brain.status[self.index] = result
        return result


class Inverter(_MapResult):
    """Turns its child's success into failure, and failure into success."""

    on_success = FAILURE
    on_failure = SUCCESS


class ForceSuccess(_MapResult):
    """Succeeds however its child finishes."""

    on_success = on_failure = SUCCESS


class ForceFailure(_MapResult):
    """Fails however its child finishes."""

    on_success = on_failure = FAILURE


class SubTree(Decorator):
    """Runs another tree, which has a blackboard of its own."""

    category = "SubTree"

    def tick(self, brain: Brain[Any]) -> Status:
        result = brain.status[self.index] = self.children[0].tick(brain)
        return result


class _Loop(Decorator):
    """Its progress is the number of rounds done."""

    def loop(self, brain: Brain[Any], limit: Port[int], again: Status) -> Status:
        try:
            rounds = limit.get(brain)
        except Fault as error:
            return self.fail(brain, error)
        child = self.children[0]
        index = self.index
        while rounds < 0 or brain.progress[index] < rounds:
            was_idle = brain.status[child.index] is not RUNNING
            result = child.tick(brain)
            if result is again:
                brain.progress[index] += 1
                if not was_idle or brain.progress[index] == rounds:
                    continue
                # Yielding after a round that took no time is what keeps an endless loop from hanging a tick.
                brain.yielded = True
                result = RUNNING
            elif result is not RUNNING and result is not SKIPPED:
                return self.finish(brain, result)
            brain.status[index] = result
            return result
        return self.finish(brain, again)


class Repeat(_Loop):
    """Runs its child again each time it succeeds. Fails when the child does."""

    num_cycles = ports.integer("Successes needed. -1 is endless.", low=-1)

    def tick(self, brain: Brain[Any]) -> Status:
        return self.loop(brain, self.num_cycles, SUCCESS)


class RetryUntilSuccessful(_Loop):
    """Runs its child again each time it fails. Succeeds when the child does."""

    num_attempts = ports.integer("Attempts allowed. -1 is endless.", low=-1)

    def tick(self, brain: Brain[Any]) -> Status:
        return self.loop(brain, self.num_attempts, FAILURE)


class KeepRunningUntilFailure(Decorator):
    """Ticks its child once on every tick, and keeps running until it fails."""

    def tick(self, brain: Brain[Any]) -> Status:
        child = self.children[0]
        was_running = brain.status[child.index] is RUNNING
        result = child.tick(brain)
        if was_running and result is SUCCESS:
            brain.yielded = True
        result = brain.status[self.index] = FAILURE if result is FAILURE else RUNNING
        return result


class RunOnce(Decorator):
    """Runs its child until it first finishes, and never again."""

    then_skip = ports.switch("Afterwards, be skipped. If false, repeat the child's result.", True)
    succeeded = NodeState[bool | None](None)

    def tick(self, brain: Brain[Any]) -> Status:
        succeeded = self.succeeded.get(brain)
        if succeeded is None:
            result = self.children[0].tick(brain)
            if result is SUCCESS or result is FAILURE:
                self.succeeded.set(brain, result is SUCCESS)
        else:
            try:
                result = SKIPPED if self.then_skip.get(brain) else SUCCESS if succeeded else FAILURE
            except Fault as error:
                return self.fail(brain, error)
        brain.status[self.index] = result
        return result


class Precondition(Decorator):
    """Starts its child only if a script is true. It is not tested again while the child runs."""

    if_ = ports.test("The script to test.")
    else_ = ports.choice("What to return when it is false.", ("FAILURE", "SUCCESS", "RUNNING", "SKIPPED"), "FAILURE")

    def tick(self, brain: Brain[Any]) -> Status:
        child = self.children[0]
        try:
            allowed = brain.status[child.index] is RUNNING or self.if_.get(brain)
            refusal = None if allowed else Status[self.else_.get(brain)]
        except Fault as error:
            return self.fail(brain, error)
        result = brain.status[self.index] = child.tick(brain) if refusal is None else refusal
        return result

"""Nodes that wait, in game time. Their ports are in milliseconds, as in BehaviorTree.CPP."""

from typing import Any

from .. import ports
from ..brain import Brain
from ..node import Action, Decorator, NodeState
from ..ports import Port
from ..status import FAILURE, RUNNING, SKIPPED, SUCCESS, Status
from ..values import Fault


def _duration(help: str) -> Port[float]:
    return ports.number(help, low=0, unit="ms")


class Sleep(Action[Any]):
    """Waits, then succeeds."""

    msec = _duration("How long to wait.")
    until = NodeState(0.0)

    def start(self, brain: Brain[Any]) -> Status:
        self.until.set(brain, brain.deadline(self.msec.get(brain) / 1000))
        return self.update(brain)

    def update(self, brain: Brain[Any]) -> Status:
        return SUCCESS if brain.reached(self.until.get(brain)) else RUNNING


class Delay(Decorator):
    """Waits, then runs its child."""

    delay_msec = _duration("How long to wait.")

    def tick(self, brain: Brain[Any]) -> Status:
        if brain.status[self.index] is not RUNNING:
            try:
                brain.progress[self.index] = brain.deadline(self.delay_msec.get(brain) / 1000)
            except Fault as error:
                return self.fail(brain, error)
        if brain.reached(brain.progress[self.index]) and (result := self.children[0].tick(brain)) is not RUNNING:
            return self.finish(brain, result)
        brain.status[self.index] = RUNNING
        return RUNNING


class Timeout(Decorator):
    """Halts its child and fails if the child runs for too long."""

    msec = _duration("How long the child may run. 0 sets no limit.")

    def tick(self, brain: Brain[Any]) -> Status:
        if brain.status[self.index] is not RUNNING:
            try:
                limit = self.msec.get(brain)
            except Fault as error:
                return self.fail(brain, error)
            brain.progress[self.index] = brain.deadline(limit / 1000) if limit else None
        deadline = brain.progress[self.index]
        result = FAILURE if deadline is not None and brain.now >= deadline else self.children[0].tick(brain)
        if result is not RUNNING:
            return self.finish(brain, result)
        if deadline is not None:
            brain.wake_at = min(brain.wake_at, deadline)
        brain.status[self.index] = RUNNING
        return RUNNING


class Cooldown(Decorator):
    """Runs its child, then fails without ticking it until some time has passed since it ended."""

    msec = _duration("How long to rest.")
    after = ports.choice(
        "What starts the rest: the child's success; its use, which adds failing or being halted after it has been "
        "running; or any end, even an instant failure.",
        ("use", "success", "any"),
        "use",
    )
    ready_at = NodeState[float | None](None)
    _ignores_refusals = False  # Whether a child that fails at once is sure to start no rest.

    def prepare(self, literals: dict[str, Any]) -> None:
        self._ignores_refusals = literals.get("after") in ("use", "success")

    def tick(self, brain: Brain[Any]) -> Status:
        ready_at = self.ready_at.get(brain)
        if ready_at is not None and not brain.reached(ready_at):
            result: Status = FAILURE
        elif (result := self.children[0].tick(brain)) is not RUNNING:
            is_unused = result is FAILURE and self._ignores_refusals and brain.status[self.index] is not RUNNING
            if not is_unused:
                return self.finish(brain, result)
        brain.status[self.index] = result
        return result

    def explain(self, brain: Brain[Any]) -> str:
        left = (self.ready_at.get(brain) or 0.0) - brain.now
        return f"{left:.1f} s to go" if left > 0 else ""

    def finish(self, brain: Brain[Any], result: Status) -> Status:
        was_running = brain.status[self.index] is RUNNING
        try:
            after = self.after.get(brain)
            if result is SUCCESS or (after != "success" and was_running) or (after == "any" and result is not SKIPPED):
                rest = self.msec.get(brain) / 1000
                self.ready_at.set(brain, brain.deadline(rest))
                brain.wake_in(rest)
        except Fault as error:
            brain.report(self.index, error)
            result = FAILURE
        return super().finish(brain, result)

"""The scripts that any node may carry. Only a node that has some is wrapped, so the others pay nothing."""

from typing import Any

from .. import ports
from ..brain import Brain
from ..node import Node
from ..ports import Port
from ..status import FAILURE, RUNNING, SKIPPED, SUCCESS, Status
from ..values import Fault

HOOKS = {
    "_failureIf": ports.test("Fail instead of starting.").spec,
    "_successIf": ports.test("Succeed instead of starting.").spec,
    "_skipIf": ports.test("Be skipped instead of starting.").spec,
    "_while": ports.test("Be skipped, and halted if running, when this is false.").spec,
    "_onSuccess": ports.script("Runs after success.").spec,
    "_onFailure": ports.script("Runs after failure.").spec,
    "_post": ports.script("Runs after either.").spec,
    "_onHalted": ports.script("Runs after a halt.").spec,
}
_GATES = {"_failureIf": FAILURE, "_successIf": SUCCESS, "_skipIf": SKIPPED}


class Hooked(Node):
    """Stands in for a node, and shares its index."""

    def __init__(self, inner: Node, hooks: dict[str, Port[Any]]) -> None:
        self.inner = inner
        self.index = inner.index
        self.gates = [port for port in hooks.values() if port.spec.kind == "test"]
        run = {name: port.get for name, port in hooks.items()}
        self.running_gates = [(run["_while"], False, SKIPPED)] if "_while" in run else []
        self.idle_gates = [(run[name], True, result) for name, result in _GATES.items() if name in run]
        self.idle_gates += self.running_gates
        self.after_success = [run[name] for name in ("_onSuccess", "_post") if name in run]
        self.after_failure = [run[name] for name in ("_onFailure", "_post") if name in run]
        self.after_halt = run.get("_onHalted")

    def tick(self, brain: Brain[Any]) -> Status:
        result = self._gate(brain)
        if result is None:
            result = self.inner.tick(brain)
        else:
            self.halt(brain)
        if result is SUCCESS or result is FAILURE:
            for script in self.after_success if result is SUCCESS else self.after_failure:
                try:
                    script(brain)
                except Fault as error:
                    brain.report(self.index, error)
                    result = FAILURE
        brain.status[self.index] = result
        return result

    def halt(self, brain: Brain[Any]) -> None:
        if brain.status[self.index] is RUNNING:
            self.inner.halt(brain)
            if self.after_halt:
                try:
                    self.after_halt(brain)
                except Fault as error:
                    brain.report(self.index, error)

    def _gate(self, brain: Brain[Any]) -> Status | None:
        """The status that the scripts decide on, if they decide."""
        gates = self.running_gates if brain.status[self.index] is RUNNING else self.idle_gates
        try:
            for test, decisive, result in gates:
                if test(brain) is decisive:
                    return result
        except Fault as error:
            brain.report(self.index, error)
            return FAILURE
        return None

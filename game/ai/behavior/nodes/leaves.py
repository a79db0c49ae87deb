"""Leaves that need no game."""

from typing import Any

from .. import ports
from ..brain import Brain
from ..node import Action, Condition
from ..status import FAILURE, SUCCESS, Status


class AlwaysSuccess(Action[Any]):
    """Succeeds."""

    def start(self, brain: Brain[Any]) -> Status:
        return SUCCESS


class AlwaysFailure(Action[Any]):
    """Fails."""

    def start(self, brain: Brain[Any]) -> Status:
        return FAILURE


class Script(Action[Any]):
    """Runs a script, and succeeds whatever its value."""

    code = ports.script("The script to run.")

    def start(self, brain: Brain[Any]) -> Status:
        self.code.get(brain)
        return SUCCESS


class ScriptCondition(Condition[Any]):
    """Succeeds if a script's value is true."""

    code = ports.test("The script to test.")

    def holds(self, brain: Brain[Any]) -> bool:
        return self.code.get(brain)


class SetBlackboard(Action[Any]):
    """Writes text to a key, or copies another key."""

    value = ports.anything("The text to store, or a {key} to copy.")
    output_key = ports.anything("The key to write.").output()

    def start(self, brain: Brain[Any]) -> Status:
        self.output_key.set(brain, self.value.get(brain))
        return SUCCESS


class UnsetBlackboard(Action[Any]):
    """Removes a key from this tree's own blackboard, or @key from the main one. It follows no remapping."""

    key = ports.key("The key to remove.", own=True)

    def start(self, brain: Brain[Any]) -> Status:
        self.key.set(brain, None)
        return SUCCESS


class IsSet(Condition[Any]):
    """Succeeds if a key has a value."""

    key = ports.key("The key to look for.")

    def holds(self, brain: Brain[Any]) -> bool:
        return self.key.get(brain) is not None

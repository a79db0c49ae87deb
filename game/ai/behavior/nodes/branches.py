"""Nodes that pick one child."""

from typing import Any

from .. import ports
from ..brain import Brain
from ..node import Control, Node, Rearrangement
from ..ports import Port
from ..status import FAILURE, RUNNING, SKIPPED, SUCCESS, Status
from ..values import EPSILON, Fault, decimal, is_number, switch_word


class OneOf(Control):
    """Its progress is the position of the running pick, plus one."""

    def follow(self, brain: Brain[Any], position: int) -> Status:
        """Halt the earlier pick if it is another, then tick this one."""
        before = brain.progress[self.index]
        if before and before != position + 1:
            self.children[before - 1].halt(brain)
        result = self.children[position].tick(brain) if position < len(self.children) else FAILURE
        brain.progress[self.index] = position + 1 if result is RUNNING else 0
        brain.status[self.index] = result
        return result

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        """A child's position says when it is picked, so it goes on only if no child has moved."""
        moved = any(place not in (None, position) for position, place in enumerate(change.places))
        return None if moved or progress > len(self.children) else progress


class WhileDoElse(OneOf):
    """Ticks its first child on every tick, and runs the second while that succeeds, or else the third."""

    child_range = (2, 3)

    def tick(self, brain: Brain[Any]) -> Status:
        answer = self.children[0].tick(brain)
        if answer is RUNNING:
            brain.status[self.index] = RUNNING
            return RUNNING
        if answer is SKIPPED:
            return self.finish(brain, SKIPPED)
        return self.follow(brain, 1 if answer is SUCCESS else 2)


class IfThenElse(WhileDoElse):
    """Ticks its first child, then runs the second to its end if that succeeded, or else the third."""

    def tick(self, brain: Brain[Any]) -> Status:
        picked = brain.progress[self.index]
        return self.follow(brain, picked - 1) if picked else super().tick(brain)


class _Switch(OneOf):
    variable = ports.anything("The value to compare, usually a {key}.").may_be_unset()

    def prepare(self, literals: dict[str, Any]) -> None:
        self.cases: list[Port[Any]] = [getattr(self, f"case_{n}") for n in range(1, len(self.children))]

    def tick(self, brain: Brain[Any]) -> Status:
        try:
            position = self._match(brain)
        except Fault as error:
            return self.fail(brain, error)
        return self.follow(brain, position)

    def _match(self, brain: Brain[Any]) -> int:
        if (value := self.variable.get(brain)) is not None:
            for position, case in enumerate(self.cases):
                if _same(value, case.get(brain)):
                    return position
        return len(self.cases)


def _same(value: Any, case: Any) -> bool:
    if value == case or (isinstance(value, bool) and isinstance(case, str) and switch_word(case) is value):
        return True
    left = decimal(value) if isinstance(value, str) else value
    if left is None:
        return False
    right: Any = decimal(case) if isinstance(case, str) else case
    return is_number(left) and is_number(right) and abs(left - right) <= EPSILON


def _switch(cases: int) -> type[Node]:
    members: dict[str, Any] = {
        f"case_{n}": ports.anything(f"The value that picks child {n}.").may_be_unset() for n in range(1, cases + 1)
    }
    members["child_range"] = (cases + 1, cases + 1)
    members["__doc__"] = f"On every tick, runs the child of the first of {cases} cases that matches, or else its last."
    return type(f"Switch{cases}", (_Switch,), members)


SWITCHES = tuple(_switch(cases) for cases in range(2, 7))

"""The classes that nodes are made from.

A node belongs to a tree that many agents share, so it never changes once built: all that changes is in the `Brain`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from .ports import Port, PortSpec
from .status import FAILURE, HALTED, RUNNING, SUCCESS, Status
from .values import Fault, in_words, shown

if TYPE_CHECKING:
    from .brain import Brain
    from .tree import NodeInfo

A = TypeVar("A")
T = TypeVar("T")

_DECLARED: dict[type[Node], dict[str, Port[Any] | NodeState[Any]]] = {}  # Each class is searched only once.


class NodeState(Generic[T]):
    """A value that a node keeps for each agent, from one run to the next. It must be immutable plain data."""

    __slots__ = ("initial", "slot")

    def __init__(self, initial: T) -> None:
        self.initial = initial
        self.slot = -1

    def get(self, brain: Brain[Any]) -> T:
        value: T = brain.memory[self.slot]
        return value

    def set(self, brain: Brain[Any], value: T) -> None:
        brain.memory[self.slot] = value


class Node:
    """Any node. Its type in XML is its class's name, and its docstring is its help.

    `tick` records what it returns in `brain.status`, keeps its place in `brain.progress` (0 is a fresh start), and
    leaves no child running unless it is running itself.
    """

    category: ClassVar[str] = "Action"
    child_range: ClassVar[tuple[int, int | None]] = (0, 0)

    index: int
    children: tuple[Node, ...]
    info: NodeInfo  # Its entry in the outline: name, file, line and attributes. A subclass may have its own `info`.
    _node_info: NodeInfo  # The same, and never a subclass's.

    def prepare(self, literals: dict[str, Any]) -> None:
        """Called once, with the values of the ports that name no key. Raise Fault to refuse them."""

    def tick(self, brain: Brain[Any]) -> Status:
        """Do one tick's work for one agent."""
        raise NotImplementedError

    def explain(self, brain: Brain[Any]) -> str:
        """The values behind the result that it has just given, such as "6.2 tiles away". By default, its keys'.

        It is called only while someone asks why, and must change nothing.
        """
        return values_in(brain, (port for port in vars(self).values() if isinstance(port, Port)))

    def halt(self, brain: Brain[Any]) -> None:
        """Interrupt it, if it is running."""
        if brain.status[self.index] is RUNNING:
            self.finish(brain, HALTED)

    def finish(self, brain: Brain[Any], result: Status) -> Status:
        """Halt the running children, left to right, and start afresh next time."""
        status = brain.status
        for child in self.children:
            if status[child.index] is RUNNING:
                child.halt(brain)
        brain.progress[self.index] = 0
        status[self.index] = result
        return result

    def fail(self, brain: Brain[Any], error: Exception) -> Status:
        """Report a fault, and finish with FAILURE."""
        brain.report(self.index, error)
        return self.finish(brain, FAILURE)


@dataclass(frozen=True, slots=True)
class Rearrangement:
    """What an edit did to a node's children. Both tuples have an entry for each old child."""

    places: tuple[int | None, ...]  # Its new position, or None if it is no longer a child.
    old_indices: tuple[int, ...]  # Its index in the old outline.

    def resume_at(self, position: int) -> int:
        """An old child's new position or, if it is gone, the position after the nearest earlier child that stays."""
        if (place := self.places[position]) is not None:
            return place
        return next((place + 1 for place in reversed(self.places[:position]) if place is not None), 0)


class Control(Node):
    """A composite: it decides which of its children to tick. Override `tick`."""

    category = "Control"
    child_range: ClassVar[tuple[int, int | None]] = (1, None)

    def carry_progress(self, progress: Any, change: Rearrangement) -> Any:
        """Its progress from before an edit, in terms of its new children. None has it halted, to start afresh."""
        return progress if change.places == tuple(range(len(self.children))) else None


class Decorator(Node):
    """A node with one child, which it guards, repeats or reinterprets. Override `tick`."""

    category = "Decorator"
    child_range = (1, 1)


class Condition(Node, Generic[A]):
    """A question that is answered at once. `A` is the type of `brain.agent`."""

    category = "Condition"

    def holds(self, brain: Brain[A]) -> bool:
        raise NotImplementedError

    def tick(self, brain: Brain[A]) -> Status:
        try:
            result = brain.status[self.index] = SUCCESS if self.holds(brain) else FAILURE
        except Exception as error:
            return self.fail(brain, error)
        return result


class Action(Node, Generic[A]):
    """Something that may take many ticks. `A` is the type of `brain.agent`."""

    def start(self, brain: Brain[A]) -> Status:
        """The first tick of a run. Return RUNNING, SUCCESS or FAILURE."""
        return self.update(brain)

    def update(self, brain: Brain[A]) -> Status:
        """Each later tick, and the first too unless `start` is overridden."""
        return RUNNING

    def end(self, brain: Brain[A], result: Status) -> None:
        """Runs exactly once for each `start`, with SUCCESS, FAILURE (also after a fault) or HALTED.

        The action that replaces this one may have started already, so undo only what is still yours.
        """

    def tick(self, brain: Brain[A]) -> Status:
        index = self.index
        try:
            if brain.status[index] is RUNNING:
                if (result := self.update(brain)) is RUNNING:
                    return result
            elif (result := self.start(brain)) is RUNNING:
                brain.status[index] = result
                brain.active.add(index)
                return result
            if result is not SUCCESS and result is not FAILURE:
                raise Fault(f"returned {shown(result)} instead of RUNNING, SUCCESS or FAILURE")
        except Exception as error:
            return self.fail(brain, error)
        return self.finish(brain, result)

    def finish(self, brain: Brain[A], result: Status) -> Status:
        brain.status[self.index] = result
        brain.active.discard(self.index)
        try:
            self.end(brain, result)
        except Exception as error:
            brain.report(self.index, error)
        return result


def values_in(brain: Brain[Any], ports: Iterable[Port[Any]]) -> str:
    """The keys that some ports read, with their values."""
    values = {key.spelt.lstrip("@"): key.peek(brain) for port in ports for key in port.keys_read}
    return ", ".join(f"{key} is {in_words(value)}" for key, value in values.items())


def declarations(node: type[Node]) -> Mapping[str, Port[Any] | NodeState[Any]]:
    """A class's ports and state by attribute name, inherited ones first."""
    if node not in _DECLARED:
        members = {name: value for base in reversed(node.__mro__) for name, value in vars(base).items()}
        _DECLARED[node] = {name: value for name, value in members.items() if isinstance(value, Port | NodeState)}
    return _DECLARED[node]


def ports_of(node: type[Node]) -> Mapping[str, PortSpec]:
    """A class's ports by their names in XML, where `if_` is `if`."""
    return {name.removesuffix("_"): port.spec for name, port in declarations(node).items() if isinstance(port, Port)}

"""One agent's run of a shared tree."""

from collections.abc import Collection
from math import inf
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..problems import Problem
from ..rng import Rng
from .editing import adoption
from .status import IDLE, NO_PATTERN, RUNNING, Status, pattern_of
from .tree import Tree
from .values import cause_of

if TYPE_CHECKING:
    from .watching import Watcher

A = TypeVar("A")

# Deadlines fall this much early, so that rounding in `tick / 60 + seconds` never makes a timer a tick late.
_SLACK = 1e-7
_ONLY_RUNNING = bytes(status == RUNNING for status in range(256))


class Brain(Generic[A]):
    """All that changes as one agent runs a tree.

    Nodes use `agent`, `now` (seconds of game time), `rng` and the timer methods. The rest is for the host.
    `blackboard` holds every key, and the host may write to it directly. Its values must be immutable.
    After a tick, `now >= wake_at` says that a timer is due, and `yielded` that the tree could go on at once.
    """

    __slots__ = (
        "_changed",
        "_faulted",
        "_faults",
        "_told_active",
        "_told_pattern",
        "active",
        "agent",
        "blackboard",
        "memory",
        "now",
        "progress",
        "rng",
        "status",
        "tree",
        "wake_at",
        "watcher",
        "yielded",
    )

    agent: A  # Given anew by each `tick` and `halt`, and left out of a copy.

    def __init__(self, tree: Tree, seed: int = 0) -> None:
        self.tree = tree
        self.now = 0.0
        self.rng = Rng(seed)
        self.blackboard: dict[str, Any] = dict(tree.first_board)
        self.wake_at = inf
        self.yielded = False
        self.status: list[Status] = [IDLE] * len(tree.outline)  # What each node last returned.
        self.progress: list[Any] = [0] * len(tree.outline)  # Where each node resumes. 0 is a fresh start.
        self.memory = list(tree.first_memory)  # The value of each NodeState.
        self.active: set[int] = set()  # The running leaves.
        self.watcher: Watcher | None = None  # No part of its state.
        self._told_active: frozenset[int] = frozenset()
        self._told_pattern = NO_PATTERN
        self._changed: dict[str, Any] = {}
        self._faults: tuple[Problem, ...] = ()
        self._faulted: frozenset[tuple[str, int, str]] = frozenset()

    def tick(self, agent: A, now: float) -> Status:
        """Tick the tree once, at `now` seconds of game time."""
        self.agent = agent
        self.now = now
        self.wake_at = inf
        self.yielded = False
        if self.watcher:
            return self.watcher.tick(self)
        return self.tree.top.tick(self)

    def halt(self, agent: A, now: float) -> None:
        """End every running action, at `now` seconds of game time."""
        self.agent = agent
        self.now = now
        self.tree.top.halt(self)
        self.wake_at = inf
        self.yielded = False

    def adopt(self, tree: Tree, agent: A, now: float, restart: Collection[int] = ()) -> bool:
        """Carry on in an edited tree, at `now` seconds of game time. Returns whether anything was halted.

        Every node that is still there keeps its state, and the blackboard and `rng` go on as they were. A running node
        is halted only if it was removed or given another parent, is a leaf whose ports have changed, or has its old
        index in `restart`. Its parent then resumes at that place, and `yielded` asks for a tick.
        """
        self.agent = agent
        self.now = now
        halted = adoption.adopt(self, tree, restart)
        self.yielded |= halted
        return halted

    def put(self, key: str, value: Any) -> None:
        """Write one of the host's keys, or unset it with None. This is not listed by `take_changes`."""
        if value is None:
            self.blackboard.pop(key, None)
        else:
            self.blackboard[key] = value

    def deadline(self, seconds: float) -> float:
        """The game time that lies so many seconds after now, to keep in a `NodeState` and give to `reached`."""
        return self.now + seconds - _SLACK

    def reached(self, deadline: float) -> bool:
        """Whether a deadline has come. If not, ask the host for a tick when it does."""
        if self.now >= deadline:
            return True
        if deadline < self.wake_at:
            self.wake_at = deadline
        return False

    def wake_in(self, seconds: float) -> None:
        """Ask the host for a tick within so many seconds. Like `reached`, this holds until the next tick."""
        self.wake_at = min(self.wake_at, self.deadline(seconds))

    def write(self, key: str, value: Any) -> None:
        """Write a key on behalf of the tree."""
        if self.blackboard.get(key) != value:
            self._changed[key] = value
        self.put(key, value)

    def report(self, index: int, error: Exception) -> None:
        """Record a node's fault, unless that element has had one before."""
        info = self.tree.outline[index]
        if (element := (info.file, info.line, info.type + info.name + info.text)) not in self._faulted:
            self._faulted |= {element}
            self._faults += (Problem(f"{info.type}: {cause_of(error)}", info.file, info.line),)

    def running(self) -> tuple[int, ...]:
        """The indices of the running leaves."""
        return tuple(sorted(self.active))

    def take_running(self) -> tuple[int, ...] | None:
        """The running leaves, or None if they are the same as when last taken."""
        if self.active == self._told_active:
            return None
        self._told_active = frozenset(self.active)
        return self.running()

    def statuses(self) -> bytes:
        """The latest `Status` of each node of the outline."""
        return bytes(self.status)

    def take_statuses(self) -> bytes:
        """Like `statuses`, but a node that is not running shows IDLE unless it ended since they were last taken."""
        pattern = self._told_pattern
        if self.status != pattern.statuses:
            pattern = self._told_pattern = pattern_of(self.status)
        self.status[:] = pattern.running  # In place, or the garbage collector would have a crowd's new lists to read.
        return pattern.packed

    def take_changes(self) -> dict[str, Any]:
        """The keys that the tree has changed since they were last taken, with their values. None means unset."""
        changed = self._changed
        self._changed = {}
        return changed

    def take_faults(self) -> tuple[Problem, ...]:
        """The faults since they were last taken. An element reports only its first."""
        faults = self._faults
        self._faults = ()
        return faults

    def state(self) -> tuple[Any, ...]:
        """All that decides what the brain does next, in a fixed order. Looking at a brain never changes this."""
        return (
            bytes(self.status).translate(_ONLY_RUNNING),
            tuple(self.progress),
            tuple(map(_one_zero, self.memory)),
            tuple((key, _one_zero(self.blackboard[key])) for key in sorted(self.blackboard)),
            self.rng.state,
            None if self.wake_at == inf else self.wake_at,
            self.yielded,
        )

    def copy(self) -> "Brain[A]":
        """An independent brain on the same tree. It is cheap, as all the values are immutable."""
        twin: Brain[A] = Brain.__new__(Brain)
        twin.tree = self.tree
        twin.now = self.now
        twin.wake_at = self.wake_at
        twin.yielded = self.yielded
        twin.rng = Rng(self.rng.state)
        twin.blackboard = self.blackboard.copy()
        twin.active = self.active.copy()
        twin.status = self.status.copy()
        twin.progress = self.progress.copy()
        twin.memory = self.memory.copy()
        twin.watcher = None
        twin._told_active = self._told_active
        twin._told_pattern = self._told_pattern
        twin._changed = self._changed.copy()
        twin._faults = self._faults
        twin._faulted = self._faulted
        return twin

    def __deepcopy__(self, memo: object) -> "Brain[A]":
        return self.copy()


def _one_zero(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_one_zero, value))
    return value + 0.0 if type(value) is float else value

"""Watching one brain tick, to learn the values behind each success and failure.

Every node records what it returns in `brain.status`, at the moment that it decides. While a watched brain ticks, that
list is one that asks the node to `explain` itself. So no node needs code for being watched, the values are those that
it had just read, and a brain that nobody watches pays for one `if`.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .brain import Brain
from .node import Node, values_in
from .nodes.hooks import Hooked
from .status import FAILURE, SKIPPED, SUCCESS, Status
from .tree import Tree


class Remarks(NamedTuple):
    """What the nodes said for themselves in one tick of a tree."""

    now: float  # Seconds of game time.
    by_node: dict[int, str]


class Watcher:
    """Set it as `brain.watcher`. It changes nothing that the brain does, and a copy of the brain is not watched."""

    def __init__(self, most_ticks: int | None = 2000) -> None:
        self.remarks: deque[Remarks] = deque(maxlen=most_ticks)

    def tick(self, brain: Brain[Any]) -> Status:
        brain.status = statuses = _WatchedStatuses(brain)
        try:
            return brain.tree.top.tick(brain)
        finally:
            brain.status = list(brain.status)
            self.remarks.append(Remarks(brain.now, statuses.remarks))


def remark(brain: Brain[Any], index: int, result: Status) -> str:
    """What a node says of the values that it has just decided on."""
    hooked = _hooked_nodes(brain.tree).get(index)
    gates = values_in(brain, hooked.gates) if hooked else ""
    if gates and result is SKIPPED:
        return gates
    try:
        own = brain.tree.nodes[index].explain(brain)
    except Exception:  # It has met the same fault in deciding, and that is reported.
        own = ""
    return "; ".join(filter(None, (own, gates)))


class _WatchedStatuses(list[Status]):
    def __init__(self, brain: Brain[Any]) -> None:
        super().__init__(brain.status)
        self.remarks: dict[int, str] = {}
        self._brain = brain
        self._latest: tuple[int, Status] | None = None

    def __setitem__(self, index: Any, result: Any) -> None:
        super().__setitem__(index, result)
        # A node's scripts record its result again, when they may have changed the keys that it read.
        is_echo = self._latest == (index, result)
        self._latest = index, result
        if result in (SUCCESS, FAILURE, SKIPPED) and not is_echo and (text := remark(self._brain, index, result)):
            self.remarks[index] = text


@lru_cache(maxsize=128)
def _hooked_nodes(tree: Tree) -> dict[int, Hooked]:
    return {node.index: node for node in _walk(tree.top) if isinstance(node, Hooked)}


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for child in (node.inner,) if isinstance(node, Hooked) else node.children:
        yield from _walk(child)

"""The named state of the library's classes that are not plain records, for a game's `Schema`."""

import hashlib
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from ..behavior import RUNNING, Brain, Node, NodeState, Tree
from ..senses import Beliefs, Perception, Profiles
from ..space import Grid
from ..state import UNHASHED, Adapter, Outdated
from .claims import RunningQuery
from .entity import Entity
from .knowledge.clues import Clue


@dataclass(frozen=True, slots=True)
class BrainState:
    """Nodes go by their index in the tree's outline. One that is as it began is left out."""

    tree: Tree
    rng: int
    blackboard: dict[str, Any]
    running: tuple[int, ...] = ()
    leaves: tuple[int, ...] = ()  # The running actions.
    progress: dict[int, Any] = field(default_factory=dict)
    node_states: dict[tuple[int, str], Any] = field(default_factory=dict)
    wake_at: float = math.inf
    yielded: bool = False
    now: float = field(default=0.0, metadata=UNHASHED)
    shape: str = field(default="", metadata=UNHASHED)  # Of the tree that the indices refer to.


@dataclass(frozen=True, slots=True)
class PerceptionState:
    profiles: Profiles
    beliefs: Beliefs


@dataclass(frozen=True, slots=True)
class GridState:
    width: int
    flags: bytes


def _save_brain(brain: Brain[Any]) -> BrainState:
    first = brain.tree.first_memory
    return BrainState(
        brain.tree,
        brain.rng.state,
        dict(sorted(brain.blackboard.items())),
        running=tuple(index for index, status in enumerate(brain.status) if status is RUNNING),
        leaves=brain.running(),
        progress={index: progress for index, progress in enumerate(brain.progress) if progress != 0},
        node_states={
            name: brain.memory[slot]
            for name, slot in _node_state_slots(brain.tree).items()
            if not _is_same(brain.memory[slot], first[slot])
        },
        wake_at=brain.wake_at,
        yielded=brain.yielded,
        now=brain.now,
        shape=_shape(brain.tree),
    )


def _is_same(value: Any, other: Any) -> bool:
    return value is other or (type(value) in (int, float, str, tuple) and type(other) is not bool and value == other)


def _load_brain(state: BrainState) -> Brain[Any]:
    brain: Brain[Any] = Brain(state.tree, state.rng)
    brain.now = state.now
    if state.shape != _shape(state.tree) or not state.node_states.keys() <= _node_state_slots(state.tree).keys():
        # The tree has changed. The brain starts again from its top, and keeps what it knew.
        brain.blackboard = state.blackboard | brain.blackboard
        raise Outdated(brain)
    if not all(0 <= index < len(brain.status) for index in (*state.running, *state.leaves, *state.progress)):
        raise ValueError("a node is not in its tree")
    brain.blackboard = state.blackboard
    for index in state.running:
        brain.status[index] = RUNNING
    brain.active.update(state.leaves)
    brain.take_running()
    for index, progress in state.progress.items():
        brain.progress[index] = progress
    for name, value in state.node_states.items():
        brain.memory[_node_state_slots(state.tree)[name]] = value
    brain.wake_at = state.wake_at
    brain.yielded = state.yielded
    return brain


@lru_cache(maxsize=128)
def _node_state_slots(tree: Tree) -> dict[tuple[int, str], int]:
    """By a node's index and its name for the value."""
    states = ((node, name, value) for node in _nodes(tree.top) for name, value in vars(node).items())
    return dict(sorted(((node.index, name), value.slot) for node, name, value in states if type(value) is NodeState))


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    wrapped = [value for value in vars(node).values() if isinstance(value, Node) and value.index == node.index]
    for inner in wrapped or node.children:
        yield from _nodes(inner)


@lru_cache(maxsize=128)
def _shape(tree: Tree) -> str:
    """The same for two trees that do the same, wherever their files are."""
    nodes = [(node.parent, node.type, node.name, node.text) for node in tree.outline]
    return hashlib.blake2b(repr(nodes).encode(), digest_size=8).hexdigest()


def _tree_name(tree: Tree) -> str:
    return f"{tree.outline[0].file}:{tree.name}"


def _load_perception(state: PerceptionState) -> Perception:
    perception = Perception(state.profiles)
    perception.beliefs = state.beliefs
    return perception


ADAPTERS: dict[type, Adapter] = {
    Brain: Adapter(BrainState, _save_brain, _load_brain),
    Perception: Adapter(PerceptionState, lambda own: PerceptionState(own.profiles, own.beliefs), _load_perception),
    Grid: Adapter(
        GridState,
        lambda grid: GridState(grid.width, grid.flags.tobytes()),
        lambda state: Grid(np.frombuffer(state.flags, np.uint8).reshape(-1, state.width)),
    ),
}
# Rules, which the state only refers to.
OUTSIDE: dict[type, Callable[[Any], str]] = {Tree: _tree_name, Profiles: lambda _: ""}
# Records that blackboards, nodes and columns hold.
BLACKBOARD_RECORDS = (Clue, Entity, RunningQuery)

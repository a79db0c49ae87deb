"""Moving a Brain to an edited tree."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..node import Control, Node, NodeState, Rearrangement, declarations
from ..status import IDLE, RUNNING
from ..tree import Tree
from .matching import match_nodes

if TYPE_CHECKING:
    from ..brain import Brain


def adopt(brain: Brain[Any], tree: Tree, restart: Collection[int]) -> bool:
    """The work of `Brain.adopt`."""
    plan = _plan(brain.tree, tree)
    halted = _halt_what_cannot_go_on(brain, plan, restart)
    for index in plan.retuned:
        brain.progress[index] = 0
    if not plan.same_layout:
        _move_node_state(brain, plan, tree)
    _move_keys(brain, plan)
    brain.tree = tree
    return halted


class _Plan:
    """All that depends on the two trees alone, worked out once for a whole crowd. Indices are the old tree's."""

    def __init__(self, old: Tree, new: Tree) -> None:
        # Each node as its parent sees it, so that halting it runs its `_onHalted`.
        self.old_nodes = {0: old.top} | {child.index: child for node in old.nodes for child in node.children}
        self.pairs = {
            before: after
            for before, after in match_nodes(old.outline, new.outline).items()
            if type(old.nodes[before]) is type(new.nodes[after])
        }
        # Each subtree's blackboard, by its prefix. None if that subtree is gone.
        scopes = {prefix: new.scopes.get(self.pairs.get(index, -1)) for index, prefix in old.scopes.items()}
        self.prefixes = {before: after for before, after in scopes.items() if before != after}
        # The values that SubTree elements pass in, where they have changed. None unsets one.
        given = {self.key(key): value for key, value in old.first_board.items()}
        self.given = {
            key: new.first_board.get(key)
            for key in (*given, *new.first_board)
            if key is not None and given.get(key) != new.first_board.get(key)
        }
        self.retuned: set[int] = set()  # Leaves whose ports have changed.
        self.uprooted = set(range(len(old.outline)))  # Removed, or under another parent.
        self.rearranged: dict[int, tuple[Control, Rearrangement]] = {}
        self.slots: dict[int, int] = {}  # Of each NodeState, from old to new.
        for before, after in self.pairs.items():
            parent = old.outline[before].parent
            if (self.pairs.get(parent) if parent >= 0 else -1) == new.outline[after].parent:
                self.uprooted.remove(before)
            self._compare(old.nodes[before], new.nodes[after])
        in_place = sum(before == after for before, after in self.pairs.items())
        self.same_layout = in_place == len(old.outline) == len(new.outline) and not self.uprooted

    def key(self, name: str) -> str | None:
        """A blackboard key's name in the new tree."""
        scope, slash, own = name.rpartition("/")
        prefix = self.prefixes.get(scope + slash, scope + slash)
        return None if prefix is None else prefix + own

    def _reads_anew(self, old_key: str, new_key: str) -> bool:
        """A port also changes when a SubTree above it passes in another value, or remaps its key."""
        return self.key(old_key) != new_key or new_key in self.given

    def _compare(self, old: Node, new: Node) -> None:
        for name, declared in declarations(type(old)).items():
            if isinstance(declared, NodeState):
                self.slots[getattr(old, name).slot] = getattr(new, name).slot
            elif not old.children and self._reads_anew(getattr(old, name).key_name, getattr(new, name).key_name):
                self.retuned.add(old.index)
        if not old.children and _ports(old) != _ports(new):
            self.retuned.add(old.index)
        if isinstance(new, Control):
            positions = {child.index: position for position, child in enumerate(new.children)}
            old_indices = tuple(child.index for child in old.children)
            places = tuple(positions.get(self.pairs.get(index, -1)) for index in old_indices)
            self.rearranged[old.index] = new, Rearrangement(places, old_indices)


_plan = lru_cache(maxsize=32)(_Plan)


def _halt_what_cannot_go_on(brain: Brain[Any], plan: _Plan, restart: Collection[int]) -> bool:
    doomed = {*plan.uprooted, *plan.retuned, *restart}
    if not plan.same_layout:
        for index, (control, change) in plan.rearranged.items():
            if brain.status[index] is RUNNING and control.carry_progress(brain.progress[index], change) is None:
                doomed.add(index)
    halted = False
    for index in sorted(doomed):  # Parents first, so that each halts its own children as it usually would.
        if brain.status[index] is RUNNING:
            plan.old_nodes[index].halt(brain)
            halted = True
    return halted


def _move_node_state(brain: Brain[Any], plan: _Plan, tree: Tree) -> None:
    status = [IDLE] * len(tree.outline)
    progress: list[Any] = [0] * len(tree.outline)
    for before, after in plan.pairs.items():
        status[after] = brain.status[before]
        progress[after] = brain.progress[before]
        if progress[after] and before in plan.rearranged:
            control, change = plan.rearranged[before]
            progress[after] = control.carry_progress(progress[after], change) or 0
    memory = list(tree.first_memory)
    for before, after in plan.slots.items():
        memory[after] = brain.memory[before]
    brain.status = status
    brain.progress = progress
    brain.memory = memory
    brain.active = {plan.pairs[index] for index in brain.active}


def _move_keys(brain: Brain[Any], plan: _Plan) -> None:
    if plan.prefixes:
        moved = {plan.key(name): value for name, value in brain.blackboard.items()}
        for name in (*brain.blackboard, *moved):
            if name is not None:
                brain.write(name, moved.get(name))
    for name, value in plan.given.items():
        brain.write(name, value)


def _ports(node: Node) -> dict[str, str]:
    attributes = node._node_info.attributes
    return {name: text for name, text in attributes.items() if not name.startswith("_")}

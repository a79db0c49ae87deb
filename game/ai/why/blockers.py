"""Which nodes decided, read from one moment's results.

To find what kept a node from running, walk down from the top toward it, and stop at the first node on the way that was
not ticked. Its parent went no further because of the child that it ticked last, or else for a reason of its own.
Either way a result is then traced down to the conditions that produced it.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .outline import attributes, children, head_of, port_value
from .phrases import is_condition
from .results import FAILED, RUNNING, SKIPPED, SUCCEEDED, UNTICKED, Results
from .wording import Outline, path_to

_TESTS_FIRST = ("IfThenElse", "WhileDoElse")  # The first child's result picks one of the others.
_PICKERS = ("Switch", "Random")  # These pick a child, whatever its place.


class Obstacle(NamedTuple):
    """`decided`: the node's result did it. `outranked`: an earlier branch won. `busy`: another step still runs."""

    how: Literal["decided", "outranked", "busy"]
    node: int
    result: str
    branch: int = -1  # The one that won.


def obstacles(outline: Outline, results: Results, wanted: Sequence[int]) -> list[Obstacle]:
    """What keeps all of the `wanted` nodes from running. Empty if one of them runs, or is free to run again."""
    if any(results[node] == RUNNING for node in wanted):
        return []
    found: list[Obstacle] = []
    for node in _nearest(outline, results, wanted):
        missed = next((step for step in path_to(outline, node) if results[step] == UNTICKED), None)
        if missed is None and results[node] == SUCCEEDED:
            found += _left_behind(outline, results, node)
        elif missed is None:
            found += _decided(outline, results, node)
        elif outline[missed].parent >= 0:
            found += _not_ticked(outline, results, missed)
    return list(dict.fromkeys(found))


def deciders(outline: Outline, results: Results, node: int) -> list[int]:
    """The nodes that a node's result comes from."""
    below = children(outline, node)
    ticked = [child for child in below if results[child] != UNTICKED]
    result = results[node]
    if result == SKIPPED and attributes(outline[node]).keys() & {"_while", "_skipIf"}:
        return [node]
    if outline[node].type == "Inverter" or outline[node].type in _TESTS_FIRST:
        causes = ticked
    else:
        causes = [child for child in ticked if results[child] == result]
        if causes and result == FAILED and outline[node].type.endswith("Fallback"):
            causes = ticked  # A skipped child had its chance too.
    return [decider for child in causes for decider in deciders(outline, results, child)] or [node]


def guards(outline: Outline, results: Results, path: Sequence[int]) -> list[int]:
    """The conditions that let the tree down a path: those on it, and those that came first in a sequence."""
    found = []
    for parent, child in zip(path, [*path[1:], None], strict=True):
        if outline[parent].type == "Precondition" or outline[parent].type.startswith("Switch"):
            found.append(parent)
        if child is not None and not outline[parent].type.endswith("Fallback"):
            earlier = [other for other in children(outline, parent) if other < child]
            for other in earlier[:1] if outline[parent].type in _TESTS_FIRST else earlier:
                if results[other] in (SUCCEEDED, FAILED):
                    found += [node for node in deciders(outline, results, other) if is_condition(outline[node])]
    return found


def implied_results(outline: Outline, path: Sequence[int]) -> Results:
    """What can be told from a running path alone: in a sequence, everything before it has succeeded."""
    results = [RUNNING if node in path else UNTICKED for node in range(len(outline))]

    def imply(node: int, result: str) -> None:
        results[node] = result
        sort = outline[node].type
        for child in children(outline, node):
            if sort == "Inverter":
                imply(child, FAILED if result == SUCCEEDED else SUCCEEDED)
            elif sort == "SubTree" or sort.endswith("Sequence" if result == SUCCEEDED else "Fallback"):
                imply(child, result)

    for node in path[1:]:
        parent = outline[node].parent
        if outline[parent].type.endswith("Sequence") and not outline[parent].type.startswith(_PICKERS):
            for other in children(outline, parent):
                if other < node:
                    imply(other, SUCCEEDED)
    return "".join(results)


def passed_over(outline: Outline, results: Results, path: Sequence[int]) -> list[int]:
    """The branches that had their chance before those on a path, and failed or were skipped."""
    return [
        other
        for child in path[1:]
        if outline[outline[child].parent].type.endswith("Fallback")
        for other in children(outline, outline[child].parent)
        if other < child and results[other] in (FAILED, SKIPPED)
    ]


def _nearest(outline: Outline, results: Results, wanted: Sequence[int]) -> list[int]:
    """A tree often has one action in several places, and only one of them is the point.

    That is the one furthest inside the running branch. Of equals it is the last, since special cases come first.
    """
    depths = {node: [results[step] for step in path_to(outline, node)].count(RUNNING) for node in wanted}
    deepest = max(depths.values(), default=0)
    by_action = {port_value(outline, node, "action"): node for node in sorted(wanted) if depths[node] == deepest}
    return list(by_action.values())


def _decided(outline: Outline, results: Results, node: int) -> list[Obstacle]:
    return [Obstacle("decided", decider, results[decider]) for decider in deciders(outline, results, node)]


def _left_behind(outline: Outline, results: Results, node: int) -> list[Obstacle]:
    """An action that has succeeded cannot run again while its Sequence is busy with a later step."""
    running = [step for step in path_to(outline, node) if results[step] == RUNNING]
    sort = outline[running[-1]].type if running else ""
    if is_condition(outline[node]) or "Sequence" not in sort or sort.startswith("Reactive"):
        return []
    return [Obstacle("busy", leaf, RUNNING) for leaf in deciders(outline, results, running[-1])]


def _not_ticked(outline: Outline, results: Results, node: int) -> list[Obstacle]:
    parent = outline[node].parent
    sort = outline[parent].type
    earlier = [other for other in children(outline, parent) if other < node and results[other] != UNTICKED]
    if sort == "Parallel":
        earlier = [other for other in children(outline, parent) if results[other] == results[parent] != RUNNING]
    if not earlier or sort.startswith(_PICKERS) or results[parent] == SKIPPED:
        return [Obstacle("decided", parent, results[parent])]

    last = earlier[0] if sort in _TESTS_FIRST else earlier[-1]
    if sort.endswith("Fallback") and results[last] in (RUNNING, SUCCEEDED):
        return [_outranked(outline, results, last)]
    if results[last] == RUNNING:
        return [Obstacle("busy", leaf, RUNNING) for leaf in deciders(outline, results, last)]
    if sort.endswith("Sequence") and results[last] != FAILED:  # It has yielded between two children.
        return [Obstacle("busy", parent, RUNNING)]
    return _decided(outline, results, last)


def _outranked(outline: Outline, results: Results, branch: int) -> Obstacle:
    """A branch with one guard won because of that guard. One with more stands for them all."""
    own = opening_guards(outline, results, branch)
    node = own[0] if len(own) == 1 else head_of(outline, branch)
    return Obstacle("outranked", node, results[node], branch)


def opening_guards(outline: Outline, results: Results, branch: int) -> list[int]:
    """The conditions that a branch passed before it did anything."""
    if is_condition(outline[branch]) or outline[branch].type == "Precondition":
        return [branch]
    ticked = [child for child in children(outline, branch) if results[child] != UNTICKED]
    if len(ticked) == 1:
        return opening_guards(outline, results, ticked[0])
    found: list[int] = []
    for child in ticked if outline[branch].type.endswith("Sequence") else ():
        causes = deciders(outline, results, child)
        if results[child] != SUCCEEDED or not all(is_condition(outline[cause]) for cause in causes):
            break
        found += causes
    return found

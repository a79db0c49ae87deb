"""Flattening: ticking a deep tree without visiting its composites.

Most nodes of a tree only route. Once it is known where a Sequence resumes and what its children answer, all that it
does follows. So each stretch of such nodes is turned into a state machine, whose steps are the questions that are left:
a condition, any other node's tick, or where a composite stands. A step leads straight to the next, with the statuses
that the composites in between would have recorded. It is worked out when a brain first needs it, and then serves all.

The nodes' own `tick` methods are the plain version. They say what this must do, and a test holds the two equal.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from .brain import Brain
from .node import Condition, Node
from .nodes import branches, composites, decorators
from .status import FAILURE, IDLE, RUNNING, SKIPPED, SUCCESS, Status

_MOST_PLACES = 20_000  # That one machine remembers.

_Effect = Callable[[Brain[Any]], object]


class _Frame(NamedTuple):
    """One routing node, part of the way through its tick."""

    node: Any
    before: Any  # Its progress as the tick began. None if it is known not to be running.
    position: int = 0  # Of the child that it is ticking.
    skipped: int = 0


_Stack = tuple[_Frame, ...]


class _Step:
    """Record `writes`, carry out `effects`, and ask `node`. Without a node, the tick ends with `result`."""

    __slots__ = ("effects", "holds", "index", "next", "node", "result", "stack", "tick", "writes")

    def __init__(self) -> None:
        self.writes: tuple[tuple[int, Status], ...] = ()
        self.effects: tuple[_Effect, ...] = ()
        self.result: Status = IDLE
        self.node: Any = None
        self.index = -1  # The node's.
        self.holds: Callable[[Brain[Any]], bool] | None = None  # For a condition.
        self.tick: Callable[[Brain[Any]], Status] | None = None  # With neither, the question is the node's progress.
        self.stack: _Stack = ()
        self.next: dict[Any, _Step] = {}  # By answer.


class FlatTick:
    """Stands in for the `tick` of the top node of a stretch."""

    def __init__(self, top: Node) -> None:
        self._top = top
        self._first: _Step | None = None
        self._places: dict[tuple[_Stack, Node], dict[Any, _Step]] = {}  # Ways that meet again share their `next`.

    def tick(self, brain: Brain[Any]) -> Status:
        status = brain.status
        step = self._first or self._begin()
        while True:
            if holds := step.holds:
                try:
                    answer = SUCCESS if holds(brain) else FAILURE
                except Exception as error:
                    answer = step.node.fail(brain, error)
            elif tick := step.tick:
                answer = tick(brain)
            elif step.index >= 0:
                answer = brain.progress[step.index]
            else:
                return step.result
            try:
                step = step.next[answer]
            except KeyError:
                step = self._work_out(step, answer)
            if step.writes:
                for index, result in step.writes:
                    status[index] = result
            if step.effects:
                for effect in step.effects:
                    effect(brain)

    def _begin(self) -> _Step:
        self._places = {}
        self._first = self._descend(_Step(), (), self._top, may_run=True)
        return self._first

    def _work_out(self, asked: _Step, answer: Any) -> _Step:
        step, stack = _Step(), asked.stack
        if asked.holds:
            step.writes += ((asked.node.index, answer),)
        if asked.holds or asked.tick:
            self._climb(step, stack, answer)
            if not isinstance(answer, Status):
                return step
        else:
            position, skipped = answer if answer and isinstance(asked.node, composites.InOrder) else (0, 0)
            self._enter_child(step, (*stack, _Frame(asked.node, answer, position, skipped)))
        if len(self._places) > _MOST_PLACES:
            self._first = None
        asked.next[answer] = step
        return step

    def _descend(self, step: _Step, stack: _Stack, node: Any, may_run: bool) -> _Step:
        """Go down to the next question."""
        while type(node) in _RULES and not (may_run and node.category == "Control"):
            stack += (_Frame(node, 0 if may_run else None),)
            node = node.children[0]
        if type(node).tick is Condition.tick:
            step.holds = node.holds
        elif type(node) not in _RULES:
            step.tick = node.tick
        step.node = node
        step.index = node.index
        step.stack = stack
        step.next = self._places.setdefault((stack, node), step.next)
        return step

    def _enter_child(self, step: _Step, stack: _Stack) -> None:
        frame = stack[-1]
        self._descend(step, stack, frame.node.children[frame.position], _child_may_run(frame))

    def _climb(self, step: _Step, stack: _Stack, result: Status) -> None:
        """Hand a result upwards, until a node has another child to tick."""
        while stack:
            frame, stack = stack[-1], stack[:-1]
            effects: list[_Effect] = []
            outcome = _RULES[type(frame.node)](frame, result, effects)
            step.effects += tuple(effects)
            if isinstance(outcome, _Frame):
                self._enter_child(step, (*stack, outcome))
                return
            result = outcome
            if not (result is RUNNING and frame.before):  # Or it is recorded already.
                step.writes += ((frame.node.index, result),)
        step.result = result


def flatten(nodes: Sequence[Node], wrapped: Sequence[Node]) -> None:
    """Give the top of each stretch its FlatTick. `wrapped` has the same nodes with their scripts round them."""
    inner = {child for node in nodes if type(node) in _RULES for child in node.children}
    for node, outside in zip(nodes, wrapped, strict=True):
        is_top = type(node) in _RULES and (outside is not node or node not in inner)
        if is_top and (node.category == "Control" or type(node.children[0]) in _RULES):
            setattr(node, "tick", FlatTick(node).tick)  # noqa: B010


def _child_may_run(frame: _Frame) -> bool:
    node, before, position, _ = frame
    if before is None:
        return False
    if isinstance(node, composites.InOrder):
        return bool(before and position == before[0])
    is_always_ticked = position == 0 and not isinstance(node, composites.Reactive)
    return is_always_ticked or bool(position == before - 1)


# The rules. From what a child has answered, each gives the frame for the next child, or else its node's own result.


def _pass_on(frame: _Frame, result: Status, effects: list[_Effect]) -> Status:
    return result


def _map_result(frame: _Frame, result: Status, effects: list[_Effect]) -> Status:
    node = frame.node
    mapped: Status = node.on_success if result is SUCCESS else node.on_failure if result is FAILURE else result
    return mapped


def _in_order(frame: _Frame, result: Status, effects: list[_Effect]) -> _Frame | Status:
    node, before, position, skipped = frame
    if result is node.goes_on or result is SKIPPED:
        skipped += result is SKIPPED
        if position + 1 < len(node.children):
            return _Frame(node, before, position + 1, skipped)
        result = SKIPPED if skipped == len(node.children) else node.goes_on
    if not isinstance(node, composites.Reactive):
        _set_progress(frame, (position, skipped) if result is RUNNING else 0, effects)
    elif _set_progress(frame, position + 1 if result is RUNNING else 0, effects) and before:
        effects.append(node.children[before - 1].halt)
    return result


def _while_do_else(frame: _Frame, result: Status, effects: list[_Effect]) -> _Frame | Status:
    node, before, position, _ = frame
    if position == 0:
        if result is SKIPPED:
            effects.append(partial(node.finish, result=SKIPPED))
        if result is RUNNING or result is SKIPPED:
            return result
        position = 1 if result is SUCCESS else 2
        if before and before != position + 1:
            effects.append(node.children[before - 1].halt)
        if position < len(node.children):
            return _Frame(node, before, position)
        result = FAILURE
    _set_progress(frame, position + 1 if result is RUNNING else 0, effects)
    return result


def _set_progress(frame: _Frame, progress: Any, effects: list[_Effect]) -> bool:
    """Returns whether that is a change."""
    if progress == (frame.before or 0):
        return False
    index = frame.node.index

    def write(brain: Brain[Any]) -> None:
        brain.progress[index] = progress

    effects.append(write)
    return True


# By exact type, since a subclass may tick in another way.
_RULES: dict[type, Callable[[_Frame, Status, list[_Effect]], _Frame | Status]] = {
    composites.Sequence: _in_order,
    composites.Fallback: _in_order,
    composites.ReactiveSequence: _in_order,
    composites.ReactiveFallback: _in_order,
    branches.WhileDoElse: _while_do_else,
    decorators.Inverter: _map_result,
    decorators.ForceSuccess: _map_result,
    decorators.ForceFailure: _map_result,
    decorators.SubTree: _pass_on,
}

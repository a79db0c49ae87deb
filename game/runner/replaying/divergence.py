"""Where a fork parts from its original: the first decision that differs, and where the input stops fitting."""

import math
from typing import NamedTuple

import numpy as np

from game.ai.why.wording import branch_name, path_to, place, source
from game.explain.story import outline_of
from game.records import snapshot as seen
from game.records import thoughts as thought
from game.records.frame import Frame
from game.records.minds import Minds
from game.replay import clock

_ELSEWHERE = 1.0  # Tiles.


class Change(NamedTuple):
    tick: int
    enemy: str
    what: str  # alert, target, branch or goal.
    was: str
    now: str

    def __str__(self) -> str:
        return f"{self.enemy}'s {self.what} is {self.now}, and was {self.was}"


class Misfit(NamedTuple):
    tick: int
    cause: str

    def __str__(self) -> str:
        return f"the recorded input stops fitting at {clock(self.tick)}: {self.cause}"


class Side(NamedTuple):
    """One game on one tick. `minds` has taken `frame`."""

    frame: Frame
    minds: Minds


def first_change(original: Side, fork: Side) -> Change | None:
    """Ask on every tick until there is one. Of several on one tick, causes come before their effects."""
    was, now = original.frame, fork.frame
    old, new = was.snapshot.enemies, now.snapshot.enemies
    assert was.thoughts and now.thoughts
    count = min(len(old.names), len(new.names))

    def rows(before: np.ndarray, after: np.ndarray) -> list[int]:
        return np.flatnonzero((before[:, :count] != after[:, :count]).any(axis=0)).tolist()

    target, goal = [thought.TARGET], [thought.GOAL_X, thought.GOAL_Y]
    branched = sorted({t.enemy for t in was.thoughts.changes + now.thoughts.changes if t.what == "branch"})
    for what, suspects, describe in (
        ("alert", rows(old.columns[[seen.ALERT, seen.HEALTH]], new.columns[[seen.ALERT, seen.HEALTH]]), _alert),
        ("target", rows(was.thoughts.columns[target], now.thoughts.columns[target]), _target),
        ("branch", [row for row in branched if row < count and _branches_differ(original, fork, row)], _branch),
        ("goal", rows(was.thoughts.columns[goal], now.thoughts.columns[goal]), _goal),
    ):
        for row in suspects:
            if describe(original, row) != describe(fork, row):
                return Change(now.tick, new.names[row], what, describe(original, row), describe(fork, row))
    if len(old.names) > count:
        return Change(now.tick, old.names[count], "alert", _alert(original, count), "absent")
    return Change(now.tick, new.names[count], "alert", "absent", _alert(fork, count)) if new.names[count:] else None


def misfit(original: Frame, fork: Frame) -> Misfit | None:
    if original.stage.floor != fork.stage.floor:
        return Misfit(fork.tick, f"the players are on floor {fork.stage.floor}, not {original.stage.floor}")
    for was, now in zip(original.snapshot.players, fork.snapshot.players, strict=False):
        if (was.health > 0) != (now.health > 0):
            return Misfit(
                fork.tick, f"{now.name} is dead" if was.health > 0 else f"{now.name} lives, and had died here"
            )
        if math.dist(was.at, now.at) > _ELSEWHERE:
            return Misfit(fork.tick, f"{now.name} is at {place(now.at)}, not {place(was.at)}")
    return None


def _alert(side: Side, row: int) -> str:
    columns = side.frame.snapshot.enemies.columns
    return seen.ALERTS[int(columns[seen.ALERT, row])] if columns[seen.HEALTH, row] > 0 else "dead"


def _target(side: Side, row: int) -> str:
    slot = int(side.frame.thoughts.columns[thought.TARGET, row]) if side.frame.thoughts else -1
    return side.frame.snapshot.name_of(slot) if slot >= 0 else "nobody"


def _goal(side: Side, row: int) -> str:
    return place(side.frame.thoughts.place(thought.GOAL_X, row) if side.frame.thoughts else None, 3)


def _leaves(side: Side, row: int) -> list[int]:
    latest, size = side.minds.latest(row, "branch"), len(outline_of(side.frame, row))
    return [leaf for leaf in latest[1].nodes if leaf < size] if latest else []


def _branch(side: Side, row: int) -> str:
    outline = outline_of(side.frame, row)
    names = (f"{branch_name(outline, [leaf])} ({source(outline[leaf])})" for leaf in _leaves(side, row))
    return " and ".join(names) or "none"


def _branches_differ(original: Side, fork: Side, row: int) -> bool:
    """An edit moves a tree's lines and numbers, so two trees are compared by the types and names along the path."""
    if outline_of(original.frame, row) == outline_of(fork.frame, row):
        return _leaves(original, row) != _leaves(fork, row)

    def paths(side: Side) -> list[list[tuple[str, str]]]:
        outline = outline_of(side.frame, row)
        return [[(outline[i].type, outline[i].name) for i in path_to(outline, leaf)] for leaf in _leaves(side, row)]

    return paths(original) != paths(fork)

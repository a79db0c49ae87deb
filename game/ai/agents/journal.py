"""Writing down each change of mind with its cause, so that "why?" can be answered later.

A thought's cause is the latest earlier thought of a sort that can lead to it: a goal comes from a branch, a branch from
an alert, and an alert from something sensed. `..why` reads those chains back as sentences.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..behavior import Brain
from ..query import QueryResult
from ..space import Point
from ..why import Thought, ThoughtType

_CAUSES: dict[ThoughtType, tuple[ThoughtType, ...]] = {
    "lost": ("sensed",),
    "lead": ("sensed",),
    "target": ("sensed", "lost"),
    "alert": ("sensed", "lost", "lead", "target"),
    "order": ("target",),
    "branch": ("lead", "target", "alert", "role"),
    "query": ("branch",),
    "goal": ("branch",),
    "action": ("branch",),
    "board": ("branch",),
}
_QUERY_CAUSES = {
    "first": "best free point",
    "kept": "kept its point",
    "better": "beat its old point",
    "lost": "its old point was rejected or taken",
    "repositioned": "asked to reposition",
}
_STATUS_LETTERS = bytes.maketrans(bytes(range(6)), b"-RSFK-")


class Note(NamedTuple):
    """What a node did during a tick. It becomes a Thought afterwards, once the branch that caused it is known."""

    what: ThoughtType
    name: str
    detail: str
    at: Point | None
    node: int | None


@dataclass(slots=True)
class Journal:
    last_id: int = 0
    thoughts: list[Thought] = field(default_factory=list)  # Those that the host has not taken yet.
    latest: dict[tuple[int, str], int] = field(default_factory=dict)  # By row and sort: a thought's id.
    sightings: dict[tuple[int, int], tuple[int, str]] = field(default_factory=dict)  # By row and target: id, detector.
    statuses: dict[int, bytes] = field(default_factory=dict)  # By row: those last written.
    halted: list[int] = field(default_factory=list)  # Rows whose trees were stopped from outside, until written.

    def write(
        self,
        row: int,
        what: ThoughtType,
        name: str = "",
        detail: str = "",
        at: Point | None = None,
        nodes: tuple[int, ...] = (),
        cause: int | None = None,
    ) -> int:
        """Returns the thought's id. A `cause` of 0 says that it has none; left out, it is worked out."""
        if cause is None:
            cause = 0
            for sort in _CAUSES.get(what, ()):
                if (earlier := self.latest.get((row, sort), 0)) > cause:
                    cause = earlier
        self.last_id += 1
        self.latest[row, what] = self.last_id
        self.thoughts.append(Thought(self.last_id, row, what, cause, name, detail, at and rounded(at), nodes))
        return self.last_id

    def latest_of(self, row: int, what: ThoughtType) -> int:
        return self.latest.get((row, what), 0)

    def write_tick(self, row: int, brain: Brain[Any], notes: Sequence[Note] = ()) -> None:
        """What has changed in a tree since this was last called."""
        if (running := brain.take_running()) is not None:
            self.write(row, "branch", nodes=running)
        for what, name, detail, at, node in notes:
            cause = self.latest.get((row, "query")) if what == "goal" and detail == "query" else None
            self.write(row, what, name, detail, at, () if node is None else (node,), cause)
        for key, value in brain.take_changes().items():
            self.write(row, "board", key, as_text(value))
        if (statuses := brain.take_statuses()) != self.statuses.get(row):
            self.statuses[row] = statuses
            self.write(row, "statuses", "", status_letters(statuses))

    def forget(self, row: int) -> None:
        self.latest = {key: thought for key, thought in self.latest.items() if key[0] != row}
        self.sightings = {key: sighting for key, sighting in self.sightings.items() if key[0] != row}
        self.statuses.pop(row, None)

    def take(self) -> list[Thought]:
        thoughts, self.thoughts = self.thoughts, []
        return thoughts


def status_letters(statuses: bytes) -> str:
    return statuses.translate(_STATUS_LETTERS).decode()


def query_reason(result: QueryResult) -> str:
    if result.at is None:
        return result.reason
    scores = ", ".join(map("{} {:.2f}".format, result.tests, result.test_scores))
    beaten = "" if result.previous_total is None else f" at {result.previous_total:.2f}"
    return f"{_QUERY_CAUSES[result.cause]}{beaten}; total {result.total:.2f}" + (f" from {scores}" if scores else "")


def rounded(point: Point) -> Point:
    """To thousandths of a tile, with one zero. `round(x, 3)` goes by way of text, and is over twice as slow."""
    return (point[0] * 1000 + 0.5) // 1 / 1000, (point[1] * 1000 + 0.5) // 1 / 1000


def as_text(value: Any) -> str:
    if type(value) is str:
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    if type(value) is tuple:
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)

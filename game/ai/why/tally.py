"""Why not? Adds up, over a stretch of time, what kept some nodes of a tree from running.

Time is counted in ticks of the game, not of the tree: a result stands until the tree next ticks. So an agent that
thinks seldom is judged like one that thinks often, and a recording gives the same counts as the game itself.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import NamedTuple

from ..clock import TICKS_PER_SECOND
from .blockers import Obstacle, obstacles, opening_guards
from .phrases import label, phrase
from .ranges import summed_up
from .results import RUNNING, SUCCEEDED, UNTICKED, Results
from .thought import TreeNode
from .wording import Outline, source

Said = tuple[int, Mapping[int, str]]  # A tick, and what some nodes said of their values on it.

_MOST_TOLD = 6


class Blocker(NamedTuple):
    node: TreeNode
    place: int  # In the outline.
    times: int  # The ticks on which it stood in the way.
    cause: str  # Such as "it was not within 1.5 of spot".
    values: str  # Such as "2.1 to 7.9 tiles away". Empty unless the tree was watched.


class Answer(NamedTuple):
    ticks: int  # All that were looked at.
    runs: int  # How many times it began.
    blocked: int  # Ticks.
    idle: int  # Ticks on which the tree did not run at all.
    blockers: list[Blocker]  # The most frequent first. Several can be in the way at once.

    def summary(self, deed: str, lately: bool = False) -> str:
        if not self.ticks:
            return f"There is no time in which {deed} could have run."
        ran = "never ran" if not self.runs else "ran once" if self.runs == 1 else f"ran {self.runs} times"
        text = f"In {'the last ' * lately}{seconds(self.ticks)}, {deed} {ran}."
        if self.runs:
            text += f" It was kept back for {seconds(self.blocked)}." if self.blocked else " Nothing kept it back."
        if self.idle > TICKS_PER_SECOND // 10 or self.idle == self.ticks:
            text += f" For {seconds(self.idle)} the tree did not run at all, as when its agent is stunned."
        return text

    def share(self, blocker: Blocker) -> str:
        share = blocker.times / self.ticks
        return f"{share:.0%}" if share >= 0.01 else "<1%"

    def told(self, deed: str) -> str:
        """The summary, and a line for each of the main blockers."""
        lines = [self.summary(deed)]
        for blocker in self.blockers[:_MOST_TOLD]:
            values = f": {blocker.values}" if blocker.values else ""
            where = f"{blocker.node.type}, {source(blocker.node)}"
            lines.append(f"{self.share(blocker):>5} {seconds(blocker.times):>7}  {blocker.cause} ({where}){values}")
        if rest := self.blockers[_MOST_TOLD:]:
            lines.append(f"and {len(rest)} more, each for {seconds(rest[0].times)} or less")
        return "\n".join(lines)


@dataclass(slots=True)
class _Count:
    place: int
    times: int = 0
    causes: Counter[str] = field(default_factory=Counter)
    remarks: Counter[str] = field(default_factory=Counter)


class Tally:
    """`add` a stretch for each outline that the tree has had, and then ask for the `answer`."""

    def __init__(self) -> None:
        self._counts: dict[TreeNode, _Count] = {}
        self._ticks = 0
        self._runs = 0
        self._blocked = 0
        self._idle = 0

    def add(
        self,
        outline: Outline,
        wanted: Sequence[int],
        log: Iterable[tuple[int, Results]],
        ticks: range,
        remarks: Sequence[Said] = (),
    ) -> None:
        """`log` and `remarks` are in order of time. What lies outside `ticks` is left out."""
        known: dict[Results, list[tuple[Obstacle, _Count, str]]] = {}  # A tree comes back to the same few.
        before = ""
        for (start, results), (stop, _) in pairwise([*log, (ticks.stop, "")]):
            span = range(max(start, ticks.start), min(stop, ticks.stop))
            if not span or len(results) != len(outline):
                continue
            self._ticks += len(span)
            if results[0] == UNTICKED:
                self._idle += len(span)
                before = ""
                continue
            if results not in known:
                known[results] = self._look(outline, results, wanted)
            if found := known[results]:
                self._blocked += len(span)
                self._count(found, span, remarks)
            self._runs += any(_has_begun(before[node] if before else UNTICKED, results[node]) for node in wanted)
            before = results

    def answer(self) -> Answer:
        blockers = [
            Blocker(node, count.place, count.times, count.causes.most_common(1)[0][0], summed_up(count.remarks))
            for node, count in self._counts.items()
        ]
        blockers.sort(key=lambda blocker: (-blocker.times, blocker.place))
        return Answer(self._ticks, self._runs, self._blocked, self._idle, blockers)

    def _look(self, outline: Outline, results: Results, wanted: Sequence[int]) -> list[tuple[Obstacle, _Count, str]]:
        by_node = {obstacle.node: obstacle for obstacle in obstacles(outline, results, wanted)}
        return [
            (obstacle, self._counts.setdefault(outline[node], _Count(node)), _cause(outline, results, obstacle))
            for node, obstacle in by_node.items()
        ]

    def _count(self, found: list[tuple[Obstacle, _Count, str]], span: range, remarks: Sequence[Said]) -> None:
        first, last = (bisect_left(remarks, tick, key=lambda said: said[0]) for tick in (span.start, span.stop))
        for obstacle, count, cause in found:
            count.times += len(span)
            count.causes[cause] += len(span)
            if obstacle.result == RUNNING:  # A node remarks on a run when it ends, which is beside the point here.
                continue
            count.remarks.update(said[obstacle.node] for _, said in remarks[first:last] if obstacle.node in said)
            if not count.remarks:  # It decided before the time that is asked about, and that has stood since.
                earlier = (said[obstacle.node] for _, said in reversed(remarks[:first]) if obstacle.node in said)
                count.remarks.update(islice(earlier, 1))


def seconds(ticks: int) -> str:
    return f"{ticks / TICKS_PER_SECOND:.{1 if ticks >= 6 else 2}f} s"


def _has_begun(before: str, now: str) -> bool:
    return now != before and (now == RUNNING or (now == SUCCEEDED and before != RUNNING))


def _cause(outline: Outline, results: Results, obstacle: Obstacle) -> str:
    if obstacle.how != "outranked":
        return phrase(outline, obstacle.node, obstacle.result)
    passed = opening_guards(outline, results, obstacle.branch)
    because = " and ".join(phrase(outline, node, results[node], entered=True) for node in passed)
    if passed == [obstacle.branch] and outline[obstacle.branch].type != "Precondition":
        return f"there was no need, as {because}"
    return f"{label(outline, obstacle.branch)} came first" + (f", as {because}" if because else "")

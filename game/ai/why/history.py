"""Each agent's latest thoughts, and the causes behind them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from .results import ResultLog, Results
from .thought import Thought, ThoughtType

Dated = tuple[int, Thought]  # With its tick.

_SPARE = 4096  # Outdated thoughts that may pile up before they are swept out.


class History:
    """Give it every tick's thoughts in order. To start mid-game, build it from another's `keyframe()`."""

    def __init__(self, keyframe: Iterable[Dated] = ()) -> None:
        self._by_id: dict[int, Dated] = {}
        self._latest: dict[int, dict[tuple[str, str], Dated]] = {}
        self._logs: dict[int, ResultLog] = {}
        self._sweep_at = _SPARE
        for tick, thought in keyframe:
            self._add(tick, thought)

    def add(self, tick: int, thoughts: Iterable[Thought]) -> None:
        for thought in thoughts:
            self._add(tick, thought)
        if len(self._by_id) > self._sweep_at:
            self._by_id = {dated[1].id: dated for dated in self.keyframe()}
            self._sweep_at = 2 * len(self._by_id) + _SPARE

    def clear(self) -> None:
        self._by_id = {}
        self._latest = {}
        self._logs = {}

    def forget(self, enemy: int) -> None:
        """Its row now belongs to another agent."""
        self._latest.pop(enemy, None)
        self._logs.pop(enemy, None)

    def latest(self, enemy: int, what: ThoughtType) -> Dated | None:
        found = (dated for (sort, _), dated in self._latest.get(enemy, {}).items() if sort == what)
        return max(found, key=lambda dated: dated[1].id, default=None)

    def board(self, enemy: int) -> dict[str, tuple[int, str]]:
        """Each key that is set: the tick of its last change, and its text. `last_known` is not journalled."""
        entries = self._latest.get(enemy, {}).values()
        return {
            t.name: (tick, t.detail) for tick, t in entries if t.what == "board" and (t.detail or t.name == "order")
        }

    def results(self, enemy: int) -> Results:
        """Its tree's latest statuses, with the earlier results that still bear on them. Empty before it has ticked."""
        return self._logs[enemy].latest if enemy in self._logs else ""

    def results_log(self, enemy: int) -> Sequence[tuple[int, Results]]:
        """Each change of `results` in the last minute, or since the keyframe, with its tick."""
        return self._logs[enemy].entries if enemy in self._logs else ()

    def chain(self, dated: Dated) -> list[Dated]:
        """A thought and its causes, the first cause first."""
        chain = [dated]
        while (cause := self._by_id.get(chain[-1][1].cause)) and cause[1].id < chain[-1][1].id:
            chain.append(cause)
        return chain[::-1]

    def keyframe(self) -> list[Dated]:
        """The latest thoughts and all their causes, oldest first."""
        kept: dict[int, Dated] = {}
        for entries in self._latest.values():
            for dated in entries.values():
                link: Dated | None = dated
                while link and link[1].id not in kept:
                    kept[link[1].id] = link
                    link = self._by_id.get(link[1].cause)
        return [self._with_results(kept[number]) for number in sorted(kept)]

    def _with_results(self, dated: Dated) -> Dated:
        tick, thought = dated
        if thought.what != "statuses" or self.results(thought.enemy) == thought.detail:
            return dated
        return tick, replace(thought, name=self.results(thought.enemy))

    def _add(self, tick: int, thought: Thought) -> None:
        if thought.what == "statuses":
            if thought.enemy not in self._logs:
                self._logs[thought.enemy] = ResultLog()
            self._logs[thought.enemy].add(tick, thought.name or thought.detail)
            if thought.name:
                thought = replace(thought, name="")
        key = thought.name if thought.what == "board" else thought.detail if thought.what == "sensed" else ""
        self._by_id[thought.id] = self._latest.setdefault(thought.enemy, {})[thought.what, key] = tick, thought

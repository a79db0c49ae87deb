"""What one enemy's tree did over a stretch of frames, to ask "why not?" of any node afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from game.ai.agents.asking import said_to
from game.ai.behavior.watching import Watcher
from game.ai.problems import BadInput
from game.ai.why import Answer, Tally
from game.ai.why.outline import nodes_called
from game.ai.why.recorded_values import remarks_from_board
from game.ai.why.results import UNTICKED, Results, carried_over
from game.ai.why.tally import Said
from game.ai.why.wording import Outline
from game.records.frame import Frame
from game.records.level import Level
from game.records.minds import Minds
from game.records.snapshot import HEALTH
from game.records.units import tick_at
from game.sim.world import World


@dataclass
class Stretch:
    """A time in which the tree was not edited."""

    outline: Outline
    renamed: dict[str, str]
    ticks: range
    log: list[tuple[int, Results]] = field(default_factory=list)


class TreeRecord:
    """One tree's results over time, and its nodes' remarks for as long as it was watched."""

    def __init__(self) -> None:
        self.stretches: list[Stretch] = []
        self.watcher = Watcher(most_ticks=None)
        self.recorded: list[Said] = []  # What the track alone says of the values.

    def said(self) -> list[Said]:
        watched = said_to(self.watcher)
        until = watched[-1][0] if watched else 0
        return watched + [said for said in self.recorded if said[0] > until]

    def take(self, tick: int, outline: Outline, renamed: dict[str, str], results: Results) -> None:
        latest = self.stretches[-1] if self.stretches else None
        if latest is None or latest.ticks.stop != tick or not _is_same(latest.outline, outline):
            latest = Stretch(outline, renamed, range(tick, tick))
            self.stretches.append(latest)
        latest.ticks = range(latest.ticks.start, tick + 1)
        results = results or UNTICKED * len(outline)
        if not latest.log or latest.log[-1][1] != results:
            latest.log.append((tick, results))

    def answer(self, wanted: Callable[[Stretch], Sequence[int]], ticks: range) -> Answer:
        tally = Tally()
        said = self.said()
        for stretch in self.stretches:
            both = range(max(ticks.start, stretch.ticks.start), min(ticks.stop, stretch.ticks.stop))
            if both and (nodes := wanted(stretch)):
                tally.add(stretch.outline, nodes, stretch.log, both, said)
        return tally.answer()


class Inquiry:
    """Give it frames in order, with `minds` as they were before the first. Names come again on later floors, so it
    keeps to the last floor on which there was such an enemy.
    """

    def __init__(self, enemy: str, minds: Minds) -> None:
        self.enemy = enemy
        self.own = TreeRecord()
        self.squad = TreeRecord()
        self._minds = minds
        self._level: Level | None = None
        self._squad_results = ""

    def take(self, frame: Frame) -> None:
        self._minds.take(frame)
        crowd, legend = frame.snapshot.enemies, frame.legend
        if self.enemy not in crowd.names or legend is None or frame.thoughts is None:
            return
        if frame.stage.level is not self._level:
            self._level = frame.stage.level
            self.own.stretches.clear()
            self.squad.stretches.clear()
        row = crowd.names.index(self.enemy)
        if crowd.columns[HEALTH, row] <= 0:
            return
        kind = legend.kinds[crowd.kinds[row]]
        self.own.take(frame.tick, kind.outline, kind.renamed, self._minds.results(row))
        if not self.own.recorded or any(change.enemy == row for change in frame.thoughts.changes):
            board = {key: text for key, (_, text) in self._minds.board(row).items()}
            self.own.recorded.append((frame.tick, remarks_from_board(kind.outline, self._minds.results(row), board)))
        if (squad := frame.thoughts.squad_of(row)) and squad.tree in legend.squads:
            self._squad_results = carried_over(self._squad_results, squad.statuses)
            self.squad.take(frame.tick, legend.squads[squad.tree], {}, self._squad_results)

    def watch(self, world: World) -> None:
        """Before each step of a world that plays the same frames, to learn the values too."""
        if self.enemy in world.agents.names:
            row = world.agents.names.index(self.enemy)
            world.agents.minds[row].brain.watcher = self.own.watcher
            for squad in world.floor.squads.by_name.values():
                squad.brain.watcher = self.squad.watcher if row in squad.members else None

    def discard_from(self, tick: int) -> None:
        """What was watched from then on was not the recorded game."""
        for remarks in (self.own.watcher.remarks, self.squad.watcher.remarks):
            while remarks and tick_at(remarks[-1].now) >= tick:
                remarks.pop()

    def why_not(self, name: str, ticks: range) -> Answer:
        """The name is looked for in its own tree, and then in its squad's. Raises BadInput if neither ever had it."""
        refusals: list[BadInput] = []

        def wanted(stretch: Stretch) -> list[int]:
            try:
                return nodes_called(stretch.outline, name, stretch.renamed)
            except BadInput as refusal:
                refusals.append(refusal)
                return []

        for record in (self.own, self.squad):
            if any(map(wanted, record.stretches)):
                return record.answer(wanted, ticks)
        if refusals:
            raise refusals[0]
        return Tally().answer()


def _is_same(outline: Outline, other: Outline) -> bool:
    return outline is other or outline == other

"""Everything about one tick that leaves the simulation: for the screen, a replay or a guest."""

from dataclasses import dataclass

from game.records.commands import Command
from game.records.input import Input
from game.records.snapshot import Snapshot, Stage
from game.records.thoughts import Legend, Thoughts


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """`stage` and `legend` stay the same objects until they change. A guest's frames have no thoughts or legend."""

    stage: Stage
    snapshot: Snapshot
    thoughts: Thoughts | None = None
    legend: Legend | None = None
    commands: tuple[Command, ...] = ()  # Applied before this tick, in order.
    inputs: tuple[Input, ...] = ()  # One for each player.

    @property
    def tick(self) -> int:
        return self.snapshot.tick

"""A world with its rules: commands and input go in, and frames come out."""

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from game.ai.problems import BadInput, Problem, refuse, suggestion
from game.ai.query import Explanation, Query, Threshold
from game.content.compiler import compile_rules
from game.content.plugins import BUILT_IN, Extensions
from game.content.values.overrides import with_values
from game.records.bundle import Bundle
from game.records.commands import Command, Reload, SetValue, SetValues, values_set
from game.records.frame import Frame
from game.records.input import Input
from game.records.setup import Kit, Setup
from game.records.snapshot import Event
from game.runner.scenario.resuming import counted_from, resume_world
from game.sim import _released  # noqa: F401
from game.sim import commands as editing
from game.sim.explaining import explain_query, query_tips, supposing_target
from game.sim.level.floors import kit_of, start_world
from game.sim.output import legend_of, snapshot_of, stage_of
from game.sim.rules import Rules
from game.sim.shown_minds import brief_thoughts_of, thoughts_of
from game.sim.state import world_hash
from game.sim.step import step
from game.sim.world import World

P = ParamSpec("P")
T = TypeVar("T")


class Resumed(NamedTuple):
    """A world that was read from a file, with the rules that it has been fitted to."""

    world: World
    rules: Rules
    overrides: Mapping[str, Any]
    origin: str  # For messages, such as "the keyframe at 10.00 s".


class UnsoundState(BadInput):
    """A world that was read from a file has passed its checks, but cannot be played."""


def _distrusting(method: Callable[Concatenate["Game", P], T]) -> Callable[Concatenate["Game", P], T]:
    """No check can prove every node's state sound, so in a world from a file an error is taken to be the file's."""

    @wraps(method)
    def guarded(game: "Game", /, *args: P.args, **keywords: P.kwargs) -> T:
        try:
            return method(game, *args, **keywords)
        except Exception as error:
            if not game.origin or isinstance(error, BadInput):
                raise
            cause = f"{type(error).__name__}: {error!s:.80}"
            raise UnsoundState(Problem(f"the game cannot go on from {game.origin} ({cause})")) from error

    return guarded


class Game:
    """The same bundle, setup, commands and input give the same frames, in any process.

    `frame` is the latest frame; before the first step it is tick 0.
    """

    def __init__(
        self, bundle: Bundle, setup: Setup, extensions: Extensions = BUILT_IN, resumed: Resumed | None = None
    ) -> None:
        self.bundle, self.setup, self.extensions = bundle, setup, extensions
        self.overrides: dict[str, Any] = dict(resumed.overrides if resumed else setup.overrides)
        self.rules = resumed.rules if resumed else compile_rules(bundle, self.overrides, extensions)
        if resumed:
            self.world, self.origin = resumed.world, resumed.origin
        elif setup.saved and setup.level:
            self.world = resume_world(setup.saved, setup.level, bundle, self.rules, extensions)
            self.origin = "the scenario's [state]"
        else:
            self.world, self.origin = start_world(setup, self.rules), ""
        self._stage, self._legend = stage_of(self.world, self.rules), legend_of(self.rules)
        self._commands: tuple[Command, ...] = ()
        self.full_thoughts_every = 1  # Ticks. Between them, a frame's thoughts have only changes and targets.
        self.frame = self.peek()

    @_distrusting
    def apply(self, command: Command) -> None:
        """Carry out a command now, as part of the next tick. A bad one raises BadInput and changes nothing.

        A slider sets no field: its value joins the overrides, and the Rules are compiled afresh from the files.
        """
        if isinstance(command, SetValue | SetValues):
            self._change_rules(self.bundle, with_values(self.overrides, values_set(command)))
        elif isinstance(command, Reload):
            bundle = Bundle({**self.bundle.files, **command.files}, self.bundle.origins)
            self._change_rules(
                bundle, {key: value for key, value in self.overrides.items() if key not in command.clear}
            )
        else:
            editing.apply(self.world, self.rules, command)
        self._commands += (command,)

    @_distrusting
    def step(self, inputs: Sequence[Input] = ()) -> Frame:
        step(self.world, self.rules, inputs)
        self.frame = self._frame(tuple(inputs), is_brief=self.world.tick % self.full_thoughts_every != 0)
        self._end_tick()
        return self.frame

    @_distrusting
    def step_unseen(self, inputs: Sequence[Input] = ()) -> list[Event]:
        """The same tick as `step`, without building its frame. Returns its events.

        `frame` is left behind: read `world`, or call `peek`.
        """
        step(self.world, self.rules, inputs)
        events = self.world.events
        self._end_tick()
        return events

    @_distrusting
    def peek(self) -> Frame:
        """The world as it is between two ticks, with what commands have done since the last. For a paused screen."""
        return self._frame((), is_brief=False)

    @property
    def commands(self) -> tuple[Command, ...]:
        """Those applied since the last tick."""
        return self._commands

    def hash(self) -> str:
        return world_hash(self.world)

    def copy(self) -> "Game":
        twin = copy.copy(self)
        twin.world = self.world.copy()
        return twin

    def kit(self, slot: int) -> Kit:
        return kit_of(self.world.players[slot])

    def row_of(self, enemy: str) -> int:
        names = self.world.agents.names
        if enemy not in names:
            raise refuse(f"there is no enemy called '{enemy}'{suggestion(enemy, names)}")
        return names.index(enemy)

    @_distrusting
    def explain(self, row: int, name: str, query: Query | None = None) -> Explanation:
        """Score the query `name`, or a variant of it, for one enemy. One with no target is given the first player."""
        return explain_query(self._with_target(row), self.rules, row, query or self.rules.queries[name], name)

    @_distrusting
    def tipping_marks(
        self, row: int, name: str, key: str, runs: int = 16, span: tuple[float, float] | None = None
    ) -> list[Threshold]:
        """Where along a key of the query `name`, such as `angle.weight`, the winner of `explain` changes."""
        return query_tips(self._with_target(row), self.rules, row, name, key, runs, span)

    def note_origins(self, origins: Mapping[str, str]) -> None:
        """Say where on disk some of the Bundle's files now are. A Reload does not, since it is recorded."""
        self.bundle = Bundle(self.bundle.files, {**self.bundle.origins, **origins})

    def _end_tick(self) -> None:
        self._commands = ()
        self.world.events = []
        self.world.agents.journal.take()

    def _with_target(self, row: int) -> World:
        has_none = self.world.agents.beliefs.target[row] < 0 and self.world.players
        return supposing_target(self.world, self.rules, row, 0) if has_none else self.world

    def _change_rules(self, bundle: Bundle, overrides: dict[str, Any]) -> None:
        rules = compile_rules(bundle, overrides, self.extensions)
        editing.adopt_rules(self.world, self.rules, rules)
        self.bundle, self.overrides, self.rules = bundle, overrides, rules
        stage, legend = stage_of(self.world, rules), legend_of(rules)
        self._stage = stage if stage.looks != self._stage.looks else self._stage
        self._legend = legend if legend != self._legend else self._legend

    def _frame(self, inputs: tuple[Input, ...], is_brief: bool) -> Frame:
        if self._stage.level is not self.world.floor.level or self._stage.ambient != self.world.floor.ambient:
            self._stage = stage_of(self.world, self.rules)
        snapshot = snapshot_of(self.world, self.rules)
        thoughts = brief_thoughts_of(self.world) if is_brief else thoughts_of(self.world)
        if self.setup.saved:
            snapshot = counted_from(snapshot, self.setup.saved.tick)
        return Frame(self._stage, snapshot, thoughts, self._legend, self._commands, inputs)

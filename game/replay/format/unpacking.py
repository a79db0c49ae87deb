"""A chunk back to frames. Thoughts are decoded only when asked for, as a seek needs few of them."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, get_args

from msgspec import Raw, Struct
from msgspec.structs import replace

from game.records.checking import Damaged, is_place, require
from game.records.input import Input
from game.records.minds import Dated
from game.records.snapshot import POSE, Crowd, SentryView, Snapshot, Stage
from game.records.thoughts import Legend, SquadView, Thought, Thoughts, ThoughtType
from game.replay.format import checking
from game.replay.format.blocks import Block
from game.replay.format.columns import Columns, unpack_run
from game.replay.format.stored import Chunk, Run, decoder

T = TypeVar("T")
Scenes = Callable[[int], tuple[Stage, Legend]]


class _AnyThought(Struct, array_like=True):
    id: int
    enemy: int
    what: str


_chunk, _thought, _any_thought = decoder(Chunk), decoder(Thought), decoder(_AnyThought)
_changes, _raw_changes = decoder(list[tuple[Thought, ...]]), decoder(list[list[Raw]])
_keyframe, _raw_keyframe = decoder(list[tuple[int, Thought]]), decoder(list[tuple[int, Raw]])


class Moment(NamedTuple):
    stage: Stage
    legend: Legend
    snapshot: Snapshot
    inputs: tuple[Input, ...]
    squads: tuple[SquadView, ...]
    columns: Columns
    row: int  # In `columns`.


class Unpacked:
    """Raises Damaged, as do `thoughts` and `keyframe`. Ticks are those of the game."""

    def __init__(self, block: Block, scenes: Scenes) -> None:
        self.first = block.number
        self._chunk = chunk = _chunk(block.unpack())
        require(len(chunk.ticks) == block.ticks == sum(run.ticks for run in chunk.runs), "a chunk miscounts its ticks")
        self.moments = list(self._moments(scenes))
        level = self.moments[0].stage.level
        require(all(moment.stage.level is level for moment in self.moments), "a chunk spans two floors")
        checking.check_ticks(chunk.ticks, level)
        maps = (each for some in chunk.searches.values() for each in some)
        require(all(each.fits(level.width, level.height) for each in maps), "a search is not on the map")

    def thoughts(self, tick: int) -> Thoughts:
        squads, columns, row = self.moments[tick - self.first][-3:]
        changed = max((at for at in self._chunk.searches if at <= tick), default=0)
        searches = self._chunk.searches.get(changed, ())
        return Thoughts(columns.minds[row], columns.values[row], self._changes[tick - self.first], squads, searches)

    def minds_until(self, tick: int) -> Iterator[Dated]:
        """The keyframe, and then every thought up to and including a tick's."""
        yield from self._keyframe
        for number, changes in enumerate(self._changes[: tick - self.first + 1], self.first):
            for change in changes:
                yield number, change

    def _moments(self, scenes: Scenes) -> Iterator[Moment]:
        ticks, number = iter(self._chunk.ticks), self.first
        start = self._chunk.ticks[0]
        players, inputs, props, edits, cast, scene = (
            _given(start.players),
            _given(start.inputs),
            _shared(_given(start.props)),
            _shared(_given(start.edits)),
            _shared(_given(start.cast)),
            scenes(_given(start.scene)),
        )
        squads: tuple[SquadView, ...] = ()
        sentries: tuple[SentryView, ...] = ()
        for run in self._chunk.runs:
            columns = _columns(run)
            most_poses = columns.crowd[:, POSE].max(axis=1, initial=-1).tolist()
            highest = checking.highest_numbers(columns)
            for row, tick in zip(range(run.ticks), ticks, strict=False):
                if tick is not start:
                    players, inputs = _either(tick.players, players), _either(tick.inputs, inputs)
                    props, edits, cast = _either(tick.props, props), _either(tick.edits, edits), tick.cast or cast
                    scene = scene if tick.scene is None else scenes(tick.scene)
                if row == 0 or tick.cast or tick.scene is not None:
                    checking.check_cast(cast, scene[1], run)
                squads = _either(tick.squads, squads)
                if row == 0 or tick.squads or tick.scene is not None:
                    checking.check_squads(squads, scene[1], run)
                require(most_poses[row] < len(cast.poses), "a tick's parts disagree")
                crowd = Crowd(cast.names, cast.kinds, cast.poses, columns.crowd[row])
                sentries = _either(tick.sentries, sentries)
                snapshot = Snapshot(
                    number, players, crowd, props, tick.shots, tick.events, edits, tick.outcome, sentries
                )
                checking.check_targets(snapshot, run, *highest[row])
                yield Moment(*scene, snapshot, inputs, squads, columns, row)
                number += 1

    @cached_property
    def _changes(self) -> list[tuple[Thought, ...]]:
        try:
            changes = _changes(self._chunk.thoughts)
        except Damaged:
            changes = [tuple(map(_thought, filter(_is_known, raws))) for raws in _raw_changes(self._chunk.thoughts)]
        require(len(changes) == len(self.moments), "a chunk's thoughts do not match its ticks")
        return [some and _checked(some, moment) for some, moment in zip(changes, self.moments, strict=True)]

    @cached_property
    def _keyframe(self) -> list[Dated]:
        try:
            dated = _keyframe(self._chunk.keyframe)
        except Damaged:
            dated = [(tick, _thought(raw)) for tick, raw in _raw_keyframe(self._chunk.keyframe) if _is_known(raw)]
        require(all(0 <= tick < self.first for tick, _ in dated), "a keyframe is from the future")
        thoughts = _checked(tuple(thought for _, thought in dated), self.moments[0])
        return [(tick, thought) for (tick, _), thought in zip(dated, thoughts, strict=True)]


def _columns(run: Run) -> Columns:
    checking.check_size(run)
    columns = unpack_run(run)
    checking.check_columns(columns)
    return columns


def _checked(thoughts: tuple[Thought, ...], moment: Moment) -> tuple[Thought, ...]:
    """A thought from before a tree was reloaded may name nodes that are gone. Those are dropped."""
    kinds, legend = moment.snapshot.enemies.kinds, moment.legend.kinds
    checked = list(thoughts)
    for index, thought in enumerate(thoughts):
        if not 0 <= thought.enemy < len(kinds) or (thought.at and not is_place(thought.at)):
            raise Damaged("a thought is out of range")
        if nodes := thought.nodes:
            size = len(legend[kinds[thought.enemy]].outline)
            if min(nodes) < 0 or max(nodes) >= size:
                checked[index] = replace(thought, nodes=tuple(node for node in nodes if 0 <= node < size))
    return tuple(checked)


def _is_known(raw: Raw) -> bool:
    return _any_thought(raw).what in get_args(ThoughtType)


def _given(value: T | None) -> T:
    if value is None:
        raise Damaged("a chunk's first tick is incomplete")
    return value


def _either(new: T | None, old: T) -> T:
    return old if new is None else new


# The object that an earlier chunk had, if it is equal. Whoever draws takes a new object for a change.
_shared: Callable[[Any], Any] = lru_cache(maxsize=32)(lambda value: value)

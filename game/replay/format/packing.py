"""Frames to blocks."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Raw
from msgspec.structs import replace

from game.ai.space import OccupancyMap
from game.records.commands import Command, Reload
from game.records.frame import Frame
from game.records.level import Level
from game.records.minds import Minds
from game.records.snapshot import SentryView, Stage
from game.records.thoughts import Legend, SquadView, Thoughts
from game.replay.format import stored
from game.replay.format.blocks import MAX_UNPACKED_BYTES, Block, pack_block
from game.replay.format.columns import pack_run
from game.replay.format.files import without_local_paths
from game.replay.format.stored import Cast, Chunk, Outlines, Scene, Tick, Unrecordable, encode


def block_of(kind: bytes, value: object, number: int = 0, ticks: int = 0) -> bytes:
    data = encode(value)
    if len(data) > MAX_UNPACKED_BYTES:
        raise Unrecordable(f"it needs a block of more than the limit of {MAX_UNPACKED_BYTES:,} bytes")
    return pack_block(kind, data, number, ticks)


class Packer:
    """Give it all of a game's frames, in order, some at a time."""

    def __init__(self) -> None:
        self._minds = Minds()
        self._level: Level | None = None
        self._stage: Stage | None = None
        self._legend: Legend | None = None
        self._outlines: Outlines | None = None
        self._numbers = dict.fromkeys((stored.LEVEL, stored.TREES, stored.SCENE), -1)  # Of the latest of each part.
        self._blocks: list[bytes] = []

    def follow(self, blocks: Sequence[Block], level: Level, minds: Minds) -> None:
        """Carry on after another replay's blocks, which end on `level` with `minds`."""
        self._level, self._minds = level, minds
        self._numbers |= {block.kind: block.number for block in blocks if block.kind in self._numbers}

    def pack(self, frames: Sequence[Frame]) -> bytes:
        """A chunk for each floor among the frames, each after the blocks that it needs."""
        for _, same_floor in groupby(frames, key=lambda frame: id(frame.stage.level)):
            self._add_chunk(list(same_floor))
        blocks, self._blocks = self._blocks, []
        return b"".join(blocks)

    def _add_chunk(self, frames: list[Frame]) -> None:
        first = frames[0]
        if first.stage.level is not self._level:
            self._level, self._minds = first.stage.level, Minds()
            self._add_part(stored.LEVEL, self._level)
        keyframe = self._minds.keyframe()
        self._minds = Minds(keyframe, self._level)  # Just what a reader will have, and nothing outdated.
        for frame in frames:
            self._minds.take(frame)
        pairs = [(frame.snapshot.enemies, _thoughts(frame)) for frame in frames]
        runs = [pack_run(list(run)) for _, run in groupby(pairs, key=lambda pair: pair[1].values.shape)]
        changes = [thoughts.changes for _, thoughts in pairs]
        chunk = Chunk(list(self._ticks(frames)), runs, Raw(encode(changes)), Raw(encode(keyframe)), _searches(frames))
        if commands := [(frame.tick, _shareable(command)) for frame in frames for command in frame.commands]:
            self._blocks.append(block_of(stored.COMMANDS, commands))
        self._blocks.append(block_of(stored.CHUNK, chunk, first.tick, len(frames)))

    def _ticks(self, frames: list[Frame]) -> Iterator[Tick]:
        players = inputs = props = edits = cast = scene = None
        squads: tuple[SquadView, ...] = ()
        sentries: tuple[SentryView, ...] = ()
        for frame in frames:
            now, crowd = frame.snapshot, frame.snapshot.enemies
            if frame.stage is not self._stage or frame.legend is not self._legend:
                self._add_scene(frame.stage, frame.legend)
            this_cast, this_scene = Cast(crowd.names, crowd.kinds, crowd.poses), self._numbers[stored.SCENE]
            yield Tick(
                None if now.players == players else now.players,
                None if frame.inputs == inputs else frame.inputs,
                now.shots,
                now.events,
                None if now.props is props else now.props,
                None if now.edits is edits else now.edits,
                None if this_cast == cast else this_cast,
                None if this_scene == scene else this_scene,
                now.outcome,
                None if _thoughts(frame).squads == squads else _thoughts(frame).squads,
                sentries=None if now.sentries == sentries else now.sentries,
            )
            sentries = now.sentries
            players, inputs, props, edits = now.players, frame.inputs, now.props, now.edits
            cast, scene = this_cast, this_scene
            squads = _thoughts(frame).squads

    def _add_scene(self, stage: Stage, legend: Legend | None) -> None:
        if legend is None:
            raise ValueError("a frame without a legend cannot be recorded")
        self._stage, self._legend = stage, legend
        outlines = {name: kind.outline for name, kind in legend.kinds.items()}
        if outlines != self._outlines:
            self._outlines = outlines
            self._add_part(stored.TREES, outlines)
        bare = replace(legend, kinds={name: replace(kind, outline=()) for name, kind in legend.kinds.items()})
        level, trees = self._numbers[stored.LEVEL], self._numbers[stored.TREES]
        self._add_part(
            stored.SCENE, Scene(level, trees, stage.looks, bare, stage.seed, stage.floor, stage.floors, stage.ambient)
        )

    def _add_part(self, kind: bytes, part: object) -> None:
        self._numbers[kind] += 1
        self._blocks.append(block_of(kind, part, self._numbers[kind]))


def _searches(frames: Sequence[Frame]) -> dict[int, tuple[OccupancyMap, ...]]:
    maps = [_thoughts(frame).searches for frame in frames]
    return {frame.tick: now for frame, before, now in zip(frames, [(), *maps], maps, strict=False) if now != before}


def _shareable(command: Command) -> Command:
    return replace(command, files=without_local_paths(command.files)) if isinstance(command, Reload) else command


def _thoughts(frame: Frame) -> Thoughts:
    if frame.thoughts is None:
        raise ValueError("a frame without thoughts cannot be recorded")
    return frame.thoughts

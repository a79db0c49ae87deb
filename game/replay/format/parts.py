"""The blocks that chunks share: levels, outlines and scenes. Each is decoded once, so frames share their objects."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from game.records.checking import check_level, require
from game.records.level import Level
from game.records.snapshot import Stage
from game.records.thoughts import Legend
from game.replay.format import checking, stored
from game.replay.format.blocks import Block
from game.replay.format.stored import Outlines, Scene, decoder

T = TypeVar("T")

_level, _outlines, _scene = decoder(Level), decoder(Outlines), decoder(Scene)


class Parts:
    """Its methods raise Damaged."""

    def __init__(self, blocks: list[Block]) -> None:
        kinds = (stored.LEVEL, stored.TREES, stored.SCENE)
        self._blocks = {(block.kind, block.number): block for block in blocks if block.kind in kinds}
        self._level = cache(lambda number: self._read(stored.LEVEL, number, _level, check_level))
        self._outlines = cache(lambda number: self._read(stored.TREES, number, _outlines, checking.check_outlines))
        self.scene = cache(self._scene)

    def _scene(self, number: int) -> tuple[Stage, Legend]:
        scene = self._read(stored.SCENE, number, _scene, checking.check_scene)
        outlines = self._outlines(scene.trees)
        require(outlines.keys() >= scene.legend.kinds.keys(), "a kind has no tree")
        kinds = {name: replace(kind, outline=outlines[name]) for name, kind in scene.legend.kinds.items()}
        stage = Stage(self._level(scene.level), scene.looks, scene.seed, scene.floor, scene.floors, scene.ambient)
        return stage, replace(scene.legend, kinds=kinds)

    def _read(self, kind: bytes, number: int, decode: Callable[[bytes], T], check: Callable[[T], None]) -> T:
        require((kind, number) in self._blocks, "a block that a chunk needs is missing")
        part = decode(self._blocks[kind, number].unpack())
        check(part)
        return part

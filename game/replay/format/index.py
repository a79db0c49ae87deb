"""What a file's blocks hold, and what is missing from them. Chunks and keyframes stay packed."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Raw

from game.ai.why.wording import clock
from game.records.checking import Damaged, require
from game.records.commands import Command
from game.records.units import tick_at
from game.replay.format import stored
from game.replay.format.blocks import MAX_FILE_BYTES, Block, Scan
from game.replay.format.checking import check_command, check_keys
from game.replay.format.parts import Parts
from game.replay.format.stored import Bookmark, Chunk, Ending, Head, decoder

_head, _chunk, _bookmark, _ending = decoder(Head), decoder(Chunk), decoder(Bookmark), decoder(Ending)
_text, _commands = decoder(str), decoder(list[tuple[int, Raw]])
_command: Callable[[Raw], Command] = decoder(Command)  # type: ignore[arg-type]  # A union is not a `type`.

_MOST_LOST = tick_at(3600)  # Ticks, in all of a file's gaps.


class Gap(NamedTuple):
    """Ticks that damage has cost. Both ends are included."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"{clock(self.first - 1)} to {clock(self.last)}"


class Index:
    """Raises Damaged."""

    def __init__(self, scan: Scan) -> None:
        blocks = scan.blocks
        require(blocks and blocks[0].kind == stored.HEAD, "its first block is missing or fails its checksum")
        unpacked_at_once = sum(block.size for block in blocks if block.kind not in stored.STANDING_ALONE)
        require(unpacked_at_once <= MAX_FILE_BYTES, f"it unpacks past the limit of {MAX_FILE_BYTES:,} bytes")
        self.head: Head = _head(blocks[0].unpack())
        check_keys(self.head.files)
        self.parts = Parts(blocks)
        self.last_tick = 0
        self.chunks: list[Block] = []
        self.gaps: list[Gap] = []
        self.keyframes: dict[int, Block] = {}
        self.hashes: dict[int, str] = {}
        self.bookmarks: list[Bookmark] = []  # As they were written, removals included.
        self.commands: dict[int, tuple[Command, ...]] = {}
        self.unknown_command_at: int | None = None
        self.ending: Ending | None = None
        self._parts_may_be_lost = scan.lost_shared
        for block in blocks[1:]:
            self._take(block)
        require(sum(gap.last - gap.first for gap in self.gaps) < _MOST_LOST, "more than an hour of it is missing")

    def _take(self, block: Block) -> None:
        """Kinds of block that this version does not know are passed over."""
        if block.kind == stored.CHUNK:
            self._take_chunk(block)
        elif block.kind == stored.KEYFRAME:
            self.keyframes[block.number] = block
        elif block.kind == stored.COMMANDS:
            self._take_commands(block)
        elif block.kind == stored.HASH:
            self.hashes[block.number] = _text(block.unpack())
        elif block.kind == stored.BOOKMARK:
            self.bookmarks.append(_bookmark(block.unpack()))
        elif block.kind == stored.END:
            require(self.ending is None, "it ends twice")
            self.ending = _ending(block.unpack())
            self._skip_to(self.ending.ticks + 1)

    def _take_chunk(self, block: Block) -> None:
        require(0 < block.ticks <= stored.MAX_CHUNK_TICKS, "a chunk has too many ticks, or none")
        require(self.ending is None, "it has ticks after its end")
        if not self._parts_may_be_lost or self._has_parts(block):
            self._skip_to(block.number)
            self.chunks.append(block)
            self.last_tick = block.number + block.ticks - 1

    def _has_parts(self, block: Block) -> bool:
        try:
            for tick in _chunk(block.unpack()).ticks:
                if tick.scene is not None:
                    self.parts.scene(tick.scene)
        except Damaged:
            return False
        return True

    def _skip_to(self, tick: int) -> None:
        require(tick > self.last_tick, "its ticks are out of order")
        if tick > self.last_tick + 1:
            self.gaps.append(Gap(self.last_tick + 1, tick - 1))

    def _take_commands(self, block: Block) -> None:
        for tick, raw in _commands(block.unpack()):
            try:
                check_command(command := _command(raw))
                self.commands[tick] = (*self.commands.get(tick, ()), command)
            except Damaged:
                self.unknown_command_at = self.unknown_command_at or tick

"""Reading a replay: any tick at once, with no simulation."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from game.ai.problems import BadInput, refuse, suggestion
from game.ai.why.wording import clock
from game.content.values.overrides import with_values
from game.records.bundle import Bundle
from game.records.checking import Damaged, require
from game.records.commands import Reload, values_set
from game.records.frame import Frame
from game.records.minds import Minds
from game.records.setup import Setup
from game.records.snapshot import Snapshot, Stage
from game.records.units import TICKS_PER_SECOND, tick_at
from game.replay.format import stored
from game.replay.format.blocks import Block, append, damage, pack_block, scan_file
from game.replay.format.checking import check_setup
from game.replay.format.files import with_built_in_art
from game.replay.format.index import Gap, Index
from game.replay.format.stored import Bookmark, decoder, encode
from game.replay.format.unpacking import Unpacked

_setup = decoder(Setup)
_state: Callable[[bytes], Any] = decoder(dict)
_CHUNKS_KEPT = 6
_KEYFRAME_BYTES = 2 << 20  # The most that one unpacks to, before its enemies.
_KEYFRAME_BYTES_EACH = 16 << 10  # For each enemy.


class Replay:
    """A replay file as it was when opened; it may still be growing. Ticks run from 1 to `last_tick`.

    Checksums are tested on opening, and a chunk's contents when it is first needed, so any method can raise BadInput.
    Damage leaves `gaps`. `frames` passes over them, and whatever asks for a tick in one is refused: see `nearest`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        scan = scan_file(path)
        if not scan.blocks and not scan.damage:
            raise refuse("this replay was cut short before its first tick", str(path))
        with self._explained():
            index = Index(scan)
        self.head = index.head
        self.last_tick = index.last_tick
        self.gaps = index.gaps
        self.damage = scan.damage or ["a chunk is missing"] * bool(index.gaps)
        self.hashes = index.hashes  # Of the whole world, after some ticks.
        # Of use are those whose tick the track has, or the next.
        keyframes = sorted(index.keyframes.items())
        self.keyframes = {tick: block for tick, block in keyframes if tick and (self.has(tick) or self.has(tick + 1))}
        self.commands = index.commands  # By the tick that they came before.
        self.unknown_command_at = index.unknown_command_at  # The first that this version cannot carry out.
        self.bookmarks: list[Bookmark] = []  # In order of time.
        for bookmark in index.bookmarks:
            self._note(bookmark)
        self._ending = index.ending
        self._blocks = scan.blocks
        self._chunks = index.chunks
        self._firsts = [block.number for block in index.chunks]
        self._parts = index.parts
        self._cached = lru_cache(_CHUNKS_KEPT)(self._unpack)
        self._bundles = {0: with_built_in_art(self.head.files)}

    @property
    def cut_short(self) -> bool:
        return self._ending is None

    @property
    def note(self) -> str:
        """What to tell the user about damage, and about how the recording ended. Empty if all is well."""
        notes = []
        if self.gaps:
            more = f" and {len(self.gaps) - 3} more" if self.gaps[3:] else ""
            notes.append(f"this replay is damaged, and lacks {', '.join(map(str, self.gaps[:3]))}{more}")
        elif self.damage:
            notes.append(f"this replay is damaged: {self.damage[0]}")
        if self._ending is None:
            notes.append(f"this replay was cut short at {clock(self.last_tick)}, or is still being recorded")
        elif self._ending.crashed:
            notes.append(f"the game crashed after {clock(self._ending.ticks)}")
        return "; ".join(notes)

    def has(self, tick: int) -> bool:
        return 1 <= tick <= self.last_tick and not self.gap_at(tick)

    def gap_at(self, tick: int) -> Gap | None:
        later = bisect_right(self.gaps, tick, key=lambda gap: gap.first)
        return self.gaps[later - 1] if later and tick <= self.gaps[later - 1].last else None

    def nearest(self, tick: int, backward: bool = False) -> int:
        """`tick`, or if it is in a gap, the tick after that or before it."""
        gap = self.gap_at(tick)
        if gap is None:
            return tick
        return gap.first - 1 if (backward and gap.first > 1) or gap.last >= self.last_tick else gap.last + 1

    def state_at(self, tick: int) -> Any:
        """The world's state in one of the `keyframes`, as plain data that is not checked yet. Raises Damaged."""
        enemies = len(self.history(self.nearest(tick), 1)[0][1].enemies.names)
        limit = _KEYFRAME_BYTES + enemies * _KEYFRAME_BYTES_EACH
        require(self.keyframes[tick].size <= limit, f"it is larger than the limit of {limit:,} bytes")
        return _state(self.keyframes[tick].unpack())

    def tick_at(self, seconds: float) -> int:
        """The tick at a time that a user gave."""
        if tick_at(seconds) > self.last_tick:
            raise refuse(f"{seconds:g} s is after the end, at {clock(self.last_tick)}", str(self.path))
        return tick_at(seconds)

    def row_of(self, enemy: str, tick: int) -> int:
        names = self.history(tick, 1)[0][1].enemies.names
        rows = [row for row, name in enumerate(names) if name.casefold() == enemy.strip().casefold()]
        if not rows:
            cause = f"there is no enemy called '{enemy}' at {tick / TICKS_PER_SECOND:.2f} s{suggestion(enemy, names)}"
            raise refuse(cause, str(self.path))
        return names.index(enemy) if enemy in names else rows[0]

    def frame(self, tick: int) -> Frame:
        with self._explained():
            return self._frame(self._cached(self._chunk_at(tick)), tick)

    def frames(self, first: int = 1, last: int | None = None) -> Iterator[Frame]:
        """Both ends are included. It holds one chunk at a time, and leaves alone those that `frame` keeps."""
        last = self.last_tick if last is None else min(last, self.last_tick)
        with self._explained():
            while (first := gap.last + 1 if (gap := self.gap_at(first)) else first) <= last:
                chunk = self._unpack(self._chunk_at(first))
                end = min(last + 1, chunk.first + len(chunk.moments))
                yield from (self._frame(chunk, tick) for tick in range(first, end))
                first = end

    def history(self, tick: int, count: int) -> list[tuple[Stage, Snapshot]]:
        """What was seen on up to `count` ticks, ending with `tick` and after any gap. Far quicker than frames."""
        first = max(1, tick - count + 1, *(gap.last + 1 for gap in self.gaps if gap.last < tick))
        seen = []
        with self._explained():
            for chunk in map(self._cached, range(self._chunk_at(min(first, tick)), self._chunk_at(tick) + 1)):
                moments = chunk.moments[max(0, first - chunk.first) : tick - chunk.first + 1]
                seen += [(moment.stage, moment.snapshot) for moment in moments]
        return seen

    def minds_at(self, tick: int) -> Minds:
        """New Minds that have taken every frame up to and including `tick`. Give them the next frames to play on."""
        with self._explained():
            chunk = self._cached(self._chunk_at(tick))
            return Minds(chunk.minds_until(tick), chunk.moments[0].stage.level)

    def setup(self) -> Setup:
        try:
            setup: Setup = _setup(self.head.setup)
            check_setup(setup)
        except Damaged as error:
            raise refuse(f"this version cannot set up its game: {error}", str(self.path)) from None
        return setup

    def bundle_at(self, tick: int) -> Bundle:
        """The files in force on a tick; 0 is the start. The same object until a reload."""
        reloads = [(at, c) for at, some in self.commands.items() if at <= tick for c in some if isinstance(c, Reload)]
        since = reloads[-1][0] if reloads else 0
        if since not in self._bundles:
            files = {path: data for _, reload in reloads for path, data in reload.files.items()}
            self._bundles[since] = self._bundles[0] | Bundle(files)
        return self._bundles[since]

    def overrides_at(self, tick: int) -> dict[str, Any]:
        """The values that `--set`, the scenario and sliders had changed by then."""
        overrides: dict[str, Any] = {}
        with suppress(BadInput):
            overrides |= self.setup().overrides
        for command in (command for at, some in self.commands.items() if at <= tick for command in some):
            overrides = with_values(overrides, values_set(command))
            if isinstance(command, Reload):
                overrides = {key: value for key, value in overrides.items() if key not in command.clear}
        return overrides

    def add_bookmark(self, tick: int, note: str = "") -> None:
        """Saved at once. It only adds to the file's end, so it is safe on one that is cut short or still growing."""
        self._chunk_at(tick)
        if len(note) > stored.MAX_NOTE:
            raise refuse(f"a bookmark's note is longer than the limit of {stored.MAX_NOTE:,} characters")
        self._save(Bookmark(tick, note.encode(errors="replace").decode()))

    def remove_bookmark(self, bookmark: Bookmark) -> None:
        self._save(Bookmark(bookmark.tick, bookmark.note, removed=True))

    def blocks_until(self, tick: int) -> tuple[list[Block], int]:
        """The track's blocks for the chunks before the one that holds `tick`, and the last tick in them."""
        index = self._chunk_at(tick) if tick else 0
        if not index:
            return [], 0
        end = next(place for place, block in enumerate(self._blocks) if block is self._chunks[index - 1])
        track = (stored.LEVEL, stored.TREES, stored.SCENE, stored.COMMANDS, stored.CHUNK)
        copied = self._chunks[index - 1].number + self._chunks[index - 1].ticks - 1
        return [block for block in self._blocks[: end + 1] if block.kind in track], copied

    def _save(self, bookmark: Bookmark) -> None:
        try:
            append(self.path, pack_block(stored.BOOKMARK, encode(bookmark)))
        except OSError as error:
            raise refuse(f"the bookmark cannot be saved: {error.strerror}", str(self.path)) from None
        self._note(bookmark)

    def _note(self, bookmark: Bookmark) -> None:
        plain = Bookmark(bookmark.tick, bookmark.note)
        others = [other for other in self.bookmarks if other != plain]
        self.bookmarks = others if bookmark.removed else sorted([*others, plain])

    def _chunk_at(self, tick: int) -> int:
        if gap := self.gap_at(tick):
            raise refuse(f"this replay is damaged, and lacks {gap}", str(self.path))
        if not self.last_tick:
            raise refuse("this replay was cut short before its first tick", str(self.path))
        if not 1 <= tick <= self.last_tick:
            raise refuse(f"there is no tick {tick}; this replay has {self.last_tick}", str(self.path))
        return bisect_right(self._firsts, tick) - 1

    def _unpack(self, index: int) -> Unpacked:
        return Unpacked(self._chunks[index], self._parts.scene)

    def _frame(self, chunk: Unpacked, tick: int) -> Frame:
        stage, legend, snapshot, inputs, *_ = chunk.moments[tick - chunk.first]
        return Frame(stage, snapshot, chunk.thoughts(tick), legend, self.commands.get(tick, ()), inputs)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Damaged as error:
            raise damage(self.path, error) from None

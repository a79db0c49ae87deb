"""Writing a replay as the game goes."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from threading import Event
from typing import Self

from msgspec import Raw
from msgspec.structs import replace

from game.ai.problems import Problem, refuse
from game.content.disk import save_file
from game.records.bundle import Bundle
from game.records.frame import Frame
from game.records.setup import Setup
from game.records.units import STATE_VERSION
from game.replay.format import stored
from game.replay.format.blocks import START, Block, append
from game.replay.format.files import files_to_store
from game.replay.format.packing import Packer, block_of
from game.replay.format.stored import Bookmark, Ending, Head, Unrecordable, encode
from game.replay.reader import Replay

CHUNK_TICKS = 100  # Under two seconds, which is all that a kill may lose.
_REST = 0.02  # Seconds between two blocks, so that their work does not all fall in one drawn frame.


@cache
def game_version() -> str:
    try:
        return metadata.version("outflank")
    except metadata.PackageNotFoundError:
        return ""


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Unrecordable as error:
        raise refuse(f"cannot be recorded: {error}", str(path)) from None


def _keyframe_block(tick: int, state: Callable[[], object]) -> bytes:
    try:
        return block_of(stored.KEYFRAME, data, tick) if (data := state()) else b""
    except Unrecordable:  # The replay is whole without it.
        return b""


class Writer:
    """Make one with `start` or `branch`. A thread packs and writes its frames, so a slow disk does not hold up a frame.

    Raises BadInput if the file cannot be started. A later failure ends the recording and sets `problem`.
    `path` may be changed after `flush`, to follow a file that has been moved.
    """

    def __init__(self, path: Path, head: Head, earlier: Sequence[Block] = ()) -> None:
        self.path = path
        self.problem: Problem | None = None
        with _explained(path):
            save_file(path, START + block_of(stored.HEAD, head) + b"".join(block.as_bytes() for block in earlier))
        self._packer = Packer()
        self._last_tick = 0
        self._frames: list[Frame] = []
        self._after: list[Callable[[], bytes]] = []  # Blocks that follow the frames in hand.
        self._thread = ThreadPoolExecutor(1, "replay")
        self._writing: Future[None] | None = None
        self._awaited = Event()

    @classmethod
    def start(cls, path: Path, bundle: Bundle, setup: Setup) -> Self:
        """Takes frames from tick 1."""
        with _explained(path):
            return cls(
                path,
                Head(game_version(), Raw(encode(setup)), files_to_store(bundle, setup), state_version=STATE_VERSION),
            )

    @classmethod
    def branch(cls, path: Path, original: Replay, tick: int) -> Self:
        """Starts as a copy of another replay up to `tick`, and takes the frames after that."""
        earlier, copied = original.blocks_until(tick)
        writer = cls(
            path, replace(original.head, game=game_version(), forked_at=tick, state_version=STATE_VERSION), earlier
        )
        if copied:
            writer._packer.follow(earlier, original.frame(copied).stage.level, original.minds_at(copied))
        for frame in original.frames(copied + 1, tick):
            writer.add(frame)
        for number, state_hash in original.hashes.items():
            if number <= tick and original.head.state_version == STATE_VERSION:
                writer.add_hash(number, partial(str, state_hash))
        writer._after += [block.as_bytes for number, block in original.keyframes.items() if number <= tick]
        for bookmark in original.bookmarks:
            if bookmark.tick <= tick:
                writer.add_bookmark(bookmark.tick, bookmark.note)
        return writer

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        self._last_tick = frame.tick
        if len(self._frames) >= CHUNK_TICKS:
            self._hand_over()

    def add_hash(self, tick: int, state_hash: Callable[[], str]) -> None:
        """The hash of the world after a tick. It takes most of a frame, so the thread works it out: pass a copy's."""
        self._after.append(lambda: block_of(stored.HASH, state_hash(), tick))

    def add_keyframe(self, tick: int, state: Callable[[], object]) -> None:
        """The world's state after a tick, likewise. `state` gives None for a world that cannot be saved."""
        self._after.append(partial(_keyframe_block, tick, state))

    def add_bookmark(self, tick: int, note: str) -> None:
        self._after.append(partial(block_of, stored.BOOKMARK, Bookmark(tick, note[: stored.MAX_NOTE])))

    def flush(self) -> None:
        """Return once the file holds every frame so far."""
        self._hand_over()
        self._wait()

    def close(self, crashed: bool = False) -> None:
        self._after.append(partial(block_of, stored.END, Ending(self._last_tick, crashed)))
        try:
            self.flush()
        finally:
            self._thread.shutdown()

    def _hand_over(self) -> None:
        self._wait()  # At most one chunk waits, so memory stays flat however slow the disk is.
        frames, after, self._frames, self._after = self._frames, self._after, [], []
        if not self.problem and (frames or after):
            self._writing = self._thread.submit(self._write, [partial(self._packer.pack, frames), *after])

    def _wait(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            self._awaited.set()
            writing.result()
            self._awaited.clear()

    def _write(self, blocks: list[Callable[[], bytes]]) -> None:
        try:
            for block in blocks:
                append(self.path, block())
                self._awaited.wait(_REST)
        except (OSError, Unrecordable) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.problem = Problem(f"recording has stopped: {cause}", str(self.path))

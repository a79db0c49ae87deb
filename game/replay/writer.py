"""Writing a replay as the game goes."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

from msgspec import Raw

from game.ai.problems import Problem, refuse
from game.content.disk import save_file
from game.records.bundle import Bundle
from game.records.frame import Frame
from game.records.setup import Setup
from game.replay import stored
from game.replay.blocks import START, append
from game.replay.files import files_to_store
from game.replay.packing import Packer, TooLarge, block_of
from game.replay.stored import Bookmark, Ending, Head, encode

CHUNK_TICKS = 100  # Under two seconds, which is all that a kill may lose.


def game_version() -> str:
    try:
        return metadata.version("outflank")
    except metadata.PackageNotFoundError:
        return ""


class Writer:
    """Takes every frame from tick 1. A thread packs and writes them, so a slow disk does not hold up a frame.

    Raises BadInput if the file cannot be started. A later failure ends the recording and sets `problem`.
    `path` may be changed after `flush`, to follow a file that has been moved.
    """

    def __init__(self, path: Path, bundle: Bundle, setup: Setup, forked_at: int | None = None) -> None:
        self.path = path
        self.problem: Problem | None = None
        head = Head(game_version(), Raw(encode(setup)), files_to_store(bundle, setup), forked_at)
        try:
            save_file(path, START + block_of(stored.HEAD, head))
        except TooLarge as error:
            raise refuse(f"cannot be recorded: {error}", str(path)) from None
        self._packer = Packer()
        self._frames: list[Frame] = []
        self._after: list[bytes] = []  # Blocks that follow the frames in hand.
        self._thread = ThreadPoolExecutor(1, "replay")
        self._writing: Future[None] | None = None

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        if len(self._frames) >= CHUNK_TICKS:
            self._hand_over()

    def add_hash(self, tick: int, state_hash: str) -> None:
        """The hash of the whole world after a tick."""
        self._after.append(block_of(stored.HASH, state_hash, tick))

    def add_bookmark(self, tick: int, note: str) -> None:
        self._after.append(block_of(stored.BOOKMARK, Bookmark(tick, note[: stored.MAX_NOTE])))

    def flush(self) -> None:
        """Return once the file holds every frame so far."""
        self._hand_over()
        self._wait()

    def close(self, crashed: bool = False) -> None:
        self._after.append(block_of(stored.END, Ending(crashed)))
        try:
            self.flush()
        finally:
            self._thread.shutdown()

    def _hand_over(self) -> None:
        self._wait()  # At most one chunk waits, so memory stays flat however slow the disk is.
        frames, after, self._frames, self._after = self._frames, self._after, [], []
        if not self.problem and (frames or after):
            self._writing = self._thread.submit(self._write, lambda: self._packer.pack(frames) + b"".join(after))

    def _wait(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            writing.result()

    def _write(self, blocks: Callable[[], bytes]) -> None:
        try:
            append(self.path, blocks())
        except (OSError, TooLarge) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.problem = Problem(f"recording has stopped: {cause}", str(self.path))

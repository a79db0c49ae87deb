"""Recording a live game."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from game.ai.problems import BadInput, Problem, refuse
from game.records.frame import Frame
from game.replay import Writer, drop_oldest, keep, new_replay_path
from game.runner.replaying import keyframes
from game.runner.session import Session


def _warn(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


class Recording:
    """Records a Session from its first tick, for as long as the `with` lasts.

        with Recording(session, args.record, on_problem=hud.toasts.add) as recording:
            ...                      # session.advance(), session.game.apply(...)
            recording.keep()         # For good. Returns the path.
            Replay(recording.flush())

    With no `path` it goes among the latest replays in the user's folder. A `path` that cannot be written raises
    BadInput at the start; any other failure is told once to `on_problem`, and the game goes on. If an unexpected error
    leaves the `with`, the replay is kept for good and its path is printed.
    """

    def __init__(self, session: Session, path: Path | None = None, on_problem: Callable[[str], None] = _warn) -> None:
        if session.game.frame.tick:
            raise ValueError("a recording must start before the first tick")
        self._session, self._on_problem, self._automatic = session, on_problem, path is None
        self.problem: Problem | None = None
        self._last_tick = 0
        self._writer: Writer | None = None
        launch = session.launch
        self.path = path or new_replay_path(_title(session))
        try:
            self._writer = Writer.start(self.path, launch.bundle, launch.setup)
        except BadInput as error:
            if path:
                raise
            self._tell(Problem(f"this game is not recorded: {error.problems[0].message}", str(self.path)))
        session.listeners.append(self._take)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.close(error)

    def flush(self) -> Path:
        """Write every tick so far, so that the file can be opened while the game goes on."""
        if self._writer:
            self._writer.flush()
            self._tell(self._writer.problem)
        return self.path

    def keep(self) -> Path:
        """Keep this replay for good, with all that is still to come. Raises BadInput."""
        if not self.flush().exists():
            raise refuse("this game is not being recorded")
        self.path = keep(self.path)
        if self._writer:
            self._writer.path = self.path
        return self.path

    def bookmark(self, note: str = "") -> None:
        """Mark the latest tick."""
        if self._writer:
            self._writer.add_bookmark(max(self._last_tick, 1), note)
            self.flush()

    def close(self, error: BaseException | None = None) -> None:
        """`error` is what ended the game, if anything did. Closing twice does no harm."""
        with suppress(ValueError):
            self._session.listeners.remove(self._take)
        writer, self._writer = self._writer, None
        if writer is None:
            return
        crashed = isinstance(error, Exception) and not isinstance(error, BadInput | BrokenPipeError)
        # An error may have left the world halfway through a tick.
        if error is None and self._last_tick and self._is_as_recorded():
            writer.add_hash(self._last_tick, self._session.game.hash)
        writer.close(crashed)
        self._tell(writer.problem)
        if crashed:
            with suppress(BadInput):
                self.path = keep(self.path)
            print(f"The replay of this game is saved in {self.path}", file=sys.stderr)
        elif self._automatic and not self._last_tick:
            with suppress(OSError):
                self.path.unlink()

    def _take(self, frame: Frame) -> None:
        if not self._writer or self.problem:
            return
        self._last_tick = frame.tick
        if frame.tick == 1 and self._automatic:
            drop_oldest(self.path)
        if keyframes.is_due(self._session.game) and self._is_as_recorded():
            keyframes.write_keyframe(self._writer, self._session.game)
        self._writer.add(frame)
        self._tell(self._writer.problem)

    def _is_as_recorded(self) -> bool:
        """Commands since the last tick belong to the next one."""
        game = self._session.game
        return game.frame.tick == self._last_tick and not game.commands

    def _tell(self, problem: Problem | None) -> None:
        if problem and not self.problem:
            self.problem = problem
            self._on_problem(str(problem))


def _title(session: Session) -> str:
    launch = session.launch
    if launch.scenario:
        return launch.scenario.path.stem
    return launch.setup.level.name if launch.setup.level else "run"

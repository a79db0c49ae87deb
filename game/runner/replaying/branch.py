"""A fork that can be scrubbed, and changed again at any of its ticks."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from game.ai.problems import BadInput, refuse
from game.records.commands import Command
from game.records.frame import Frame
from game.records.input import Input
from game.records.minds import Minds
from game.records.snapshot import Snapshot, Stage
from game.records.units import tick_at
from game.replay import Band, Bookmark, Finding, Mark, Span, Timeline, Writer
from game.runner.game import Game
from game.runner.replaying import keyframes
from game.runner.replaying.checkpoints import Checkpoints
from game.runner.replaying.cues import Cue, cue_of
from game.runner.replaying.fork import Fork
from game.runner.replaying.frame_source import Recorded

MOST_MINUTES = 10  # Its frames are held in memory.
_COPY_EVERY = keyframes.KEYFRAME_EVERY // 2  # Ticks.
_BANDED = ("alert", "target", "branch", "died")


class Branch:
    """A Reel that is the original up to `start`. `fork` stands at its last tick. Raises BadInput as Fork does."""

    def __init__(self, original: Recorded, start: int) -> None:
        self.original, self.start = original, start
        self.fork = Fork(original.again, start)
        self.edits: dict[int, tuple[Command, ...]] = {}
        self.unsaved = False
        self.from_keyframe = False  # It was asked for at a later tick, which today's code does not reach as recorded.
        self._frames: list[Frame] = []
        self._people: dict[int, Mapping[str, Input]] = {}
        # Every tick with edits has a copy that holds them, so going over ticks again needs only `_people`.
        self._copies: Checkpoints[Fork] = Checkpoints()
        self._copies.add(start, self.fork.copy())
        self._bookmarks: list[Bookmark] = []
        self._timeline = Timeline()
        self._damaged = False  # The original cannot be read any further.

    @property
    def last_tick(self) -> int:
        return self.start + len(self._frames)

    @property
    def full(self) -> bool:
        return len(self._frames) >= tick_at(60 * MOST_MINUTES)

    @property
    def finished(self) -> bool:
        return self.fork.finished or self.full or self._damaged

    @property
    def length(self) -> int:
        return self.last_tick if self.finished else self.original.length

    @property
    def read(self) -> int:
        return self.original.read if self.original.read < self.start else max(self.start, self._timeline.reached)

    @property
    def marks(self) -> list[Mark]:
        own = [mark for mark in self._timeline.marks if mark.tick > self.start]
        return [mark for mark in self.original.marks if mark.tick <= self.start] + own

    @property
    def findings(self) -> list[Finding]:
        return [found for found in self.original.findings if found.start <= self.start] + self._timeline.findings

    @property
    def partings(self) -> list[Bookmark]:
        """The first decision that differs, and where the input stops fitting."""
        change, misfit = self.fork.first_change, self.fork.misfit
        found = [Bookmark(change.tick, f"first change: {change}")] if change else []
        return found + ([Bookmark(misfit.tick, str(misfit))] if misfit else [])

    @property
    def bookmarks(self) -> list[Bookmark]:
        return [mark for mark in self.original.bookmarks if mark.tick <= self.start] + sorted(self._bookmarks)

    def nearest(self, tick: int, backward: bool = False) -> int:
        return tick if tick > self.start else self.original.nearest(tick, backward)

    def frame(self, tick: int) -> Frame:
        return self._frames[tick - self.start - 1] if tick > self.start else self.original.frame(tick)

    def history(self, tick: int, count: int) -> list[tuple[Stage, Snapshot]]:
        own = self._frames[max(0, tick - self.start - count) : max(0, tick - self.start)]
        shared = self.original.history(min(tick, self.start), count - len(own)) if len(own) < count else []
        return shared + [(frame.stage, frame.snapshot) for frame in own]

    def minds_at(self, tick: int) -> Minds:
        if tick <= self.start:
            return self.original.minds_at(tick)
        kept = self._copy_before(tick)
        minds = kept.minds.copy()
        for frame in self._frames[kept.frame.tick - self.start : tick - self.start]:
            minds.take(frame)
        return minds

    def spans(self, enemy: str, band: Band, first: int, last: int) -> list[Span]:
        shared = self.original.spans(enemy, band, first, min(last, self.start - 1)) if first < self.start else []
        shared = [span._replace(end=min(span.end, self.start)) for span in shared]
        own = self._timeline.spans(enemy, band, first, last)
        if shared and own and (shared[-1].end, shared[-1].label) == (own[0].start, own[0].label):
            own[0] = own[0]._replace(start=shared.pop().start)
        return shared + own

    def kept_before(self, tick: int) -> Game | None:
        return self._copy_before(tick).game if tick >= self.start else self.original.kept_before(tick)

    def edits_at(self, tick: int) -> Sequence[Command]:
        return self.edits.get(tick, ())

    def cue(self, tick: int) -> Cue:
        if tick <= self.start:
            return self.original.cue(tick)
        if tick <= self.last_tick:
            return cue_of(self.frame(tick))
        recorded = self.fork.cue(tick)
        return recorded._replace(commands=(*self.edits_at(tick - 1), *recorded.commands))

    def add_bookmark(self, tick: int, note: str) -> None:
        if tick <= self.start:
            self.original.add_bookmark(tick, note)
        elif Bookmark(tick, note) not in self._bookmarks:
            self._bookmarks.append(Bookmark(tick, note))
            self.unsaved = True

    def remove_bookmark(self, bookmark: Bookmark) -> None:
        if bookmark in self._bookmarks:
            self._bookmarks.remove(bookmark)
        else:
            self.original.remove_bookmark(bookmark)

    def edit(self, tick: int, change: Callable[[Fork], object]) -> None:
        """Change the fork at a tick, and drop what came after. A refusal at its first command changes nothing."""
        fork = self._fork_at(tick)
        change(fork)
        self._go_back_to(fork)
        self.edits[tick] = fork.game.peek().commands
        self._copies.add(tick, fork.copy())
        self.unsaved = True

    def cut(self, tick: int) -> None:
        self._go_back_to(self._fork_at(tick))

    def step(self, people: Mapping[str, Input] | None = None) -> None:
        try:
            self._frames.append(self.fork.step(people))
        except BadInput:
            self._damaged = True
            raise
        if people:
            self._people[self.last_tick], self.unsaved = people, True
        if self.last_tick % _COPY_EVERY == 0:
            self._copies.add(self.last_tick, self.fork.copy())

    def work(self, seconds: float, ahead: bool) -> bool:
        """Bring the timeline up to date and, if `ahead`, play on with the recorded input. True when all is done."""
        deadline, timeline = time.perf_counter() + seconds, self._timeline
        while time.perf_counter() < deadline:
            if not timeline.reached:
                timeline.take(self._opening())
            elif timeline.reached < self.last_tick:
                timeline.take(self.frame(timeline.reached + 1))
            elif ahead and not self.finished:
                self.step()
            else:
                return True
        return False

    def save(self, path: Path) -> None:
        """As a whole replay, as far as it has been played."""
        writer = Writer.branch(path, self.original.replay, self.start)
        for frame in self._frames:
            if (kept := self._copies.at(frame.tick)) and frame.tick not in self.edits and keyframes.is_due(kept.game):
                keyframes.write_keyframe(writer, kept.game)
            writer.add(frame)
        for bookmark in self.partings + self._bookmarks:
            writer.add_bookmark(bookmark.tick, bookmark.note)
        writer.close()
        if writer.problem:
            raise refuse(writer.problem.message, writer.problem.file)
        self.unsaved = False

    def all_edits(self) -> Iterator[Command]:
        return (command for commands in self.edits.values() for command in commands)

    def _copy_before(self, tick: int) -> Fork:
        kept = self._copies.before(tick)
        assert kept, "there is one at the start"
        return kept

    def _fork_at(self, tick: int) -> Fork:
        if tick == self.last_tick:
            return self.fork
        fork = self._copy_before(tick).copy()
        while fork.frame.tick < tick:
            fork.step(self._people.get(fork.frame.tick + 1))
        return fork

    def _go_back_to(self, fork: Fork) -> None:
        if fork is self.fork:
            return
        self.fork, self._timeline, self._damaged, tick = fork, Timeline(), False, fork.frame.tick
        del self._frames[tick - self.start :]
        self._copies.drop_after(tick)
        for by_tick in (self.edits, self._people):
            for later in [at for at in by_tick if at > tick]:
                del by_tick[later]
        self._bookmarks = [bookmark for bookmark in self._bookmarks if bookmark.tick <= tick]

    def _opening(self) -> Frame:
        """The first frame, as if everyone had just had the thoughts that they then held."""
        frame, held = self.original.frame(self.start), self.original.minds_at(self.start).keyframe()
        assert frame.thoughts
        changes = tuple(thought for _, thought in held if thought.what in _BANDED)
        return replace(frame, thoughts=replace(frame.thoughts, changes=changes), commands=())

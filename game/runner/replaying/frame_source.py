"""Ticks to look at, with all that is known about them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

from game.content.plugins import Extensions
from game.records.bundle import Bundle
from game.records.commands import Command
from game.records.frame import Frame
from game.records.minds import Minds
from game.records.snapshot import Snapshot, Stage
from game.records.units import tick_at
from game.replay import Band, Bookmark, Finding, Mark, Replay, Span, Timeline
from game.runner.game import Game
from game.runner.replaying.cues import Cue, cue_of
from game.runner.replaying.resimulation import Resimulation


class Reel(Protocol):
    @property
    def last_tick(self) -> int:
        """The last that can be shown now."""

    @property
    def length(self) -> int:
        """The last that there will be, as far as is known."""

    @property
    def read(self) -> int:
        """How far the bands, marks and findings reach."""

    @property
    def marks(self) -> list[Mark]: ...

    @property
    def findings(self) -> list[Finding]: ...

    @property
    def bookmarks(self) -> list[Bookmark]: ...

    def nearest(self, tick: int, backward: bool = False) -> int:
        """As `Replay.nearest`: out of a gap."""

    def frame(self, tick: int) -> Frame: ...

    def history(self, tick: int, count: int) -> list[tuple[Stage, Snapshot]]: ...

    def minds_at(self, tick: int) -> Minds: ...

    def spans(self, enemy: str, band: Band, first: int, last: int) -> list[Span]: ...

    def kept_before(self, tick: int) -> Game | None:
        """A game to copy and play on to `tick`."""

    def edits_at(self, tick: int) -> Sequence[Command]:
        """What the user did while looking at a tick. The next frame's commands start with these."""

    def cue(self, tick: int) -> Cue:
        """What playing on would give the game for a tick, also past `last_tick`."""

    def add_bookmark(self, tick: int, note: str) -> None: ...

    def remove_bookmark(self, bookmark: Bookmark) -> None: ...


class Recorded:
    """A replay as a Reel. Its timeline and its world fill in as `timeline.work` and `again.work` are given time."""

    def __init__(self, replay: Replay, extensions: Extensions) -> None:
        self.replay, self.extensions = replay, extensions
        self.timeline, self.again = Timeline(replay.frames()), Resimulation(replay, extensions)
        self.last_tick = self.length = replay.last_tick
        self._command_ticks = [0, *sorted(replay.commands)]
        self._bundle, self._overrides = lru_cache(4)(replay.bundle_at), lru_cache(4)(replay.overrides_at)

    @property
    def read(self) -> int:
        return self.timeline.reached

    @property
    def marks(self) -> list[Mark]:
        return self.timeline.marks

    @property
    def findings(self) -> list[Finding]:
        return self.timeline.findings

    @property
    def bookmarks(self) -> list[Bookmark]:
        return self.replay.bookmarks

    def nearest(self, tick: int, backward: bool = False) -> int:
        return self.replay.nearest(tick, backward)

    def frame(self, tick: int) -> Frame:
        return self.replay.frame(tick)

    def history(self, tick: int, count: int) -> list[tuple[Stage, Snapshot]]:
        return self.replay.history(tick, count)

    def minds_at(self, tick: int) -> Minds:
        return self.replay.minds_at(tick)

    def spans(self, enemy: str, band: Band, first: int, last: int) -> list[Span]:
        return self.timeline.spans(enemy, band, first, last)

    def kept_before(self, tick: int) -> Game | None:
        return self.again.kept_before(tick)

    def edits_at(self, tick: int) -> Sequence[Command]:
        return ()

    def cue(self, tick: int) -> Cue:
        return cue_of(self.replay.frame(tick)) if self.replay.has(tick) else Cue()

    def add_bookmark(self, tick: int, note: str) -> None:
        self.replay.add_bookmark(tick, note)

    def remove_bookmark(self, bookmark: Bookmark) -> None:
        self.replay.remove_bookmark(bookmark)

    def bundle_at(self, tick: int) -> Bundle:
        return self._bundle(self._last_command(tick))

    def overrides_at(self, tick: int) -> dict[str, Any]:
        return self._overrides(self._last_command(tick))

    def _last_command(self, tick: int) -> int:
        return self._command_ticks[bisect_right(self._command_ticks, tick) - 1]


def find_enemy(replay: Replay, name: str, tick: int) -> str:
    """The name as the replay spells it. The enemy may come later than `tick`."""
    for at in map(replay.nearest, (*range(tick, replay.last_tick, tick_at(5)), replay.last_tick)):
        names = replay.history(at, 1)[0][1].enemies.names
        if name.strip().casefold() in map(str.casefold, names):
            return names[replay.row_of(name, at)]
    return replay.frame(tick).snapshot.enemies.names[replay.row_of(name, tick)]

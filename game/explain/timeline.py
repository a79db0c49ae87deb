"""A whole game at a glance: bands of each enemy's alert, target and branch, marks for events, and findings."""

import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from game.ai.why.wording import branch_name
from game.explain.findings import FaultFinder, Finding
from game.explain.story import outline_of
from game.records import commands
from game.records.frame import Frame
from game.records.level import Level
from game.records.snapshot import ALERT, ALERTS, HEALTH, Event
from game.records.thoughts import TARGET

Band = Literal["alert", "target", "branch"]
BANDS: tuple[Band, ...] = ("alert", "target", "branch")
MarkType = Literal["floor", "noticed", "alarm", "hurt", "death", "fault", "edit", "end"]

_ONE_DRAG = 30  # Ticks within which edits of the same thing make one mark.


class Span(NamedTuple):
    start: int
    end: int  # The tick after its last.
    label: str  # An alert or "dead"; a player's name; a branch such as "fight > surround > hold".


class Mark(NamedTuple):
    tick: int
    type: MarkType
    text: str
    who: tuple[str, ...] = ()  # The players and enemies that it concerns.


class Timeline:
    """Give it frames by `take`, or all at once and then `work` through them a little at a time.

    Enemies go by name. Names come again on later floors, so `floors` lists the tick on which each floor began.
    """

    def __init__(self, frames: Iterable[Frame] = ()) -> None:
        self.reached = 0
        self.marks: list[Mark] = []  # In order of time.
        self.floors: list[int] = []
        self._frames = iter(frames)
        self._faults = FaultFinder()
        self._turns: dict[tuple[str, Band], list[tuple[int, str]]] = defaultdict(list)
        self._level: Level | None = None
        self._names: tuple[str, ...] = ()
        self._edited = ("", 0, 0)  # The latest edit's subject, tick and place in `marks`.
        self._ended = False

    @property
    def findings(self) -> list[Finding]:
        return sorted(self._faults.findings, key=lambda finding: finding.start)

    def work(self, seconds: float = float("inf")) -> bool:
        """Read on for about so long. True once there is nothing left."""
        deadline = time.perf_counter() + seconds
        for frame in self._frames:
            self.take(frame)
            if time.perf_counter() >= deadline:
                return False
        return True

    def take(self, frame: Frame) -> None:
        follows_gap = frame.tick > self.reached + 1
        self.reached, names = frame.tick, frame.snapshot.enemies.names
        if frame.stage.level is not self._level:
            self._begin_floor(frame)
        for name in names[len(self._names) :]:
            self._turn(name, "alert", ALERTS[0])
        self._names = names
        if follows_gap:
            self._catch_up(frame)
        for change in frame.thoughts.changes if frame.thoughts else ():
            if change.what in ("alert", "target"):
                self._turn(names[change.enemy], "alert" if change.what == "alert" else "target", change.name)
            elif change.what == "branch" and change.nodes:  # A pause between two actions does not break the band.
                self._turn(names[change.enemy], "branch", branch_name(outline_of(frame, change.enemy), change.nodes))
            elif change.what == "died":
                self._blank(names[change.enemy], "dead")
        for command in frame.commands:
            self._mark_edit(command)
        self.marks += _event_marks(frame)
        if frame.snapshot.outcome and not self._ended:
            self._ended = True
            self.marks.append(Mark(frame.tick, "end", f"the game is {frame.snapshot.outcome}"))
        self._faults.take(frame)

    def spans(self, enemy: str, band: Band, first: int = 1, last: int | None = None) -> list[Span]:
        """Those that touch the ticks from `first` to `last`. Times with no target, or no such enemy, have none."""
        turns = self._turns.get((enemy, band), [])
        start = max(bisect_right(turns, first, key=lambda turn: turn[0]) - 1, 0)
        stop = len(turns) if last is None else bisect_right(turns, last, key=lambda turn: turn[0])
        ends = [*(tick for tick, _ in turns[start + 1 : stop + 1]), self.reached + 1]
        return [Span(tick, end, label) for (tick, label), end in zip(turns[start:stop], ends, strict=False) if label]

    def next_mark(self, tick: int, who: str | None = None) -> Mark | None:
        later = self.marks[bisect_right(self.marks, tick, key=lambda mark: mark.tick) :]
        return next((mark for mark in later if who is None or who in mark.who), None)

    def previous_mark(self, tick: int, who: str | None = None) -> Mark | None:
        earlier = self.marks[: bisect_left(self.marks, tick, key=lambda mark: mark.tick)]
        return next((mark for mark in reversed(earlier) if who is None or who in mark.who), None)

    def _begin_floor(self, frame: Frame) -> None:
        for name in self._names:
            self._blank(name, "")
        self._level, self._names = frame.stage.level, ()
        if self.floors:
            text = f"floor {frame.stage.floor}" if frame.stage.floors > 1 else f"the level {frame.stage.level.name}"
            self.marks.append(Mark(frame.tick, "floor", text))
        self.floors.append(frame.tick)

    def _catch_up(self, frame: Frame) -> None:
        """The thoughts that changed the bands may have been in a gap. A branch shows again when it next changes."""
        crowd = frame.snapshot.enemies
        for row, name in enumerate(crowd.names):
            self._blank(name, ALERTS[crowd.columns[ALERT, row]] if crowd.columns[HEALTH, row] > 0 else "dead")
            if frame.thoughts and (target := frame.thoughts.columns.item(TARGET, row)) >= 0:
                self._turn(name, "target", frame.snapshot.name_of(target))

    def _blank(self, name: str, alert: str) -> None:
        for band in BANDS:
            self._turn(name, band, alert if band == "alert" else "")

    def _turn(self, name: str, band: Band, label: str) -> None:
        turns = self._turns[name, band]
        if turns and turns[-1][0] == self.reached:
            turns.pop()
        if label != (turns[-1][1] if turns else ""):
            turns.append((self.reached, label))

    def _mark_edit(self, command: commands.Command) -> None:
        text, who = _describe(command)
        subject, tick, index = command.key if isinstance(command, commands.SetValue) else text, *self._edited[1:]
        if subject == self._edited[0] and self.reached - tick <= _ONE_DRAG:
            self.marks[index] = self.marks[index]._replace(text=text)
        else:
            index = len(self.marks)
            self.marks.append(Mark(self.reached, "edit", text, (who,) if who else ()))
        self._edited = subject, self.reached, index


def _describe(command: commands.Command) -> tuple[str, str]:
    """In words, and whom it concerns."""
    match command:
        case commands.SetValue(key, value):
            return f"{key} is reset" if value is None else f"{key} = {value}", ""
        case commands.SetValues(values) if len(values) > 3:
            return f"changed {len(values)} values", ""
        case commands.SetValues(values):
            return ", ".join(_describe(commands.SetValue(key, value))[0] for key, value in values.items()), ""
        case commands.Reload(files):
            return "reloaded " + (", ".join(files) if 0 < len(files) <= 3 else f"{len(files)} files"), ""
        case commands.LoadLevel(level):
            return f"loaded the level {level.name}", ""
        case commands.Spawn(enemy):
            return f"added an enemy ({enemy.kind or 'any kind'})", enemy.name
        case commands.Place(thing):
            return f"placed a {thing.type}", ""
        case commands.Join(player):
            return f"{player.name} joins", player.name
        case commands.Remove(name):
            return f"removed {name}", name
        case commands.Move(name):
            return f"moved {name}", name
        case commands.Hurt(name):
            return f"hurt {name}", name
        case commands.Paint():
            return "painted the map", ""
        case commands.SetLight(level):
            return f"set the light to {level:g}", ""
        case commands.SetRoute(name):
            return f"gave {name} a route", name
        case commands.MakeNoise():
            return "made a noise", ""


def _event_marks(frame: Frame) -> Iterator[Mark]:
    for event in frame.snapshot.events:
        who = tuple(name for name in (event.by, event.to) if name)
        if event.type == "noticed":
            yield Mark(frame.tick, "noticed", f"{event.by} goes for {event.to}" + _aside(event), who)
        elif event.type == "alarm":
            yield Mark(frame.tick, "alarm", f"{event.by} raises the alarm", who)
        elif event.type == "death":
            text = f"{event.by} kills {event.to}" if event.by else f"{event.to} dies"
            yield Mark(frame.tick, "death", text + _aside(event), who)
        elif event.type == "fault":
            yield Mark(frame.tick, "fault", event.name or "", who)
        elif event.type == "damage" and any(player.name == event.to for player in frame.snapshot.players):
            yield Mark(frame.tick, "hurt", f"{event.by or 'something'} hurts {event.to}" + _aside(event), who)


def _aside(event: Event) -> str:
    return f" ({event.name})" if event.name else ""

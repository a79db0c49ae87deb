"""A finding as a regression test: a scenario in which the fault happens again, and which expects it not to."""

import dataclasses
import re
import tempfile
import tomllib
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomlkit
from msgspec.structs import astuple, replace

from game.content.launch import WorldOptions, prepare
from game.content.scenarios.saved_state import packed, scene_digest
from game.content.values.watching import is_rule_file
from game.records.commands import Command, Hurt, MakeNoise, Paint
from game.records.frame import Frame
from game.records.input import Input
from game.records.setup import SavedWorld
from game.records.units import TICKS_PER_SECOND, tick_at
from game.replay import Finding, clock
from game.runner.game import Game
from game.runner.replaying.cues import cue_of
from game.runner.replaying.follower import Follower
from game.runner.replaying.frame_source import Recorded, Reel
from game.runner.replaying.keyframes import state_of
from game.runner.scenario.expectations import Judge
from game.runner.scenario.staging import Table, save_scenario, scenario_text, stage
from game.runner.session import Session

_LEADS = tuple(map(tick_at, (2, 8, 30)))  # Before the finding. The shortest that reproduces it is used.
_LONGEST = tick_at(60)  # Of the finding itself. Any fault shows within this.
_MARGIN = tick_at(4)  # After the fault has shown, so that merely putting it off does not pass.


class Exported(NamedTuple):
    recurs_at: int | None  # The scenario's tick on which the fault shows again.
    has_state: bool

    def __str__(self) -> str:
        if self.recurs_at:
            return f"the fault recurs at {clock(self.recurs_at)}, so the scenario fails until it is mended"
        lacking = "" if self.has_state else ", which lacks the enemies' state of mind as the world cannot be had there"
        return f"the fault does NOT recur in the scenario{lacking}"


def finding_at(findings: Sequence[Finding], tick: int, enemy: str | None = None) -> Finding | None:
    """Of those under way at a tick, the one that began last. One of `enemy` comes first."""
    under_way = [found for found in findings if found.is_under_way(tick) or found.start == tick + 1]
    return max(under_way, key=lambda found: (found.enemy == enemy, found.start), default=None)


def export_finding(original: Recorded, reel: Reel, finding: Finding, path: Path) -> Generator[float, None, Exported]:
    """`reel` is `original` or a fork of it. Works as it is iterated, and yields the share that is done.

    Each draft is played before it is saved. Raises BadInput.
    """
    last = min(finding.end, finding.start + _LONGEST)
    best: tuple[_Draft, int | None] | None = None
    for start in dict.fromkeys(_starts(reel, finding, last)):
        while not reel.kept_before(start) and not original.again.reach(start, 0.05):
            yield 0.0
        draft = _Draft(original, reel, finding, start)
        recurs_at = yield from draft.play(last - start + _MARGIN)
        if recurs_at or best is None:
            best = draft, recurs_at
        if recurs_at:
            break
    assert best
    draft, recurs_at = best
    draft.save(path, (recurs_at or last - draft.start) + _MARGIN)
    return Exported(recurs_at, draft.state is not None)


def _starts(reel: Reel, finding: Finding, last: int) -> Iterator[int]:
    """Ticks to start after. They are on the finding's floor, and best after any edit that a scenario cannot make."""
    level, earliest, edits = reel.frame(finding.start).stage.level, 0, []
    for tick in range(last, max(0, finding.start - _LEADS[-1] - 1), -1):
        if reel.nearest(tick) == tick and (frame := reel.frame(tick)).stage.level is level:
            edits += [tick] * any(_event(command, 0) is None for command in frame.commands)
        elif tick < finding.start:
            earliest = tick + 1
            break
    settled = max([earliest, *(tick for tick in edits if tick <= finding.start)])
    yield from (max(settled, finding.start - lead) for lead in _LEADS)
    yield from (tick for tick in edits[:1] if tick > finding.start)


class _Draft:
    def __init__(self, original: Recorded, reel: Reel, finding: Finding, start: int) -> None:
        self._reel, self._finding, self._extensions = reel, finding, original.extensions
        game = Follower().reach(reel, start, float("inf"))
        self.start = start if game else max(start, 1)
        frame = game.peek() if game else reel.frame(self.start)
        self._applied = len(game.commands) if game else 0
        self._bundle = game.bundle if game else original.bundle_at(self.start)
        self._scene = stage(frame, game.overrides if game else original.overrides_at(self.start), game)
        self.state = _saved_state(game, self._scene) if game else None

    def play(self, ticks: int) -> Generator[float, None, int | None]:
        """The tick on which its expectation fails, if it does."""
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "draft.toml"), ticks)
            launch = prepare(WorldOptions(path), self._extensions)
        assert launch.scenario
        session, judge = Session(launch), Judge(launch.scenario)
        while not session.outcome:
            judge(frame := session.advance())
            if judge.failures():
                return frame.tick
            yield frame.tick / ticks
        return None

    def save(self, path: Path, ticks: int) -> None:
        reel, scene = self._reel, self._scene
        played = range(self.start + 1, min(self.start + ticks, reel.last_tick) + 1)
        frames = [reel.frame(tick) for tick in played if reel.nearest(tick) == tick]
        frames[:1] = [dataclasses.replace(first, commands=first.commands[self._applied :]) for first in frames[:1]]
        players = [
            player | {"script": _script(frames, player["name"], self.start)} for player in scene.get("players", ())
        ]
        names = {None, *(body["name"] for body in (*players, *scene.get("enemies", ())))}
        events = (_event(command, frame.tick - self.start) for frame in frames for command in frame.commands)
        known = [event for event in events if event and {event.get("by"), event.get("damage")} <= names]
        rest = {"expect": [self._expectation(names)], "events": known, "players": players, "state": self.state}
        table = {"expect": None} | scene | {"seconds": _seconds(ticks)} | rest
        about = f"This starts {clock(self.start)} into a replay, and fails until its fault is mended.\n{self._finding}"
        save_scenario(
            path, {key: value for key, value in table.items() if value not in (None, [])}, self._bundle, about
        )

    def _expectation(self, names: set[str | None]) -> Table:
        finding = self._finding
        who = finding.enemy if finding.enemy in names else "enemies"
        query = re.search(r"the query '(.+?)'", finding.text) if finding.fault in ("no point", "dithering") else None
        return {"who": who, "when": "never", "fault": finding.fault} | ({"named": query[1]} if query else {})


def _saved_state(game: Game, scene: Table) -> Table | None:
    game = game.copy()
    game.world.events = []
    game.world.agents.journal.take()
    state = state_of(game)
    if state is None:
        return None
    files = {key: data for key, data in game.bundle.files.items() if is_rule_file(key)}
    saved = SavedWorld(game.world.tick, msgspec.msgpack.encode(state), files, game.overrides)
    text = packed(replace(game.world.floor.level, scenery=None), saved)
    return {"scene": scene_digest(tomllib.loads(scenario_text(scene))), "data": tomlkit.value(f'"""\n{text}\n"""')}


def _script(frames: Sequence[Frame], name: str, start: int) -> Any:
    """An entry for each change of a player's input. At the end of the recording they stand still."""
    entries, held = [], Input()
    given = [(frame.tick, cue_of(frame).inputs.get(name, Input())) for frame in frames]
    for tick, now in (*given, (frames[-1].tick + 1 if frames else start + 1, Input())):
        if now != held:
            entries.append(f"    {{ time = {_seconds(tick - start)}, input = {list(astuple(now))} }},\n")
            held = now
    return tomlkit.value(f"[\n{''.join(entries)}]" if entries else "[]")


def _event(command: Command, tick: int) -> Table | None:
    """A command as a scenario's event, if there is one for it."""
    match command:
        case MakeNoise(at, radius, by):
            event: Table = {"noise": list(at), "radius": radius, "by": by}
        case Hurt(name, amount, by):
            event = {"damage": name, "amount": amount, "by": by}
        case Paint(column, row, mark):
            event = {"paint": [column, row], "mark": mark}
        case _:
            return None
    return {"time": _seconds(tick)} | {key: value for key, value in event.items() if value is not None}


def _seconds(ticks: int) -> float:
    return round(ticks / TICKS_PER_SECOND, 3)

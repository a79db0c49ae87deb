"""Another way that a recorded game could have gone."""

import copy
import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.ai.problems import BadInput, Problem, refuse
from game.content.compiler import compile_rules
from game.records.bundle import Bundle
from game.records.commands import Command, Reload, setting
from game.records.frame import Frame
from game.records.input import Input
from game.records.minds import Minds
from game.records.snapshot import Stage
from game.replay import Writer
from game.runner.replaying import keyframes
from game.runner.replaying.cues import Cue, cue_of
from game.runner.replaying.divergence import Change, Misfit, Side, first_change, misfit
from game.runner.replaying.pins import Pins, is_edited
from game.runner.replaying.resimulation import Resimulation


class Fork:
    """Continues a replay after tick `start`. Raises BadInput if the replay cannot be simulated that far.

    After each `step`: `frame` and `minds` are the fork's, and `original` is the replay's frame of the same tick, whose
    enemies are the ghosts. It is None past the replay's end, and in a gap. Change `game` only through this class.
    """

    def __init__(self, again: Resimulation, start: int) -> None:
        self.replay, self.start, self.game = again.replay, start, again.game_at(start)
        self.first_change: Change | None = None
        self.misfit: Misfit | None = None
        is_recorded = self.replay.has(start)
        self.original = self.replay.frame(start) if is_recorded else None
        self.frame = self.original or self.game.frame
        self.minds, self._original_minds = (self.replay.minds_at(start) if is_recorded else Minds() for _ in range(2))
        self._level, self._shown_level = self.game.frame.stage.level, self.frame.stage.level
        self._stages: tuple[Stage, Stage] | None = None  # The game's, and the one handed out for it.
        self._pins = Pins(self.game.bundle)
        self._taken_over = False
        self._writer: Writer | None = None

    @property
    def finished(self) -> bool:
        """The recorded input has run out, or the game has ended sooner. With live input it can still be stepped."""
        ended = self.frame.snapshot.outcome and not (self.original and self.original.snapshot.outcome)
        return bool(ended) or not self.replay.has(self.frame.tick + 1)

    @property
    def values(self) -> dict[str, Any]:
        """The overrides in force, to save as tuning."""
        return dict(self.game.overrides)

    def record(self, path: Path) -> None:
        """Write the fork as a replay of its own, from tick 1. Call it before the first step, and `close` at the end."""
        if self.frame.tick != self.start:
            raise ValueError("a fork's recording must start before its first step")
        if path.exists() and self.replay.path.exists() and path.samefile(self.replay.path):
            raise refuse("this is the replay that is being forked; name another file", str(path))
        self._writer = Writer.branch(path, self.replay, self.start)

    def apply(self, command: Command) -> None:
        """As `Game.apply`. A value or file that is set here wins over what the replay does to it later."""
        self.game.apply(command)
        self._pins.add(command)

    def change(self, values: Mapping[str, Any], files: Bundle | None = None) -> None:
        """Take on edited files, then values. Raises BadInput, naming files by their origins."""
        game, files = self.game, files or Bundle()
        edited = {path: data for path, data in files.files.items() if game.bundle.files.get(path) != data}
        if edited:
            outdated = tuple(key for key in game.overrides if is_edited(key, game.bundle, game.bundle | files))
            kept = {key: value for key, value in game.overrides.items() if key not in outdated}
            compile_rules(game.bundle | files, kept, game.extensions)
            self.apply(Reload(edited, outdated))
        if values:
            self.apply(setting(values))

    def step(self, people: Mapping[str, Input] | None = None) -> Frame:
        """One tick with the recorded input, except for the players named in `people`."""
        tick = self.frame.tick + 1
        original = self.original = self.replay.frame(tick) if self.replay.has(tick) else None
        self._taken_over |= bool(people)
        cue = self.cue(tick)
        for command in cue.commands:
            try:
                self.game.apply(command)
            except BadInput as error:
                self._note_misfit(Misfit(tick, f"a recorded edit is refused: {error.problems[0]}"))
        inputs = Cue(inputs={**cue.inputs, **(people or {})}).inputs_for(self.game)
        frame = self.frame = self._shown(self.game.step(inputs))
        self.minds.take(frame)
        if original and not self.first_change:
            self._original_minds.take(original)
            self.first_change = first_change(Side(original, self._original_minds), Side(frame, self.minds))
            if self.first_change and self._writer:
                self._writer.add_bookmark(tick, f"first change: {self.first_change}")
        if original:
            self._note_misfit(misfit(original, frame))
        if self._writer:
            if keyframes.is_due(self.game):
                keyframes.write_keyframe(self._writer, self.game)
            self._writer.add(frame)
        return frame

    def cue(self, tick: int) -> Cue:
        """The recorded input of a tick, and what the fork's own changes leave of its commands."""
        recorded = cue_of(self.replay.frame(tick)) if self.replay.has(tick) else Cue()
        return recorded._replace(commands=tuple(filter(None, map(self._pins.allowed, recorded.commands))))

    def peek(self) -> Frame:
        """As `Game.peek`."""
        return self._shown(self.game.peek())

    def copy(self) -> "Fork":
        """One that goes its own way from here, and is not recorded."""
        twin = copy.copy(self)
        twin.game, twin.minds, twin._original_minds = self.game.copy(), self.minds.copy(), self._original_minds.copy()
        twin._pins, twin._writer = copy.copy(self._pins), None
        return twin

    def flush(self) -> Problem | None:
        """Write every tick so far. Returns what stopped the recording, if anything has."""
        if self._writer:
            self._writer.flush()
        return self._writer.problem if self._writer else None

    def close(self) -> Problem | None:
        """End the recording. Returns what stopped it early, if anything did."""
        writer, self._writer = self._writer, None
        if writer is None:
            return None
        now = self.game.peek()
        if now.tick == self.frame.tick and not now.commands:
            writer.add_hash(now.tick, self.game.hash)
        writer.close()
        return writer.problem

    def _note_misfit(self, found: Misfit | None) -> None:
        if found and not self.misfit and not self._taken_over:
            self.misfit = found
            if self._writer:
                self._writer.add_bookmark(found.tick, str(found))

    def _shown(self, frame: Frame) -> Frame:
        """On the floor where it began, frames carry the replay's Level object, or they would look like a new floor."""
        if frame.stage.level is not self._level:
            return frame
        if self._stages is None or self._stages[0] is not frame.stage:
            self._stages = frame.stage, replace(frame.stage, level=self._shown_level)
        return dataclasses.replace(frame, stage=self._stages[1])

"""What happened to one player: a few figures, and the story of their death."""

from collections import deque
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.records.frame import Frame
from game.records.minds import Dated, Minds
from game.records.snapshot import Event, PlayerView
from game.records.units import TICKS_PER_SECOND
from game.view.heads_up.hud import light_level
from game.view.heads_up.notices import a_kind

_Count = Annotated[int, Meta(ge=0, le=1 << 40)]
_NOISES = {
    "steps": "heard your footsteps",
    "shot": "heard you shoot",
    "bump": "heard you bump into something",
    "strike": "heard your knife",
    "decoy": "heard your decoy",
    "impact": "heard your shot land",
}
_SENSES = {"touch": "felt you brush against it", "damage": "felt your attack", "alarm": "was called by an ally"}
_SIGHTS = {"Lit": "saw you in the light", "Dim": "saw you in dim light", "Dark": "made you out in the dark"}
_FRESH_TICKS = 10 * TICKS_PER_SECOND  # An older suspicion has nothing to do with being found.


class Tally(Struct):
    ticks: _Count = 0
    kills: _Count = 0
    silent_kills: _Count = 0
    spotted: _Count = 0  # Enemies that began to fight this player.
    ghosted: _Count = 0  # Floors.
    cleared: _Count = 0
    tuned: bool = False  # Values or files were changed during the run.


class Death(NamedTuple):
    kind: str  # Empty if no enemy did it.
    what: str
    how: str


class Chronicle:
    def __init__(self) -> None:
        self.tally = Tally()
        self.death: Death | None = None
        self._level: object = None
        self._noises: deque[tuple[int, str]] = deque(maxlen=64)
        self._suspected: dict[int, tuple[int, str]] = {}  # By enemy: when, and what it sensed.
        self._found: dict[str, tuple[int, str]] = {}  # By enemy's name: when, and how.

    def take(self, frame: Frame, minds: Minds, me: PlayerView) -> None:
        """`minds` must have taken the frame already."""
        if frame.stage.level is not self._level:
            self._level, self._suspected, self._found = frame.stage.level, {}, {}
        events = frame.snapshot.events
        self.tally.ticks += not me.offers and not frame.snapshot.outcome
        self.tally.tuned |= bool(frame.commands)
        self._noises.extend((frame.tick, e.name or "") for e in events if e.type == "noise" and e.by == me.name)
        for thought in frame.thoughts.changes if frame.thoughts else ():
            if thought.what == "alert" and thought.name == "suspicious":
                sensed = _sensings(minds.chain((frame.tick, thought)))
                if sensed and sensed[-1][1].name == "noise":
                    self._suspected[thought.enemy] = frame.tick, self._phrase("noise", sensed[-1][0], me)
        for event in events:
            if event.type == "noticed" and event.to == me.name and event.by:
                self.tally.spotted += event.by not in self._found
                self._found[event.by] = frame.tick, self._how_found(frame, minds, me, event)
            elif event.type == "death" and event.to == me.name:
                self.death = self._death(frame, event)
            elif event.type == "death" and event.by == me.name:
                self.tally.kills += 1
                self.tally.silent_kills += event.name == "backstab"
            elif event.type == "earned":
                self.tally.ghosted += event.name == "ghost"
                self.tally.cleared += event.name == "cleared"

    def _how_found(self, frame: Frame, minds: Minds, me: PlayerView, noticed: Event) -> str:
        crowd = frame.snapshot.enemies
        row = crowd.names.index(noticed.by) if noticed.by in crowd.names else -1
        target = minds.latest(row, "target")
        sensed = _sensings(minds.chain(target)) if target else []
        if not sensed:
            return f"It {self._phrase(noticed.name or '', frame.tick, me)}."
        tick, first = sensed[0]
        if first.enemy != row:
            told = self._phrase(first.name, tick, me if tick == frame.tick else None)
            kind = crowd.kinds[first.enemy]
            finder = f"another {kind.replace('_', ' ')}" if kind == crowd.kinds[row] else a_kind(kind)
            relayed = len({thought.enemy for _, thought in sensed}) > 2
            call = "and the alarm spread to this one" if relayed else "and called this one"
            return f"{finder.capitalize()} {told}, {call}."
        how = self._phrase(first.name, tick, me)
        since, suspicion = self._suspected.get(row, (0, ""))
        if suspicion and suspicion != how and frame.tick - since < _FRESH_TICKS:
            return f"It {suspicion} and came to look. Then it {how}."
        return f"It {how}."

    def _phrase(self, detector: str, tick: int, me: PlayerView | None) -> str:
        """`me` is the player as they were on that tick, if that is known."""
        if detector == "sight":
            return _SIGHTS.get(light_level(me)[0], "saw you") if me else "saw you"
        if detector == "noise":
            return next((_NOISES[name] for at, name in self._noises if at == tick and name in _NOISES), "heard you")
        return _SENSES.get(detector, f"sensed you ({detector})" if detector else "knew where you were")

    def _death(self, frame: Frame, death: Event) -> Death:
        crowd = frame.snapshot.enemies
        if death.by not in crowd.names:
            return Death("", f"Killed by {death.by}." if death.by else "Struck down.", "")
        kind = crowd.kinds[crowd.names.index(death.by)]
        attack = (death.name or "attack").replace("_", " ")
        look = frame.stage.looks.get(kind)
        killer = f"the {kind.replace('_', ' ')}" if look and look.boss else a_kind(kind)
        how = "It never knew that you were there."
        if found := self._found.get(death.by or ""):
            seconds = max(1, round((frame.tick - found[0]) / TICKS_PER_SECOND))
            how = f"{found[1]} That was {seconds} second{'s' * (seconds != 1)} before the end."
        return Death(kind, f"Killed by {killer}’s {attack}.", how)


def _sensings(chain: list[Dated]) -> list[Dated]:
    return [dated for dated in chain if dated[1].what == "sensed"]

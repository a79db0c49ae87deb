"""Finds the best thing that the enemies did to a player, and keeps its frames.

Each callout and each hit is a beat with a worth. The best moment is the stretch whose beats add up to most.
"""

from collections import deque
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import pygame

from game.content.bestiary import Lore
from game.records.frame import Frame
from game.records.snapshot import PlayerView, X, Y
from game.records.units import MILLI, tick_at
from game.view.playback import in_earshot

_SPAN = tick_at(14)  # From the first beat to the last: long enough for a flank to land.
_LULL = tick_at(8)  # A gap this long between beats begins another moment.
_LEAD_IN = tick_at(2)
_LEAD_OUT = tick_at(2.5)
_SHORTEST = tick_at(7)
_MOST_ENEMIES = 600  # A larger crowd's frames would fill the memory.
_MOST_NAMED = 4  # Tactics in a caption.
_HARM = 20.0  # The worth of taking all of a player's health.
_PINCER = 3.0  # Of hits from opposite sides.
_OPPOSITE = -0.3  # The cosine of the angle between two hits.


class Beat(NamedTuple):
    tick: int
    by: str
    tactic: str = ""  # Empty for a hit.
    harm: float = 0.0
    side: tuple[float, float] = (0.0, 0.0)  # From the player to whoever hit them.


@dataclass
class Highlight:
    worth: float
    headline: str
    caption: str
    cast: set[str]  # The enemies who took part.
    frames: list[Frame]
    last_tick: int


class Highlights:
    def __init__(self, lore: Lore) -> None:
        self.on_this_floor: Highlight | None = None
        self._earlier: Highlight | None = None
        self._lore = lore
        self._level: object = None
        self._recent: deque[Frame] = deque(maxlen=_LEAD_IN + _SPAN + 1)
        self._beats: list[Beat] = []
        self._hunters: set[str | None] = set()

    @property
    def latest(self) -> Highlight | None:
        return self.on_this_floor or self._earlier

    def take(self, frame: Frame, me: PlayerView) -> None:
        if frame.stage.level is not self._level:
            self._level, self._earlier, self.on_this_floor = frame.stage.level, self.latest, None
            self._beats, self._hunters = [], set()
            self._recent.clear()
        is_repeat = self._recent and frame.tick == self._recent[-1].tick
        if is_repeat or me.offers or len(frame.snapshot.enemies.names) > _MOST_ENEMIES:
            return
        self._recent.append(frame)
        best = self.on_this_floor
        if best and frame.tick <= best.last_tick:
            best.frames.append(frame)
        if beats := self._beats_in(frame, me):
            if self._beats and frame.tick - self._beats[-1].tick > _LULL:
                self._beats = []
            self._beats = [beat for beat in self._beats if frame.tick - beat.tick < _SPAN] + beats
            if (worth := self._worth()) > (best.worth if best else 0):
                self.on_this_floor = self._highlight(worth, frame.tick)

    def _beats_in(self, frame: Frame, me: PlayerView) -> list[Beat]:
        """What enemies shout while they fight someone else does not count."""
        crowd, beats = frame.snapshot.enemies, []
        for event in frame.snapshot.events:
            if event.type == "noticed":
                (self._hunters.add if event.to == me.name else self._hunters.discard)(event.by)
            elif event.type == "callout" and event.by in self._hunters and in_earshot(event, me.at):
                beats.append(Beat(frame.tick, event.by or "", event.name or "callout"))
            elif event.type == "damage" and event.to == me.name and event.by and event.by in crowd.names:
                way = pygame.Vector2((crowd.columns[[X, Y], crowd.names.index(event.by)] / MILLI).tolist()) - me.at
                x, y = way.normalize() if way else way
                beats.append(Beat(frame.tick, event.by, harm=event.amount or 0.0, side=(x, y)))
        return beats

    def _worth(self) -> float:
        """A tactic counts once, however many shout it."""
        tactics = sum(self._lore.tactic(name).worth for name in self._tactics())
        return tactics + _HARM * sum(beat.harm for beat in self._beats) + _PINCER * self._is_pincer()

    def _tactics(self) -> list[str]:
        return list(dict.fromkeys(beat.tactic for beat in self._beats if beat.tactic))

    def _is_pincer(self) -> bool:
        hits = {beat.by: beat.side for beat in self._beats if not beat.tactic}
        return any(pygame.Vector2(one).dot(other) < _OPPOSITE for one, other in combinations(hits.values(), 2))

    def _highlight(self, worth: float, tick: int) -> Highlight:
        first = self._beats[0].tick - _LEAD_IN
        frames = [frame for frame in self._recent if frame.tick >= first]
        cast = {beat.by for beat in self._beats}
        return Highlight(
            worth, self._headline(), self._caption(), cast, frames, max(tick + _LEAD_OUT, first + _SHORTEST)
        )

    def _headline(self) -> str:
        tactics = [self._lore.tactic(name) for name in self._tactics()]
        options = [(tactic.worth, tactic.headline or "They had a plan") for tactic in tactics]
        if self._is_pincer():
            options.append((_PINCER, "They hit you from both sides"))
        return max(options, default=(0, "They caught you out"))[1]

    def _caption(self) -> str:
        chief = sorted(self._tactics(), key=lambda name: -self._lore.tactic(name).worth)[:_MOST_NAMED]
        named = (name for name in self._tactics() if name in chief)
        steps = [self._lore.tactic(name).title or name.replace("_", " ").capitalize() for name in named]
        if harm := min(100, round(100 * sum(beat.harm for beat in self._beats))):
            steps.append(f"It cost you {harm}% of your health")
        return "  ·  ".join(steps)

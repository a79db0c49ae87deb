"""A game as a list of fights, and whether the enemies showed tactics in each.

A fight is a spell in which some enemy is in combat with the first player, within 12 tiles. A lull of two seconds
ends it. These are measurements, which never feed back into a game, so they may use any trigonometry.
"""

import math
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple

from game.ai.alerts import COMBAT
from game.records import snapshot as seen
from game.records.frame import Frame
from game.records.thoughts import TARGET
from game.records.units import MILLI, tick_at

_IN_THE_FIGHT = 12.0  # Tiles.
_LULL = tick_at(2)
_PACK = 3  # Enemies at once.
_PINCER_WITHIN = tick_at(3)
_PINCER_APART = 100  # Degrees.
_RING = 5.0  # Tiles within which an enemy helps to surround.
_SURROUND_FOR = tick_at(0.5)
HARMLESS_ACTIONS = ("call", "feed", "shriek")


class Attack(NamedTuple):
    tick: int
    enemy: str
    bearing: float  # Degrees, from the player.


@dataclass
class Fight:
    has_boss: bool  # On its floor. The figures for tactics leave these fights out.
    last_tick: int = 0
    most_at_once: int = 0
    ticks_surrounded: int = 0
    damage: float = 0.0  # To the player, from any cause.
    attacks: list[Attack] = field(default_factory=list)
    kinds: dict[str, str] = field(default_factory=dict)  # Of each enemy that joined, by name.
    attacking_kinds: set[str] = field(default_factory=set)
    acting_kinds: set[str] = field(default_factory=set)  # Those that began any action, an attack or not.

    @property
    def is_pack(self) -> bool:
        return self.most_at_once >= _PACK

    @property
    def has_pincer(self) -> bool:
        """Two enemies began attacks within three seconds, from bearings at least 100 degrees apart."""
        return any(
            first.enemy != second.enemy
            and second.tick - first.tick <= _PINCER_WITHIN
            and _PINCER_APART <= abs(first.bearing - second.bearing) <= 360 - _PINCER_APART
            for first, second in combinations(self.attacks, 2)
        )

    @property
    def has_surround(self) -> bool:
        """For half a second in all, three or more stood within five tiles, and on no one side of the player."""
        return self.ticks_surrounded >= _SURROUND_FOR


class FightLog:
    """A listener for a Session. With a `kind`, enemies of other kinds are not there for it."""

    def __init__(self, kind: str | None = None) -> None:
        self.fights: list[Fight] = []
        self._kind = kind
        self._kinds: tuple[str, ...] = ()
        self._has_boss = False

    def __call__(self, frame: Frame) -> None:
        crowd = frame.snapshot.enemies
        if crowd.kinds is not self._kinds:
            self._kinds = crowd.kinds
            self._has_boss = any(look.boss and kind in crowd.kinds for kind, look in frame.stage.looks.items())
        offsets = self._fighters(frame)
        fight = self.fights[-1] if self.fights else None
        if fight is None or frame.tick > fight.last_tick + _LULL or fight.has_boss != self._has_boss:
            if not offsets:
                return
            fight = Fight(self._has_boss)
            self.fights.append(fight)
        if offsets:
            fight.last_tick = frame.tick
            fight.most_at_once = max(fight.most_at_once, len(offsets))
            fight.ticks_surrounded += _surround([offset for offset in offsets.values() if math.hypot(*offset) < _RING])
            fight.kinds |= {crowd.names[row]: crowd.kinds[row] for row in offsets}
        _note_deeds(fight, frame, offsets)

    def _fighters(self, frame: Frame) -> dict[int, tuple[float, float]]:
        """By row, where each enemy in the fight is from the player."""
        crowd = frame.snapshot.enemies
        rows = (crowd.columns[seen.ALERT] == COMBAT).nonzero()[0].tolist()
        if not rows or not frame.thoughts or not frame.snapshot.players:
            return {}
        player_x, player_y = frame.snapshot.players[0].at
        read, targets = crowd.columns.item, frame.thoughts.columns[TARGET]
        offsets = {
            row: (read(seen.X, row) / MILLI - player_x, read(seen.Y, row) / MILLI - player_y)
            for row in rows
            if read(seen.HEALTH, row) > 0 and targets.item(row) == 0 and self._kind in (None, crowd.kinds[row])
        }
        return {row: offset for row, offset in offsets.items() if math.hypot(*offset) < _IN_THE_FIGHT}


def _note_deeds(fight: Fight, frame: Frame, offsets: dict[int, tuple[float, float]]) -> None:
    crowd = frame.snapshot.enemies
    for event in frame.snapshot.events:
        if event.type == "damage" and event.to == frame.snapshot.players[0].name:
            fight.damage += event.amount or 0
        elif event.type == "windup" and event.name not in HARMLESS_ACTIONS:
            for row in (row for row in offsets if crowd.names[row] == event.by):
                fight.attacks.append(Attack(frame.tick, crowd.names[row], _bearing(offsets[row])))
                fight.attacking_kinds.add(crowd.kinds[row])
                fight.acting_kinds.add(crowd.kinds[row])
    for change in frame.thoughts.changes if frame.thoughts else ():
        if change.what == "action" and crowd.names[change.enemy] in fight.kinds:
            fight.acting_kinds.add(crowd.kinds[change.enemy])


def _bearing(offset: tuple[float, float]) -> float:
    return math.degrees(math.atan2(offset[1], offset[0]))


def _surround(offsets: list[tuple[float, float]]) -> bool:
    """Whether they leave no gap of half a circle."""
    if len(offsets) < _PACK:
        return False
    bearings = sorted(map(_bearing, offsets))
    return all(after - before < 180 for before, after in pairwise([*bearings, bearings[0] + 360]))

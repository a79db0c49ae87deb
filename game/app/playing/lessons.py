"""What the first floor teaches, and the moment at which each thing matters."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.records.snapshot import Event, PlayerView, Prop
from game.records.terrain import LOUD
from game.records.units import Point


class Seen(NamedTuple):
    """A living enemy in the player's sight."""

    name: str
    kind: str
    distance: float
    fighting: bool
    turned_away: bool


class Situation(NamedTuple):
    me: PlayerView
    enemies: list[Seen]
    events: tuple[Event, ...]
    stairs: list[Point]  # Those that are open and have been found.
    wards: list[Prop]  # Those that are lit and have been found.
    ground: int  # The flags of the cell that the player is on.

    def calm_within(self, tiles: float) -> list[Seen]:
        """Enemies that suspect nothing yet. None count while a fight is on."""
        fight = any(enemy.fighting for enemy in self.enemies)
        return [] if fight else [enemy for enemy in self.enemies if enemy.distance < tiles]

    def i_did(self, type: str, name: str | None = None) -> bool:
        return any(e.type == type and e.by == self.me.name and name in (None, e.name) for e in self.events)

    def is_attacked(self) -> bool:
        near = {enemy.name for enemy in self.enemies if enemy.fighting}
        return any(event.type == "windup" and event.by in near for event in self.events)


class Lesson(NamedTuple):
    name: str
    words: str  # With actions in braces, which become their keys, and the level's {goal}.
    due: Callable[[Situation], object]
    done: Callable[[Situation], object]


# The most urgent first: a lesson interrupts those below it.
LESSONS = (
    Lesson(
        "dodge",
        "It winds up before it strikes. Dodge with {dodge}.",
        Situation.is_attacked,
        lambda now: now.me.pose == "dodge",
    ),
    Lesson(
        "shoot",
        "It has found you. Aim, and shoot with {shoot}. Shots are loud.",
        lambda now: any(enemy.fighting for enemy in now.enemies),
        lambda now: now.i_did("shot"),
    ),
    Lesson(
        "ward",
        "A ward locks the stairs. Stand in its ring to break it: unseen, or after the fight.",
        lambda now: any(math.dist(ward.at, now.me.at) < 7 for ward in now.wards),
        lambda now: any(event.type == "break" and event.name == "ward" for event in now.events),
    ),
    Lesson(
        "loud",
        "Broken pottery is loud underfoot, even when you sneak.",
        lambda now: now.ground & LOUD,
        lambda now: False,
    ),
    Lesson(
        "sneak",
        "It can hear your steps, shown as rings. Hold {sneak} to sneak in silence.",
        lambda now: now.calm_within(12),
        lambda now: now.me.pose == "sneak",
    ),
    Lesson(
        "strike",
        "Its back is turned. Creep up and press {strike} for a silent strike from behind.",
        lambda now: any(enemy.turned_away for enemy in now.calm_within(4.5)),
        lambda now: now.i_did("damage", "backstab"),
    ),
    Lesson(
        "light",
        "You are lit, and can be seen from far off. Keep to the dark, and out of their cones.",
        lambda now: now.calm_within(12) and now.me.light >= 0.5,
        lambda now: False,
    ),
    Lesson(
        "throw",
        "In your way? Throw a decoy with {throw}, and it will go to look.",
        lambda now: now.me.decoys and any(not enemy.turned_away for enemy in now.calm_within(9)),
        lambda now: now.i_did("sound", "throw"),
    ),
    Lesson(
        "place",
        "Put your sentry down with {place}. It shoots, and draws enemies off you.",
        lambda now: now.me.sentries,
        lambda now: now.i_did("sound", "sentry_place"),
    ),
    Lesson(
        "swap",
        "Change weapons with {swap}. Each trades damage against noise.",
        lambda now: len(now.me.weapons) > 1,
        lambda now: now.i_did("sound", "swap"),
    ),
    Lesson(
        "stairs",
        "The stairs. Step on them to leave; you need not kill everything.",
        lambda now: any(math.dist(at, now.me.at) < 10 for at in now.stairs),
        lambda now: now.me.offers,
    ),
    Lesson(
        "move",
        "Move with {move}, and hold {run} to run. {goal}",
        lambda now: True,
        lambda now: now.me.pose in ("walk", "run"),
    ),
)

"""A map as the game understands it, wherever it came from: Tiled, a scenario's text or the floor generator."""

from typing import Literal

from msgspec import Struct

from game.records.scenery import Scenery
from game.records.units import Point

FLOOR, WALL, PIT, LOW_COVER = ".", "#", "~", "="
TERRAIN = FLOOR + WALL + PIT + LOW_COVER

# What can lie on a floor cell, and its mark in `Level.hazards`.
HAZARDS = {"loud": ":", "water": "W", "dark": "%"}

ThingType = Literal[
    "player", "enemy", "hive", "light", "door", "crate", "pickup", "exit", "point", "ward", "gate", "sentry"
]
BOSS = "boss"  # The name of the enemy that a floor keeps for the boss.
PICKUPS = ("health", "ammo", "decoy", "weapon", "upgrade", "sentry")
# What a generated floor wants of an enemy. A kind's file says which of these it is fit for.
Post = Literal["front", "rear", "special", "lone", "rival"]


class Thing(Struct, frozen=True, omit_defaults=True):
    """Something placed on a map. A door or a crate fills the floor cell that `at` lies in."""

    type: ThingType
    at: Point
    name: str = ""
    kind: str = ""  # An enemy's kind ("" leaves it to the floor's mix), one of PICKUPS, or a query point's tag.
    facing: Point = (1.0, 0.0)  # A unit vector.
    route: tuple[Point, ...] = ()  # An enemy's patrol.
    radius: float = 5.0  # A light's reach.
    strength: float = 1.0  # A light's level at its centre.
    line: int | None = None  # In the map's file.
    squad: str = ""  # Enemies with the same name here start as one squad.
    post: Post | None = None  # Narrows the mix for an enemy with no kind.


class Level(Struct, frozen=True):
    name: str
    rows: tuple[str, ...]  # One TERRAIN mark for each cell.
    things: tuple[Thing, ...] = ()
    light: float = 1.0  # Ambient, 0 to 1.
    scenery: Scenery | None = None  # None: draw `rows` with the built-in tileset.
    hazards: tuple[str, ...] = ()  # Like `rows`, with a HAZARDS mark or FLOOR for each cell. Empty if there are none.
    region: str = ""  # One of REGIONS, for the colour of its light.

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def hazards_fit(self) -> bool:
        """Whether `hazards` is empty, or is a map of this level's size."""
        marks = FLOOR + "".join(HAZARDS.values())
        lengths = [len(row) for row in self.hazards if not row.strip(marks)]
        return not self.hazards or (len(self.hazards) == self.height and lengths == [self.width] * self.height)

    def all(self, wanted: ThingType) -> list[Thing]:
        return [thing for thing in self.things if thing.type == wanted]

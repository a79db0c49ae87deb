"""What anyone can see on one tick. Numbers are rounded to thousandths."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.ai.alerts import ALERTS as ALERTS
from game.records.level import Level
from game.records.units import Point

Outcome = Literal["won", "lost", "timeout"]

# The rows of Crowd.columns. ALERT indexes ALERTS and POSE indexes Crowd.poses; POSE_SINCE is a tick.
# The others are thousandths: of a tile, of a unit vector, or of full health or awareness.
X, Y, FACING_X, FACING_Y, HEALTH, ALERT, AWARENESS, POSE, POSE_SINCE = range(9)
CROWD_COLUMNS = 9


@dataclass(frozen=True, slots=True, eq=False)
class Crowd:
    """Every enemy of this floor, the dead included. An enemy keeps its index; newcomers are appended.

    The tuples stay the same objects until they change, so `is` finds out cheaply.
    """

    names: tuple[str, ...]
    kinds: tuple[str, ...]
    poses: tuple[str, ...]  # Animation names: idle, walk, run, windup, attack, hurt, stunned, die, or a tree's own.
    columns: NDArray[np.int32]  # Shape (CROWD_COLUMNS, enemies).


class Offer(Struct, frozen=True, array_like=True):
    name: str
    title: str
    text: str
    build: str = ""  # ghost, brawler or trickster.


class Motion(Struct, frozen=True, array_like=True):
    """All that `move_player` carries from tick to tick. Not rounded, so that a guest can predict from it."""

    at: Point
    facing: Point
    dodge: int = 0  # Ticks left.
    rest: int = 0  # Ticks until the next dodge.
    roll: Point = (0.0, 0.0)
    dodge_held: bool = False
    fatigue: float = 0.0  # The share of its stamina that running has used.
    winded: bool = False  # It has run out, and has to walk for a while.


class Pace(Struct, frozen=True, array_like=True):
    """How fast one player moves, in tiles a tick."""

    strides: tuple[float, float, float]  # For each gait.
    dodge_stride: float
    dodge_ticks: int
    rest_ticks: int
    tiring: float = 0.0  # Fatigue gained in a tick of running.
    recovery: float = 0.0  # Fatigue lost in any other tick.
    wading: float = 1.0  # Multiplies speed in water.


class PlayerView(Struct, frozen=True, array_like=True):
    name: str
    colour: int  # An index into the view's player colours.
    at: Point
    facing: Point
    health: float  # 0 is down.
    pose: str  # idle, sneak, walk, run, dodge, strike or die.
    pose_since: int
    light: float  # How lit the player is to enemies, 0 to 1.
    hidden: bool  # Sneaking beside low cover.
    weapon: str
    ammo: int  # -1 is endless.
    weapons: tuple[str, ...]
    decoys: int
    upgrades: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()  # Not empty while this player has an upgrade to choose.
    revival: float = 0.0  # How far a friend has got with reviving this player, 0 to 1.
    present: bool = True  # False once a guest has left.
    stamina: float = 1.0  # Running uses it up.
    winded: bool = False  # Cannot run until some has come back.
    sentries: int = 0  # Carried.


class SentryView(Struct, frozen=True, array_like=True):
    """A turret that fights for the players. It keeps its index, and a wreck stays listed."""

    name: str
    at: Point
    facing: Point
    health: float
    pose: str  # unfold, idle, attack or die.
    pose_since: int


class Prop(Struct, frozen=True, array_like=True):
    """Part of the level that is not terrain. Used-up props leave the list."""

    id: int
    type: str  # hive, light, door, crate, pickup, ward or exit.
    at: Point
    # door: open, closed or locked. exit: open or locked. hive: "" or dead. ward: lit or dead.
    # pickup: its item or weapon.
    state: str = ""
    health: float = 1.0
    radius: float = 0.0  # Of a ward, or of a light, which adds strength * (1 - distance / radius) where it shines.
    strength: float = 0.0


class Shot(Struct, frozen=True, array_like=True):
    id: int
    sprite: str  # bullet, bolt, spit, decoy, or an enemy action's own.
    at: Point
    heading: Point
    hostile: bool
    # A lobbed shot passes over everyone, and bursts where it lands.
    lands_at: Point | None = None
    radius: float = 0.0  # Of the blast.
    progress: float = 0.0  # From 0 as it is thrown to 1 as it lands.


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that happened on this tick. `by` and `to` are names of players, enemies or sentries.

    sound    play sounds/<name>.wav at `at`
    noise    `by` made a noise (`name` says of what) that carries `radius` tiles
    damage   `to` lost `amount` of its health to `by`'s attack `name`
    death    `to` died, killed by `by`'s attack `name`
    shot     `by` fired the weapon or action `name` from `at`
    impact   a shot with sprite `name` ended at `at`
    blast    `by`'s lobbed shot `name` burst at `at`, and hurt those within `radius`
    windup   `by` began the action `name`, aimed at `at`; it lands in `amount` seconds; a charge is `radius` long
    alarm    `by` called allies within `radius`; `name` is its action, or body if it has found one
    callout  `by` said that it is doing `name`, such as flank, in the words `text`
    noticed  `by` began to fight `to`; `name` is the detector that did it
    heal     `to` gained `amount`
    break    a prop of type `name` was destroyed at `at`
    pickup   `by` took the item `name`
    unlock   the last ward broke, and every `name` (exit or gate) can be used
    sealed   the gates locked behind the players
    earned   the floor was left with nobody having noticed (`name` is ghost) or nobody alive (cleared)
    upgrade  `by` got a free upgrade; `name` is its title and text
    fault    a tree failed at run time; `name` is the message
    """

    type: str
    by: str | None = None
    to: str | None = None
    name: str | None = None
    at: Point | None = None
    amount: float | None = None
    radius: float | None = None
    text: str | None = None


class Snapshot(Struct, frozen=True):
    tick: int
    players: tuple[PlayerView, ...]
    enemies: Crowd
    props: tuple[Prop, ...] = ()  # The same object until a prop changes.
    shots: tuple[Shot, ...] = ()
    events: tuple[Event, ...] = ()
    edits: tuple[tuple[int, int, str], ...] = ()  # Cells painted since the level loaded: column, row, TERRAIN mark.
    outcome: Outcome | None = None
    sentries: tuple[SentryView, ...] = ()

    def name_of(self, number: int) -> str:
        """Anyone who can be a target has a number. From 0, they count the players, the enemies, then the sentries."""
        row = number - len(self.players)
        if row < 0:
            return self.players[number].name
        names = self.enemies.names
        return names[row] if row < len(names) else self.sentries[row - len(names)].name


class Look(Struct, frozen=True):
    """How a kind of enemy is shown."""

    sprite: str  # sprites/<sprite>.png; a placeholder in `colour` if there is none.
    colour: str  # "#rrggbb"
    radius: float
    cones: tuple[tuple[float, float], ...]  # Range in tiles and full angle in degrees. Empty for the blind.
    boss: bool = False
    about: str = ""  # A line that introduces it.
    dark_share: float = 1.0  # Of its longest cone's range, how much is left in the dark.


class Stage(Struct, frozen=True):
    """What stays put from tick to tick. A new Stage comes with a new floor or new rules."""

    level: Level
    looks: dict[str, Look]
    seed: int = 0
    floor: int = 1
    floors: int = 1  # More than 1 in a roguelike run.
    ambient: float | None = None  # In place of the level's light, once a command has set it.

    @property
    def ambient_light(self) -> float:
        return self.level.light if self.ambient is None else self.ambient

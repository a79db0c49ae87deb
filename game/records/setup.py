"""How a game starts. A Setup, a Bundle and the input decide everything that follows."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from game.ai.budgets import Budgets
from game.records.level import Level
from game.records.units import Point


class Kit(Struct, frozen=True):
    """What a player carries from floor to floor. Names that the rules no longer have are ignored."""

    health: float = 1.0
    weapons: dict[str, int] = {}  # To ammunition. The starting weapons are always there.
    weapon: str = ""
    decoys: int | None = None
    upgrades: tuple[str, ...] = ()
    sentries: int = 0


class PlayerStart(Struct, frozen=True, omit_defaults=True):
    name: str = "player"
    at: Point | None = None  # None: the level's start, or beside a friend.
    facing: Point = (1.0, 0.0)
    invulnerable: bool = False
    kit: Kit = Kit()


class HeldPoint(Struct, frozen=True):
    """A query's point that an enemy has at the start."""

    query: str
    at: Point
    chosen_from: Point  # Where it stood when it chose, which gives its bearing.
    follows: bool = True  # Whether the point moves with the target.
    room: float | None = None  # How far the nearest ally's goal was then.


class EnemyStart(Struct, frozen=True, omit_defaults=True):
    kind: str = ""  # "": drawn from the mix of kinds.
    name: str = ""  # "": the kind's name and a number.
    at: Point | None = None  # None: scattered over floor that the first player can reach.
    facing: Point | None = None  # None: east when placed, and any way when scattered.
    health: float = 1.0
    invulnerable: bool = False
    frozen: bool = False
    hunts: str | None = None
    route: tuple[Point, ...] = ()
    holds: HeldPoint | None = None  # Only for one that hunts, in a Setup.
    squad: str = ""  # Those with the same name here start as one squad.


class SavedWorld(Struct, frozen=True):
    """A whole world to start from, with the rule files and values that it was saved under."""

    tick: Annotated[int, Meta(ge=0, lt=1 << 31)]
    state: bytes  # MessagePack.
    files: dict[str, bytes]
    overrides: dict[str, Any]


class Setup(Struct, frozen=True):
    seed: int = 0
    level: Level | None = None  # None: a roguelike run, whose floors come from the seed.
    floor: int = 1  # Where a run starts.
    players: tuple[PlayerStart, ...] = (PlayerStart(),)
    enemies: tuple[EnemyStart, ...] = ()  # Besides the level's own.
    endless: bool = False  # Scenarios and the Sandbox: nobody wins or loses.
    overrides: dict[str, Any] = {}
    plugins: tuple[str, ...] = ()  # File names only.
    difficulty: str = "normal"  # Only its name: its values are among the overrides.
    saved: SavedWorld | None = None  # Takes the place of `players` and `enemies`. It needs a `level`.
    budgets: Budgets = Budgets()

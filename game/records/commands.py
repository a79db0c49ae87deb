"""Everything besides player input that can change a game. Replays store these, so their tags and fields are fixed."""

from typing import Any

from msgspec import Struct

from game.records.level import Level, Thing
from game.records.setup import EnemyStart, PlayerStart
from game.records.units import Point


class _Command(Struct, frozen=True, tag=True, tag_field="command", omit_defaults=True):
    pass


class SetValue(_Command, frozen=True):
    """Override one key, as `--set` does. A value of None goes back to the file's."""

    key: str
    value: Any = None


class Reload(_Command, frozen=True):
    """Add or replace files of the Bundle, and drop the overrides that `clear` names."""

    files: dict[str, bytes]
    clear: tuple[str, ...] = ()


class LoadLevel(_Command, frozen=True):
    """Swap the map, with its enemies and props. Players stay where they are if they can."""

    level: Level


class Spawn(_Command, frozen=True):
    enemy: EnemyStart


class Place(_Command, frozen=True):
    """Add a prop: a hive, light, door, crate, pickup or exit."""

    thing: Thing


class Join(_Command, frozen=True):
    """Add a player, or bring back the one of that name who left."""

    player: PlayerStart


class Remove(_Command, frozen=True):
    """A player leaves, or an enemy dies without a fight."""

    name: str


class Move(_Command, frozen=True):
    """Put a player or an enemy on the floor nearest to `at`."""

    name: str
    at: Point
    facing: Point | None = None


class Paint(_Command, frozen=True):
    column: int
    row: int
    mark: str  # One of level.TERRAIN.


class MakeNoise(_Command, frozen=True):
    at: Point
    radius: float
    by: str | None = None


class Hurt(_Command, frozen=True):
    name: str
    amount: float  # A share of full health.
    by: str | None = None


Command = SetValue | Reload | LoadLevel | Spawn | Place | Join | Remove | Move | Paint | MakeNoise | Hurt

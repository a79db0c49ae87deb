"""Everything besides player input that can change a game. Replays store these, so their tags and fields are fixed."""

from collections.abc import Mapping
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


class SetValues(_Command, frozen=True):
    """Override several keys in one go, for values that are valid only together, such as a `min` and its `max`."""

    values: dict[str, Any]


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
    unnoticed: bool = False  # No ally sees it fall, or finds its body.


class Move(_Command, frozen=True):
    """Put a player or an enemy on the floor nearest to `at`."""

    name: str
    at: Point
    facing: Point | None = None


class Paint(_Command, frozen=True):
    column: int
    row: int
    mark: str  # One of level.TERRAIN.


class SetLight(_Command, frozen=True):
    """Change this floor's ambient light, from 0 to 1."""

    level: float


class SetRoute(_Command, frozen=True):
    """Give an enemy a patrol route. An empty one lets it wander again."""

    name: str
    route: tuple[Point, ...] = ()


class MakeNoise(_Command, frozen=True):
    at: Point
    radius: float
    by: str | None = None


class Hurt(_Command, frozen=True):
    name: str
    amount: float  # A share of full health.
    by: str | None = None


Command = (
    SetValue
    | SetValues
    | Reload
    | LoadLevel
    | Spawn
    | Place
    | Join
    | Remove
    | Move
    | Paint
    | SetLight
    | SetRoute
    | MakeNoise
    | Hurt
)


def setting(values: Mapping[str, Any]) -> SetValue | SetValues:
    """The one command that sets all these."""
    return SetValue(*next(iter(values.items()))) if len(values) == 1 else SetValues(dict(values))


def values_set(command: Command) -> Mapping[str, Any]:
    """The keys that a command overrides, if any, with their values."""
    if isinstance(command, SetValue):
        return {command.key: command.value}
    return command.values if isinstance(command, SetValues) else {}

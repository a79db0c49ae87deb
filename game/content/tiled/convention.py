"""The names that mean something on a map. All match in any letter case."""

import re
from collections.abc import Mapping

from game.content.tiled.document import is_true
from game.content.tiled.reader import MapObject, MapTile
from game.records.level import FLOOR, HAZARDS, LOW_COVER, PIT, WALL, ThingType

TILE_PROPERTIES = {
    WALL: (
        *("solid", "collide", "collides", "collidable", "collideable", "collider", "collision", "collisions"),
        *("blocked", "blocking", "blocks", "blocker", "wall", "obstacle", "impassable", "unwalkable"),
    ),
    PIT: ("pit",),
    LOW_COVER: ("cover", "lowcover"),
}
WALL_IF_FALSE = ("walkable", "passable")
THING_CLASSES: dict[str, ThingType] = {
    "player": "player",
    "spawn point": "player",
    "start point": "player",
    "enemy": "enemy",
    "hive": "hive",
    "light": "light",
    "door": "door",
    "crate": "crate",
    "pickup": "pickup",
    "exit": "exit",
    "ward": "ward",
    "boss_gate": "gate",
    "query_point": "point",
}
TERRAIN_CLASSES = {
    "wall": WALL,
    "blocker": WALL,
    "collision": WALL,
    "pit": PIT,
    "cover": LOW_COVER,
    "low_cover": LOW_COVER,
}

_WALL_LAYER = re.compile(r"(?:^|[\W_])(?:walls|obstacles|collisions?|blocking)$")
_PROPERTY_PREFIX = re.compile("^(?:ge|is|has)")  # Grid Engine's `ge_collide`, `is_solid`, `hasCollision`.
# These must be a layer's whole name: `ground_cover` is usually grass.
_OTHER_LAYERS = {"pits": PIT, "cover": LOW_COVER, "lowcover": LOW_COVER}


def bare(name: str) -> str:
    """`Spawn Point`, `spawn_point` and `SpawnPoint` are one name."""
    return re.sub(r"[\s_-]", "", name).casefold()


_THINGS = {bare(name): thing for name, thing in THING_CLASSES.items()}
_TERRAINS = {bare(name): mark for name, mark in TERRAIN_CLASSES.items()}


def thing_named(name: str) -> ThingType | None:
    return _THINGS.get(bare(name))


def is_known_class(name: str) -> bool:
    return bare(name) in _THINGS or bare(name) in _TERRAINS


def layer_terrain(name: str) -> str | None:
    return WALL if _WALL_LAYER.search(name.casefold()) else _OTHER_LAYERS.get(bare(name))


def tile_terrain(tile: MapTile) -> str | None:
    return property_terrain(tile.properties)


def property_terrain(properties: Mapping[str, str]) -> str | None:
    """What the properties of a tile or a layer make it."""
    true, false = _true_and_false(properties)
    if false.intersection(WALL_IF_FALSE):
        return WALL
    return next((mark for mark, names in TILE_PROPERTIES.items() if true.intersection(names)), None)


def collision_terrain(tile: MapTile, shape_class: str) -> str | None:
    """What one of a tile's collision shapes makes. A tile whose properties say that it is no wall is believed."""
    true, false = _true_and_false(tile.properties)
    if true.intersection(WALL_IF_FALSE) or thing_named(shape_class) or false.intersection(TILE_PROPERTIES[WALL]):
        return None
    return _TERRAINS.get(bare(shape_class)) or tile_terrain(tile) or WALL


def _true_and_false(properties: Mapping[str, str]) -> tuple[set[str], set[str]]:
    named = [(_PROPERTY_PREFIX.sub("", bare(name)), value) for name, value in properties.items()]
    false = {name for name, value in named if value.casefold() in ("false", "no", "0")}
    return {name for name, value in named if is_true(value)}, false


def tile_hazard(tile: MapTile) -> str:
    """Its mark in `Level.hazards`. Another game's map may have a `hazard` of its own, which means nothing here."""
    return HAZARDS.get(bare(tile.properties.get("hazard", "")), FLOOR)


def object_terrain(entry: MapObject) -> str | None:
    """What an object's own name or class makes it, whichever layer it is on."""
    return WALL if _TERRAINS.get(bare(entry.name)) == WALL else _TERRAINS.get(bare(entry.type))

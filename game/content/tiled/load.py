"""A Tiled map in a Bundle as a Level, with warnings for its designer."""

from collections.abc import Collection
from pathlib import PurePosixPath

from game.ai.problems import Problem
from game.content.check.levels import level_warnings
from game.content.tiled.appearance import map_scenery, missing_tiles
from game.content.tiled.convention import bare, object_terrain, thing_named
from game.content.tiled.document import Document, open_document, properties_of, word
from game.content.tiled.reader import Map, read_map
from game.content.tiled.terrain import Terrain
from game.content.tiled.things import ThingReader, near_miss, number_in, object_roles
from game.records.bundle import Bundle
from game.records.level import Level
from game.records.regions import REGIONS


def load_level(bundle: Bundle, key: str, kinds: Collection[str]) -> tuple[Level, list[Problem]]:
    """The level and its warnings, in order of line. `kinds` are the enemy kinds that it may name."""
    document = open_document(bundle, key, "map")
    tiled = read_map(bundle, document)
    objects = [entry for layer in tiled.layers for entry in layer.objects]
    roles = object_roles(objects)
    terrain = Terrain(tiled, roles)
    roles = {identity: role for identity, role in roles.items() if identity not in terrain.walled}

    reader = ThingReader(tiled, objects, kinds)
    things = reader.things((entry, roles[id(entry)]) for entry in objects if id(entry) in roles)
    for entry in objects:
        if id(entry) not in roles and id(entry) not in terrain.walled and not object_terrain(entry):
            reader.check_class(entry)

    light, light_warnings = _ambient_light(document)
    region, region_warnings = _region(document)
    scenery = map_scenery(tiled, roles)
    level = Level(PurePosixPath(key).stem, terrain.rows(), things, light, scenery, terrain.hazards(), region)
    warnings = terrain.warnings + reader.warnings + light_warnings + region_warnings + missing_tiles(tiled)
    warnings += level_warnings(level, document.file, _property_names(tiled))
    return level, sorted(warnings, key=lambda warning: warning.line or 0)


def map_properties(bundle: Bundle, key: str) -> dict[str, str]:
    """A map's own custom properties as text, by lower-case name. A bool is "true" or "false"."""
    return properties_of(open_document(bundle, key, "map").root)


def _property_names(tiled: Map) -> list[str]:
    """Of its tiles, layers and objects: those that are true or false first, as one of them may mean a wall."""
    found = [pair for tile in tiled.tiles for pair in tile.properties.items()]
    for layer in tiled.layers:
        found += layer.look.properties
        found += (pair for entry in layer.objects if not thing_named(entry.type) for pair in entry.properties.items())
    found.sort(key=lambda pair: pair[1].casefold() not in ("true", "false"))
    return list(dict.fromkeys(name for name, _ in found))


def _ambient_light(document: Document) -> tuple[float, list[Problem]]:
    """A map made for another game may have a `light` of its own, so a strange one does not stop the map loading."""
    text = properties_of(document.root).get("light") or "1"
    light = number_in(text, 0, 1)
    if light is not None:
        return light, []
    message = f"the map's 'light' must be a number from 0 to 1, not '{text[:40]}'; the map is fully lit instead"
    return 1.0, [Problem(message, document.file, _line_of(document, "light"))]


def _region(document: Document) -> tuple[str, list[Problem]]:
    """Another game's `region` is passed over, unless it looks like a slip for one of ours."""
    text = bare(properties_of(document.root).get("region", ""))
    if text in REGIONS:
        return text, []
    meant = near_miss(text, tuple(REGIONS))
    message = f"the map's region '{text[:40]}' is unknown and is ignored; did you mean '{meant}'?"
    return "", [Problem(message, document.file, _line_of(document, "region"))] if meant else []


def _line_of(document: Document, name: str) -> int | None:
    return document.line(next(e for e in document.root.iterfind("properties/property") if word(e, "name") == name))

"""A map's objects as Things: starts, enemies, lights and the rest."""

import contextlib
import difflib
import math
from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec.structs import replace

from game.ai.params import normalise_key
from game.ai.problems import BadInput, Problem, refuse, suggestion
from game.content.tiled.convention import TERRAIN_CLASSES, THING_CLASSES, bare, is_known_class, thing_named
from game.content.tiled.limits import MAX_POINTS
from game.content.tiled.reader import Map, MapObject
from game.content.tiled.shapes import heading
from game.records.level import PICKUPS, Thing, ThingType
from game.records.units import MAX_ENEMIES, Point

DEFAULT_KIND = "stalker"
MAX_LIGHT_RADIUS = 64

_COMPASS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")
_DEGREES = {
    name: 45 * index
    for names in (_COMPASS, ("e", "se", "s", "sw", "w", "nw", "n", "ne"), ("right", "", "down", "", "left", "", "up"))
    for index, name in enumerate(names)
    if name
}
_PROPERTIES: dict[ThingType, tuple[str, ...]] = {
    "player": ("facing",),
    "enemy": ("kind", "facing", "route", "squad"),
    "light": ("radius", "strength"),
    "pickup": ("item",),
    "point": ("tag",),
}
_CLASSES = (*THING_CLASSES, *TERRAIN_CLASSES)
_MOST_PROBLEMS = 20


def object_roles(objects: list[MapObject]) -> dict[int, ThingType]:
    """What each object is, by its `id()`. Only a start can be known by its name."""
    roles = {id(entry): role for entry in objects if (role := thing_named(entry.type))}
    named = [entry for entry in objects if thing_named(entry.name) == "player" and not is_known_class(entry.type)]
    classless = [entry for entry in named if not entry.type]
    for entry in classless if classless or "player" in roles.values() else named:
        roles[id(entry)] = "player"
    return roles


def number_in(text: str, low: float, high: float) -> float | None:
    with contextlib.suppress(ValueError):
        if low <= float(text) <= high:
            return float(text)
    return None


@lru_cache(maxsize=1024)
def near_miss(name: str, known: tuple[str, ...]) -> str | None:
    """The known name that `name` is probably a slip for. Maps also carry names meant for other programs."""
    # Two letters swapped in a short word score only 0.75, but so do other real words, such as "text" for "exit".
    for match in difflib.get_close_matches(name[:40].casefold(), known, cutoff=0.75):
        close = difflib.SequenceMatcher(None, name[:40].casefold(), match).ratio() >= 0.8
        if close or sorted(name.casefold()) == sorted(match) or name.casefold() == match[:-1] + "ies":
            return match
    return None


class ThingReader:
    def __init__(self, tiled: Map, objects: list[MapObject], kinds: Collection[str]) -> None:
        self.warnings: list[Problem] = []
        self._map, self._file = tiled, tiled.document.file
        self._kinds = {normalise_key(kind): kind for kind in kinds}
        paths = [entry for entry in reversed(objects) if entry.shape.points]
        self._paths = {entry.name.casefold(): entry for entry in paths} | {str(entry.id): entry for entry in paths}
        self._routes: dict[str, tuple[Point, ...]] = {}
        self._route_points = 0

    def things(self, placed: Iterable[tuple[MapObject, ThingType]]) -> tuple[Thing, ...]:
        """In the map's order, except that a start known only by its name comes after all that have a class."""
        things: list[Thing] = []
        problems: list[Problem] = []
        for entry, role in sorted(placed, key=lambda pair: thing_named(pair[0].type) is None):
            try:
                thing = self._thing(entry, role)
            except BadInput as error:
                problems += error.problems
                if len(problems) >= _MOST_PROBLEMS:
                    break
                continue
            if self._on_map(thing.at):
                things.append(thing)
            else:
                self._warn(entry, f"{entry} lies outside the map and is left out")
        if problems:
            raise BadInput(*problems)
        if sum(thing.type == "enemy" for thing in things) > MAX_ENEMIES:
            raise refuse(f"the map has more than the limit of {MAX_ENEMIES:,} enemies", self._file)
        return tuple(things)

    def check_class(self, entry: MapObject) -> None:
        """Warn of an object that was probably meant to be something."""
        if entry.type and not is_known_class(entry.type):
            if entry.type.casefold() in self._kinds:
                self._warn(entry, f"{entry} is ignored: give it the class 'enemy' and the kind '{entry.type}'")
            elif meant := near_miss(entry.type, _CLASSES):
                self._warn(entry, f"{entry} has the unknown class '{entry.type}'; did you mean '{meant}'?")
        elif not entry.type and thing_named(entry.name):
            self._warn(entry, f"{entry} has no class and is ignored; set its class to '{entry.name.casefold()}'")
        elif not entry.type and entry.properties.get("kind", "").casefold() in self._kinds:
            self._warn(entry, f"{entry} has a kind but no class and is ignored; set its class to 'enemy'")

    def _thing(self, entry: MapObject, role: ThingType) -> Thing:
        known = _PROPERTIES.get(role, ())
        for name in entry.properties if known else ():
            if name not in known and (meant := near_miss(name, known)) and meant not in entry.properties:
                self._warn(entry, f"{entry} has the unknown property '{name}'; did you mean '{meant}'?")
        thing = Thing(role, self._map.in_cells(entry.shape.centre), entry.name, line=entry.line)
        match role:
            case "player":
                return replace(thing, facing=self._facing(entry))
            case "enemy":
                kind, facing, route = self._kind(entry), self._facing(entry), self._route(entry)
                squad = entry.properties.get("squad", "").strip().casefold()
                return replace(thing, kind=kind, facing=facing, route=route, squad=squad)
            case "light":
                radius = self._number(entry, "radius", thing.radius, MAX_LIGHT_RADIUS)
                return replace(thing, radius=radius, strength=self._number(entry, "strength", thing.strength, 1))
            case "pickup":
                item = entry.properties.get("item") or PICKUPS[0]
                if item.casefold() not in PICKUPS:
                    raise self._refuse(entry, f"has the unknown item '{item}'" + suggestion(item, PICKUPS))
                return replace(thing, kind=item.casefold())
            case "point":
                return replace(thing, kind=normalise_key(entry.properties.get("tag", "")))
        return thing

    def _kind(self, entry: MapObject) -> str:
        kind = entry.properties.get("kind") or DEFAULT_KIND
        if normalise_key(kind) in self._kinds:
            return self._kinds[normalise_key(kind)]
        if kind.casefold() == "any":
            return ""
        raise self._refuse(entry, f"has the unknown enemy kind '{kind}'" + suggestion(kind, self._kinds.values()))

    def _facing(self, entry: MapObject) -> Point:
        text = entry.properties.get("facing") or "0"
        degrees = _DEGREES.get(bare(text), number_in(text.removesuffix("°"), -1e6, 1e6))
        if degrees is None:
            wanted = "degrees clockwise from east, or a compass word"
            raise self._refuse(entry, f"has the facing '{text}', which must be {wanted}" + suggestion(text, _COMPASS))
        return heading(degrees)

    def _route(self, entry: MapObject) -> tuple[Point, ...]:
        """A loop: round the polygon that the property names by id or by name, or along the polyline and back."""
        name = entry.properties.get("route", "").casefold()
        if name in ("", "0"):  # 0 is Tiled's "no object".
            return ()
        if name not in self._paths:
            self._warn(entry, f"{entry} will not patrol: its route '{name}' is not a polyline or polygon on this map")
            return ()
        if name not in self._routes:
            shape = self._paths[name].shape
            points = tuple(self._map.in_cells(shape.placed(point)) for point in shape.points)
            if not all(map(self._on_map, points)):
                self._warn(
                    self._paths[name], f"the route {self._paths[name]} leaves the map; those points are left out"
                )
            points = tuple(filter(self._on_map, points))
            self._routes[name] = points + points[-2:0:-1] if shape.form == "polyline" else points
        self._route_points += len(self._routes[name])
        if self._route_points > MAX_POINTS:
            raise self._refuse(entry, f"takes the enemies' routes past the limit of {MAX_POINTS:,} points in all")
        return self._routes[name]

    def _number(self, entry: MapObject, name: str, default: float, high: float) -> float:
        text = entry.properties.get(name) or str(default)
        value = number_in(text, 0, math.inf)
        if value is None:
            raise self._refuse(entry, f"has the {name} '{text}', which must be a number from 0 to {high}")
        if value > high:
            self._warn(entry, f"{entry} has the {name} {text}; the most is {high}, which is used instead")
        return float(min(value, high))

    def _on_map(self, at: Point) -> bool:
        return 0 <= at[0] < self._map.width and 0 <= at[1] < self._map.height

    def _warn(self, entry: MapObject, message: str) -> None:
        self.warnings.append(Problem(message, self._file, entry.line))

    def _refuse(self, entry: MapObject, message: str) -> BadInput:
        return refuse(f"{entry} {message}", self._file, entry.line)

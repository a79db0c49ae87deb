"""Mistakes that a level's designer would want to hear of, though the level can still be played."""

from collections.abc import Iterator, Sequence

from game.ai.problems import Problem
from game.records.level import FLOOR, LOW_COVER, PIT, WALL, Level, Thing
from game.records.units import Point

_NO_WALLS = (
    "no walls are marked, so nothing blocks movement or sight; give the wall tiles a bool property 'solid' in their "
    "tileset, or paint them on a layer named 'walls', or draw objects of class 'wall'"
)
_MOST_NAMED = 12
_NO_START = "there is no player start, so the game picks a floor cell; add an object of class 'player'"
_PLACES = {WALL: "inside a wall", PIT: "over a pit", LOW_COVER: "inside low cover"}
_NOUNS = {"player": "player start", "point": "query point"}


def level_warnings(level: Level, file: str = "", properties: Sequence[str] = ()) -> list[Problem]:
    """`properties` are the names that the map's file uses, to show if none of them made a wall."""
    return [Problem(message, file, line) for message, line in _findings(level, properties)]


def reachable(level: Level, start: Point) -> bytearray:
    """1 for each cell, row by row, that can be walked to from `start`. Doors open and crates break."""
    width = level.width
    unvisited = bytearray(mark == FLOOR for row in level.rows for mark in row)
    reached = bytearray(len(unvisited))
    frontier = [_index(level, start)]
    while frontier:
        cell = frontier.pop()
        if 0 <= cell < len(unvisited) and unvisited[cell]:
            unvisited[cell], reached[cell] = 0, 1
            frontier += (cell - width, cell + width)
            if cell % width:
                frontier.append(cell - 1)
            if (cell + 1) % width:
                frontier.append(cell + 1)
    return reached


def _findings(level: Level, properties: Sequence[str]) -> Iterator[tuple[str, int | None]]:
    if not any(WALL in row for row in level.rows):
        names = ", ".join(f"'{name[:40]}'" for name in properties[:_MOST_NAMED])
        more = " and others" if len(properties) > _MOST_NAMED else ""
        yield _NO_WALLS + (f". Its own properties made none: {names}{more}" if names else ""), None
    if not any(FLOOR in row for row in level.rows):
        yield "there is no floor to stand on; is the ground painted on a wall layer, or with a solid tile?", None
    starts = level.all("player")
    if not starts:
        yield _NO_START, None
    elif len(starts) > 1:
        yield f"there are several player starts ({len(starts)}); {_described(starts[0])} is used", starts[1].line
    for thing in level.things:
        mark = _mark(level, thing.at)
        # Lamps hang on walls and over pits.
        if mark != FLOOR and thing.type != "light":
            yield f"{_described(thing)} is {_PLACES[mark]}", thing.line
        if blocked := next((point for point in thing.route if _mark(level, point) != FLOOR), None):
            place = _PLACES[_mark(level, blocked)]
            yield f"the route of {_described(thing)} has a point {place}, at {_position(blocked)}", thing.line
    exits = [way_out for way_out in level.all("exit") if _mark(level, way_out.at) == FLOOR]
    if starts and exits and _mark(level, starts[0].at) == FLOOR:
        reached = reachable(level, starts[0].at)
        for way_out in exits:
            if not reached[_index(level, way_out.at)]:
                yield f"{_described(way_out)} cannot be reached from the player start", way_out.line


def _mark(level: Level, at: Point) -> str:
    on_map = 0 <= at[0] < level.width and 0 <= at[1] < level.height
    return level.rows[int(at[1])][int(at[0])] if on_map else WALL


def _index(level: Level, at: Point) -> int:
    return int(at[1]) * level.width + int(at[0])


def _described(thing: Thing) -> str:
    name = f" '{thing.name}'" if thing.name else ""
    return f"the {_NOUNS.get(thing.type, thing.type)}{name} at {_position(thing.at)}"


def _position(at: Point) -> str:
    return f"({round(at[0], 2):g}, {round(at[1], 2):g})"

"""A level drawn in text, as in a scenario's `map`."""

from game.ai.problems import refuse
from game.records.level import FLOOR, HAZARDS, TERRAIN, Level, Thing, ThingType
from game.records.units import MAX_MAP_SIDE

PROP_MARKS: dict[str, ThingType] = {"H": "hive", "+": "door", "C": "crate", "*": "light", ">": "exit", "!": "ward"}
_ON_FLOOR = {**PROP_MARKS, **{mark: name for name, mark in HAZARDS.items()}}
_LEGEND = "# wall, . floor, ~ pit, = low cover, " + ", ".join(f"{mark} {name}" for mark, name in _ON_FLOOR.items())


def text_level(text: str, name: str, file: str = "", first_line: int = 1) -> Level:
    """Blank lines and the spaces round each row are ignored. `first_line` is the line on which `text` starts."""
    rows = [(first_line + index, line.strip().upper()) for index, line in enumerate(text.split("\n")) if line.strip()]
    if not rows:
        raise refuse("the map is empty", file, first_line)
    width = len(rows[0][1])
    if max(width, len(rows)) > MAX_MAP_SIDE:
        raise refuse(f"the map is {width}x{len(rows)}; the limit is {MAX_MAP_SIDE}x{MAX_MAP_SIDE}", file, first_line)
    things = []
    for y, (line, row) in enumerate(rows):
        if strange := sorted(set(row) - {*TERRAIN, *_ON_FLOOR}):
            raise refuse(f"unknown mark '{strange[0]}' in the map; use {_LEGEND}", file, line)
        if len(row) != width:
            raise refuse(f"this row of the map has {len(row)} cells, and the first has {width}", file, line)
        things += [Thing(PROP_MARKS[mark], (x + 0.5, y + 0.5)) for x, mark in enumerate(row) if mark in PROP_MARKS]
    to_floor = str.maketrans(dict.fromkeys(_ON_FLOOR, FLOOR))
    to_hazards = str.maketrans(dict.fromkeys((*TERRAIN, *PROP_MARKS), FLOOR))
    hazards = tuple(row.translate(to_hazards) for _, row in rows)
    terrain = tuple(row.translate(to_floor) for _, row in rows)
    return Level(name, terrain, tuple(things), hazards=hazards if "".join(hazards).strip(FLOOR) else ())

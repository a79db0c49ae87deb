"""Any Tiled map as a room: trimmed to its inside, walled in, and searched for places where doorways can be cut."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from game.ai.problems import BadInput, Problem, refuse
from game.ai.space import BLOCKS_WALK, Grid, regions
from game.content.floors.room_art import RoomArt, cut_out
from game.content.tiled import load_level
from game.records.autotile import Cells, Marks, Tiles, marks_of
from game.records.bundle import Bundle
from game.records.level import BOSS as BOSS
from game.records.level import FLOOR, WALL, Level, Thing, ThingType
from game.records.units import cell_of

FOLDER = "levels/rooms"
MAX_ROOM_SIDE = 64
MIN_FLOOR_CELLS = 16
DEEPEST_DOORWAY = 5  # Cells of wall beyond the thinnest place on that side.

Cell = tuple[int, int]
Cut = tuple[Cell, ...]
SIDES = EAST, SOUTH, WEST, NORTH = (1, 0), (0, 1), (-1, 0), (0, -1)


@dataclass(frozen=True, eq=False)
class Room:
    name: str
    file: str
    marks: Marks  # With one ring of wall all round.
    hazards: Marks  # Of the same shape.
    region: str  # "" if it suits any.
    floor: tuple[Cell, ...]  # What can be walked to from the doorways without breaking a crate.
    things: tuple[Thing, ...]
    doorways: Mapping[Cell, tuple[Cut, ...]]  # For each side, the runs of wall that could be cut, outermost cell first.
    art: RoomArt

    @property
    def width(self) -> int:
        return int(self.marks.shape[1])

    @property
    def height(self) -> int:
        return int(self.marks.shape[0])

    @property
    def is_arena(self) -> bool:
        return any(is_boss(thing) for thing in self.things)


def is_boss(thing: Thing) -> bool:
    return thing.type == "enemy" and thing.name.strip().casefold() == BOSS


def moved(thing: Thing, dx: int, dy: int) -> Thing:
    route = tuple((x + dx, y + dy) for x, y in thing.route)
    return replace(thing, at=(thing.at[0] + dx, thing.at[1] + dy), route=route, line=None)


def load_rooms(bundle: Bundle, kinds: Collection[str]) -> tuple[Room, ...]:
    """Every map under `levels/rooms/`, in order of name. Raises BadInput with the cause for each that is no use."""
    keys = sorted(
        key for key in bundle.files if key.startswith(FOLDER + "/") and key.lower().endswith((".tmx", ".tmj"))
    )
    if not keys:
        raise refuse("there are no rooms to build floors from; add at least one Tiled map", FOLDER)
    rooms: list[Room] = []
    problems: list[Problem] = []
    for key in keys:
        try:
            # A level's warnings, such as that it has no start, do not apply to a room.
            rooms.append(room_from(load_level(bundle, key, kinds)[0], bundle.shown(key)))
        except BadInput as error:
            problems += (problem for problem in error.problems if problem not in problems)
    if problems:
        raise BadInput(*problems)
    return tuple(rooms)


def room_from(level: Level, file: str) -> Room:
    whole = marks_of(level.rows)
    inside = _inside(whole)
    if not inside.any():
        raise refuse("the room has no floor; is the ground painted on a wall layer, or with a solid tile?", file)
    rows, columns = np.nonzero(inside)
    left, top, right, bottom = int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1
    if max(right - left, bottom - top) > MAX_ROOM_SIDE:
        size = f"{right - left}×{bottom - top}"
        raise refuse(f"the room is {size} cells inside, and the limit is {MAX_ROOM_SIDE}×{MAX_ROOM_SIDE}", file)
    marks = np.pad(np.where(inside, whole, WALL)[top:bottom, left:right], 1, constant_values=WALL)
    lying = np.where(inside, marks_of(level.hazards), FLOOR) if level.hazards else np.full(whole.shape, FLOOR)
    hazards = np.pad(lying[top:bottom, left:right], 1, constant_values=FLOOR)

    things = [moved(thing, 1 - left, 1 - top) for thing in level.things]
    things = [thing for thing in things if _stands(thing, marks)]
    walkable = marks == FLOOR
    for x, y in _cells(things, "crate"):
        walkable[y, x] = False
    walkable = _largest(_labels(walkable))
    if (count := int(walkable.sum())) < MIN_FLOOR_CELLS:
        raise refuse(f"the room has {count} joined floor cells, and needs at least {MIN_FLOOR_CELLS}", file)

    fixtures = _cells(things, "door") + _cells(things, "light")
    doorways = {side: _doorways(marks, walkable, fixtures, side) for side in SIDES}
    if sum(map(bool, doorways.values())) < 2:
        raise refuse(
            "doorways cannot be cut into the room; on at least two sides, let its floor reach the outer wall "
            "with no pit, low cover or crate between",
            file,
        )
    walls = _labels(marks == WALL)
    floor = tuple((int(x), int(y)) for y, x in np.argwhere(walkable))
    art = cut_out(level.scenery, (left - 1, top - 1), outer_wall=walls == walls[0, 0])
    return Room(level.name, file, marks, hazards, level.region, floor, tuple(things), doorways, art)


def _cells(things: list[Thing], wanted: ThingType) -> list[Cell]:
    return [cell_of(thing.at) for thing in things if thing.type == wanted]


def _stands(thing: Thing, marks: Marks) -> bool:
    x, y = cell_of(thing.at)
    return 0 <= y < marks.shape[0] and 0 <= x < marks.shape[1] and (marks[y, x] == FLOOR or thing.type == "light")


def _labels(cells: Cells) -> Tiles:
    grid = Grid(np.where(cells, 0, BLOCKS_WALK))
    return regions(grid).reshape(-1, grid.stride)[1:-1, 1:-1]


def _largest(labels: Tiles) -> Cells:
    sizes = np.bincount(labels.ravel(), minlength=2)[1:]
    found: Cells = labels == 1 + sizes.argmax()
    return found


def _inside(marks: Marks) -> Cells:
    """The room proper. Empty cells count as floor, so a room drawn in the middle of a map has floor outside it too."""
    labels = _labels(marks != WALL)
    at_edge = np.concatenate((labels[0], labels[-1], labels[:, 0], labels[:, -1]))
    enclosed, largest = _largest(np.where(np.isin(labels, at_edge), 0, labels)), _largest(labels)
    return enclosed if enclosed.sum() >= max(MIN_FLOOR_CELLS, largest.sum() // 20) else largest


def _doorways(marks: Marks, walkable: Cells, fixtures: list[Cell], side: Cell) -> tuple[Cut, ...]:
    """Straight cuts from one side that have wall on both hands and come out on free floor."""
    height, width = marks.shape
    dx, dy = side
    edge_x, edge_y = (width - 1) * (dx > 0), (height - 1) * (dy > 0)
    starts = [(edge_x, y) for y in range(1, height - 1)] if dx else [(x, edge_y) for x in range(1, width - 1)]
    cuts: list[Cut] = []
    for start_x, start_y in starts:
        line = [(start_x - dx * step, start_y - dy * step) for step in range(width if dx else height)]
        for depth, (x, y) in enumerate(line):
            if (x, y) in fixtures or not marks[y, x] == marks[y + dx, x + dy] == marks[y - dx, x - dy] == WALL:
                cuts += [tuple(line[:depth])] if walkable[y, x] and (x, y) not in fixtures else []
                break
    thinnest = min(map(len, cuts), default=0)
    return tuple(cut for cut in cuts if len(cut) <= thinnest + DEEPEST_DOORWAY)

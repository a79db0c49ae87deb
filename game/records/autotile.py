"""Chooses built-in tiles for terrain that comes without any: scenario maps, painted walls and generated corridors.

The renderer and the floor generator both need it, so it lives here and `game.view` has no terrain module.
`terrain_scenery` does the whole job. Its steps each give an array of tile numbers, with NONE where they draw nothing.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.ai.rng import mix
from game.records import tileset
from game.records.level import FLOOR, HAZARDS, LOW_COVER, PIT, WALL
from game.records.regions import region_named
from game.records.scenery import Scenery, Tile, TileLayer, pack_cells
from game.records.tileset import BLOB_MASKS, COLUMNS, NW, ROWS, SIDE_MASKS, SIDES, STEPS, TILE, N, S, W, tidy

NONE = -1
Cells = NDArray[np.bool_]
Marks = NDArray[np.str_]
Tiles = NDArray[np.int32]


@cache
def tiles_of(image: str, rows: int = ROWS) -> tuple[Tile, ...]:
    return tuple(Tile(image, (x * TILE, y * TILE, TILE, TILE)) for y in range(rows) for x in range(COLUMNS))


BUILT_IN_TILES = tiles_of(tileset.IMAGE)

_BLOB_PLACES = np.array([BLOB_MASKS.index(tidy(mask)) for mask in range(256)], np.int32)
_SIDE_PLACES = np.array([SIDE_MASKS.index(mask & SIDES) for mask in range(256)], np.int32)
_FLOOR_VARIANTS = np.array((0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7), np.int32)
_PILLAR_VARIANTS = [tileset.PILLARS[place] for place in (0, 0, 0, 1, 1, 2)]


def terrain_scenery(rows: Sequence[str], seed: int = 0, hazards: Sequence[str] = (), region: str = "") -> Scenery:
    """How a level's rows look in the built-in tileset. Changing one cell changes nothing more than two cells away."""
    marks = marks_of(rows)
    tiles = tiles_of(region_named(region).image)
    steps = [ground(marks, seed), litter(marks, seed)]
    if hazards:
        lying = marks_of(hazards)
        for name, run in tileset.HAZARDS.items():
            steps.append(joined(lying == HAZARDS[name], range(len(tiles) + run.start, len(tiles) + run.stop)))
        tiles += tiles_of(tileset.HAZARD_IMAGE, tileset.HAZARD_ROWS)
    steps += (shadows(marks), obstacles(marks, seed), trims(marks, seed))
    return Scenery(len(rows[0]), len(rows), tiles, tuple(map(layer_of, steps)))


def layer_of(tiles: Tiles) -> TileLayer:
    """A layer for a Scenery whose tiles start with those of a region."""
    return TileLayer(pack_cells((tiles + 1).astype(np.uint32)))


def marks_of(rows: Sequence[str]) -> Marks:
    """A level's rows as an array of single characters."""
    return np.array(rows).view("U1").reshape(len(rows), -1)


def rows_of(marks: Marks) -> tuple[str, ...]:
    return tuple(np.ascontiguousarray(marks).view(f"U{marks.shape[1]}").ravel().tolist())


def rolls(shape: tuple[int, ...], sides: int, *seed: int | str) -> Tiles:
    """A die roll for each cell that depends only on its place, so painting one wall changes nothing far from it."""
    ys, xs = np.indices(shape, dtype=np.uint32)
    value = xs * np.uint32(0x9E3779B1) + ys * np.uint32(0x85EBCA77) + np.uint32(mix(*seed) >> 32)
    for factor in (0x2C1B3C6D, 0x297A2D39):
        value = (value ^ value >> np.uint32(15)) * np.uint32(factor)
    found: Tiles = ((value >> np.uint32(12)) % np.uint32(sides)).astype(np.int32)
    return found


def neighbour_masks(cells: Cells, beyond: bool) -> Tiles:
    """For each cell, which of its eight neighbours are set. `beyond` stands for cells off the map."""
    height, width = cells.shape
    padded = np.pad(cells, 1, constant_values=beyond).astype(np.uint8)
    masks = np.zeros(cells.shape, np.uint8)
    for bit, (dx, dy) in enumerate(STEPS):
        masks |= padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] << np.uint8(bit)
    return masks.astype(np.int32)


def joined(cells: Cells, run: range, beyond: bool = False) -> Tiles:
    """Tiles from a run that has one for each neighbour mask, such as `tileset.MOSS`."""
    places = _BLOB_PLACES if len(run) == len(BLOB_MASKS) else _SIDE_PLACES
    return np.where(cells, run.start + places[neighbour_masks(cells, beyond)], NONE)


def scattered(cells: Cells, choices: Sequence[int], one_in: int, seed: int) -> Tiles:
    """One of the choices on about one in so many of the cells."""
    roll = rolls(cells.shape, len(choices) * one_in, seed, *choices)
    return np.where(cells & (roll < len(choices)), np.array(choices, np.int32)[roll % len(choices)], NONE)


def ground(marks: Marks, seed: int, material: str = "flagstone") -> Tiles:
    return tileset.FLOORS[material].start + _FLOOR_VARIANTS[rolls(marks.shape, len(_FLOOR_VARIANTS), seed, material)]


def litter(marks: Marks, seed: int) -> Tiles:
    """Rubble and weeds gather along walls; open floor has only the odd crack."""
    decals, floor = tileset.DECALS, marks == FLOOR
    by_wall = neighbour_masks(marks == WALL, False) != 0
    gathered = scattered(floor, [*decals["rubble"], *decals["tufts"]], 5, seed)
    return np.where(by_wall, gathered, scattered(floor, decals["cracks"], 24, seed))


def shadows(marks: Marks) -> Tiles:
    walls = marks == WALL
    square = walls & ~_pillars(walls)
    masks = neighbour_masks(square, False)
    above, beside = masks & N != 0, masks & W != 0
    cases = [square, above & beside, above, beside, masks & NW != 0]
    return np.select(cases, [NONE, *(tileset.SHADOWS[place] for place in (2, 0, 1, 3))], NONE).astype(np.int32)


def obstacles(marks: Marks, seed: int) -> Tiles:
    """Walls, pits and low cover. A wall cell that touches no other is a pillar."""
    walls = marks == WALL
    tiles = np.maximum(joined(marks == PIT, tileset.PITS), joined(marks == LOW_COVER, tileset.COVER))
    tiles = np.maximum(tiles, joined(walls, tileset.WALLS, beyond=True))
    pillars = _pillars(walls)
    return np.where(pillars, scattered(pillars, _PILLAR_VARIANTS, 1, seed), tiles)


def trims(marks: Marks, seed: int) -> Tiles:
    walls = marks == WALL
    fronts = walls & (neighbour_masks(walls, True) & S == 0) & ~_pillars(walls)
    return scattered(fronts, tileset.TRIMS, 4, seed)


def _pillars(walls: Cells) -> Cells:
    alone: Cells = walls & (neighbour_masks(walls, True) == 0)
    return alone

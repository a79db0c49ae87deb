"""Shapes from Tiled's collision editor, put where their tile is drawn. Results are in cells."""

from collections.abc import Callable, Iterator

import numpy as np

from game.content.tiled.barriers import Cell, is_barrier, span
from game.content.tiled.convention import collision_terrain
from game.content.tiled.reader import Map, MapObject, MapTile
from game.content.tiled.shape_work import ShapeWork
from game.content.tiled.shapes import Shape, through
from game.records.scenery import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from game.records.units import Point, cell_of

Marked = tuple[str, Shape]  # With its mark of terrain.

CELL = (1.0, 1.0)  # A cell's size, to these shapes.
_SMALLEST = 0.5  # Cells. A smaller shape in a tile's corner is a speck.
_REACH = 64  # Cells. A tile is not drawn further than this from its own.


def in_first_cell(tiled: Map, tile: MapTile) -> Iterator[Marked]:
    """For a tile painted in the cell (0, 0). It stands on that cell's bottom-left corner."""
    if not tile.picture:
        return
    natural = tile.picture.rect[2:]
    width, height = (tiled.tile_width, tiled.tile_height) if tile.style.fills_cell else natural
    left, down = tile.style.offset[0] * width / natural[0], tile.style.offset[1] * height / natural[1]
    if tile.flips & FLIP_DIAGONAL:
        width, height = height, width
    top = tiled.tile_height - height + down
    yield from _placed(tile, lambda x, y: tiled.in_cells((left + x * width, top + y * height)))


def footprint(shape: Shape, work: ShapeWork, line: int | None) -> set[Cell]:
    """The cells that a painted tile's shape takes, counted from the tile's own."""
    first, last = (-_REACH, -_REACH), (_REACH, _REACH)
    columns, rows = work.window(shape, CELL, first, last, line)
    cells = {(columns[x], rows[y]) for y, x in np.argwhere(shape.centres(CELL, columns, rows)).tolist()}
    outline = shape.outline()
    if not cells or is_barrier(outline, covers_a_centre=True):
        cells |= {cut.near for cut in work.cuts(outline, first, last, line) if cells.isdisjoint(cut)}
    if not cells and rows and columns and span(outline) >= _SMALLEST:
        cells.add(cell_of(shape.centre))
    return cells


def on_object(tiled: Map, entry: MapObject) -> Iterator[Marked]:
    """For a tile object, which may be stretched and turned."""
    tile, frame = tiled.tiles[entry.tile], entry.shape
    if not tile.picture:
        return
    width, height = frame.size
    left = frame.box[0] + tile.style.offset[0] * width / tile.picture.rect[2]
    top = frame.box[1] + tile.style.offset[1] * height / tile.picture.rect[3]
    yield from _placed(tile, lambda x, y: tiled.in_cells(frame.placed((left + x * width, top + y * height))))


def _placed(tile: MapTile, place: Callable[[float, float], Point]) -> Iterator[Marked]:
    """`place` takes a point as shares of the tile's width and height, after its flips."""
    assert tile.picture
    width, height = tile.picture.rect[2:]

    def moved(point: Point) -> Point:
        x, y = point[0] / width, point[1] / height
        if tile.flips & FLIP_DIAGONAL:
            x, y = y, x
        x, y = place(1 - x if tile.flips & FLIP_X else x, 1 - y if tile.flips & FLIP_Y else y)
        return round(x, 9), round(y, 9)  # So that an edge through a cell's centre stays on it.

    for name, shape in tile.collision:
        if (mark := collision_terrain(tile, name)) and (outline := shape.outline()):
            yield mark, through(tuple(map(moved, outline)), closed=shape.form != "polyline")

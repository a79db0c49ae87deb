"""A map's visible layers as Scenery."""

from collections.abc import Container
from typing import get_args

import numpy as np

from game.ai.problems import Problem
from game.content.tiled.document import word
from game.content.tiled.reader import Map, MapLayer, MapObject
from game.content.tiled.tilesets import Picture, Style
from game.records.scenery import (
    MAX_LENGTH,
    MAX_TILES,
    Frame,
    ImageLayer,
    Layer,
    RenderOrder,
    Scenery,
    Sprite,
    SpriteLayer,
    Tile,
    TileLayer,
    pack_cells,
)
from game.records.units import Point

_ORDERS: dict[str, RenderOrder] = {order: order for order in get_args(RenderOrder)}


def map_scenery(tiled: Map, things: Container[int]) -> Scenery | None:
    """None if the map shows nothing. Objects whose `id()` is in `things` are left for the game to draw."""
    builder = _Builder(tiled, things)
    layers = tuple(filter(None, (builder.layer(layer) for layer in tiled.layers if layer.look.visible)))
    document = tiled.document
    if len(builder.tiles) > MAX_TILES:
        raise document.refuse(document.root, f"the map uses more than the limit of {MAX_TILES:,} different tiles")
    if not builder.tiles:
        return None
    background = document.colour(document.root, "backgroundcolor")
    order = _ORDERS.get(word(document.root, "renderorder"), "right-down")
    aspect = tiled.tile_width / tiled.tile_height
    return Scenery(tiled.width, tiled.height, tuple(builder.tiles), layers, background, order, aspect)


def missing_tiles(tiled: Map) -> list[Problem]:
    """A warning for each layer with tiles that no tileset has, as happens when a tileset's image is cut down."""
    warnings = []
    for layer in tiled.layers:
        used = [entry.tile for entry in layer.objects] if layer.cells is None else np.unique(layer.cells).tolist()
        if lost := [tiled.tiles[index].gid for index in used if index and not tiled.tiles[index].picture]:
            message = f"layer '{layer.look.name}' uses tile {min(lost)}, which no tileset has; it is not drawn"
            warnings.append(Problem(message, tiled.document.file, layer.look.line))
    return warnings


class _Builder:
    def __init__(self, tiled: Map, things: Container[int]) -> None:
        self.tiles: list[Tile] = []
        self._map, self._things = tiled, things
        self._numbers: dict[Tile, int] = {}
        self._cells: dict[int, int] = {}

    def layer(self, layer: MapLayer) -> Layer | None:
        look = layer.look
        red, green, blue, alpha = (round(255 * channel) for channel in look.tint)
        tint, offset = (red, green, blue, alpha), self._place(look.offset)
        if layer.cells is not None:
            table = np.zeros(len(self._map.tiles), np.uint32)
            for index in np.unique(layer.cells).tolist():
                table[index] = self._cell(index)
            return TileLayer(pack_cells(table[layer.cells]), look.name, offset, tint)
        if look.picture:
            return ImageLayer(self._number(self._tile(look.picture, Style())), look.name, offset, tint, look.repeat)
        shown = [entry for entry in layer.objects if entry.opacity and id(entry) not in self._things]
        if look.top_down:
            shown.sort(key=lambda entry: entry.shape.pivot[1])
        sprites = tuple(filter(None, map(self._sprite, shown)))
        return SpriteLayer(sprites, look.name, tint) if sprites else None

    def _cell(self, index: int) -> int:
        if index not in self._cells:
            tiles, cell = self._map.tiles, 0
            tile = tiles[index]
            if tile.picture:
                frames = tuple(
                    Frame(self._number(self._tile(picture, tile.style)), milliseconds)
                    for shown, milliseconds in tile.frames
                    if (picture := tiles[shown].picture)
                )
                cell = self._number(self._tile(tile.picture, tile.style, frames)) | tile.flips
            self._cells[index] = cell
        return self._cells[index]

    def _tile(self, picture: Picture, style: Style, frames: tuple[Frame, ...] = ()) -> Tile:
        natural = size = (float(picture.rect[2]), float(picture.rect[3]))
        x, y = style.offset
        if style.fills_cell:
            cell = (self._map.tile_width, self._map.tile_height)
            size = _fitted(natural, cell, style)
            x = x * size[0] / natural[0] + (cell[0] - size[0]) / 2
            y = y * size[1] / natural[1] - (cell[1] - size[1]) / 2
        return Tile(picture.key, picture.rect, self._extent(size), self._place((x, y)), picture.colour_key, frames)

    def _number(self, tile: Tile) -> int:
        if tile not in self._numbers:
            self.tiles.append(tile)
            self._numbers[tile] = len(self.tiles)
        return self._numbers[tile]

    def _sprite(self, entry: MapObject) -> Sprite | None:
        tile, shape = self._map.tiles[entry.tile], entry.shape
        if not tile.picture:
            return None
        natural = tile.picture.rect[2:]
        size = _fitted(natural, shape.size, tile.style)
        # The tileset's offset grows and turns with the object.
        x, y = ((shape.box[i] + shape.box[i + 2]) / 2 + tile.style.offset[i] * size[i] / natural[i] for i in (0, 1))
        centre = self._place(shape.placed((x, y)))
        return Sprite(self._cell(entry.tile), centre, self._extent(size), shape.degrees, round(255 * entry.opacity))

    def _place(self, pixels: Point) -> Point:
        x, y = (min(max(length, -MAX_LENGTH), MAX_LENGTH) for length in self._map.in_cells(pixels))
        return x, y

    def _extent(self, pixels: Point) -> Point:
        width, height = self._place(pixels)
        return max(width, 1 / MAX_LENGTH), max(height, 1 / MAX_LENGTH)


def _fitted(natural: Point, room: Point, style: Style) -> Point:
    if not style.keeps_aspect:
        return room
    scale = min(room[0] / natural[0], room[1] / natural[1])
    return natural[0] * scale, natural[1] * scale

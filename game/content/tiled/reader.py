"""pytmx reads the normalised map, and its answers are put in typed records."""

import os
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.content.tiled.document import Document
from game.content.tiled.normalise import Look, Normalised, normalise
from game.content.tiled.plain_xml import custom_properties
from game.content.tiled.shapes import Shape
from game.content.tiled.templates import Collision
from game.content.tiled.tilesets import Picture, Style
from game.records.bundle import Bundle
from game.records.scenery import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from game.records.units import Point


@dataclass(frozen=True)
class MapTile:
    """A tile in one of its flips."""

    gid: int  # As Tiled numbers it.
    flips: int
    picture: Picture | None  # None: no tileset has this tile.
    style: Style
    type: str
    properties: dict[str, str]
    frames: tuple[tuple[int, int], ...]  # An index into `Map.tiles`, and milliseconds.
    collision: Collision = ()


@dataclass(frozen=True)
class MapObject:
    id: int
    name: str
    type: str
    properties: dict[str, str]
    shape: Shape
    tile: int  # An index into `Map.tiles`; 0 for none.
    opacity: float  # 0 if hidden.
    line: int

    def __str__(self) -> str:
        return f"object '{self.name}'" if self.name else f"object {self.id}" if self.id else "an object"


@dataclass(frozen=True)
class MapLayer:
    look: Look
    cells: NDArray[np.int32] | None = None  # Indices into `Map.tiles`.
    objects: tuple[MapObject, ...] = ()


@dataclass(frozen=True)
class Map:
    document: Document
    width: int
    height: int
    tile_width: int
    tile_height: int
    tiles: list[MapTile]  # The first stands for an empty cell.
    layers: list[MapLayer]  # Back to front.

    def in_cells(self, pixels: Point) -> Point:
        return pixels[0] / self.tile_width + 0.0, pixels[1] / self.tile_height + 0.0


def read_map(bundle: Bundle, document: Document) -> Map:
    plain = normalise(bundle, document)
    # Imported late, because pytmx imports pygame, which is slow to load and prints a banner.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx

    def image_loader(index: str, *_: object, **__: object) -> Callable[..., Picture]:
        picture = plain.tilesets.pictures[int(index)]
        return lambda rect=picture.rect, _flags=None: replace(picture, rect=rect)

    tmx = pytmx.TiledMap(image_loader=image_loader, invert_y=False)
    tmx.filename = ""
    tmx.parse_xml(plain.root)

    tiles = _tiles(tmx, plain)
    layers = [MapLayer(look) for look in plain.looks]
    for layer in tmx.layers:
        look = plain.looks[layer.id]
        if isinstance(layer, pytmx.TiledTileLayer):
            layers[layer.id] = MapLayer(look, cells=np.array(layer.data, np.int32))
            layer.data = None  # pytmx's records refer to each other, so these lists would outlive the map.
        else:
            layers[layer.id] = MapLayer(look, objects=tuple(_object(entry, look, tiles) for entry in layer))
    return Map(document, tmx.width, tmx.height, tmx.tilewidth, tmx.tileheight, tiles, layers)


def _tiles(tmx: Any, plain: Normalised) -> list[MapTile]:
    tilesets = plain.tilesets
    tiles = [MapTile(0, 0, None, Style(), "", {}, ())] * int(tmx.maxgid)
    first_gids = sorted(tilesets.styles)
    styles = [Style(), *(tilesets.styles[first] for first in first_gids)]
    for gid, variants in tmx.gidmap.items():
        # An animation may register a tile after its properties were handed out, so look through all its flips.
        read: Any = next(filter(None, (tmx.get_tile_properties_by_gid(index) for index, _ in variants)), {})
        picture = next(filter(None, (tmx.images[index] for index, _ in variants)), None)
        for index, flags in variants:
            flips = sum(bit for bit, flipped in zip((FLIP_X, FLIP_Y, FLIP_DIAGONAL), flags, strict=True) if flipped)
            style, frames = styles[bisect_right(first_gids, gid)], tuple(read.get("frames", ()))
            tiles[index] = MapTile(
                gid,
                flips,
                picture,
                style,
                read.get("type", ""),
                custom_properties(read),
                frames,
                plain.collisions.get(gid, ()),
            )
    return tiles


def _object(read: Any, look: Look, tiles: list[MapTile]) -> MapObject:
    tile = tiles[read.gid]
    points = tuple((x - read.x, y - read.y) for x, y in getattr(read, "points", ()))
    width, height = (0.0, 0.0) if read.shape == "point" else (read.width, read.height)
    if tile.picture:
        width, height = width or tile.picture.rect[2], height or tile.picture.rect[3]
    left, top = (-tile.style.anchor[0] * width, -tile.style.anchor[1] * height) if read.gid else (0.0, 0.0)
    xs, ys = zip(*(points or ((left, top), (left + width, top + height))), strict=True)
    pivot = (read.x + look.offset[0], read.y + look.offset[1])
    return MapObject(
        read.id,
        read.name or "",
        read.type or tile.type,
        custom_properties(read.properties),
        Shape(read.shape, pivot, read.rotation % 360, (min(xs), min(ys), max(xs), max(ys)), points),
        read.gid,
        min(max(read.opacity, 0.0), 1.0) if read.visible else 0.0,
        int(read.line),
    )

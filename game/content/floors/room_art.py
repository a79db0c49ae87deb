"""The part of a room's scenery that it keeps on a floor. Its outer wall is redrawn, since doorways change it."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from game.records import tileset
from game.records.autotile import BUILT_IN_TILES, Cells
from game.records.regions import BUILT_IN_IMAGES, REGIONS
from game.records.scenery import TILE_BITS, ImageLayer, Scenery, Sprite, SpriteLayer, Tile, TileLayer
from game.records.scenery import Cells as Numbers

_RUNS_REDRAWN = (tileset.WALLS, tileset.PITS, tileset.COVER, tileset.PILLARS, tileset.SHADOWS, tileset.TRIMS)
_REDRAWN = frozenset(BUILT_IN_TILES[index] for run in _RUNS_REDRAWN for index in run)


@dataclass(frozen=True, eq=False)
class RoomArt:
    tiles: tuple[Tile, ...]
    layers: tuple[tuple[TileLayer, Numbers] | SpriteLayer, ...]  # Back to front, measured from the room's corner.
    foreign: Cells  # Where another tileset is used, which then draws its own walls, pits and cover.


def cut_out(scenery: Scenery | None, corner: tuple[int, int], outer_wall: Cells) -> RoomArt:
    """The art of a room whose top-left cell is at `corner` in its map. That may be one cell off the map."""
    foreign = np.zeros(outer_wall.shape, np.bool_)
    if scenery is None:
        return RoomArt((), (), foreign)
    (left, top), (height, width) = corner, outer_wall.shape
    is_foreign = np.array([False, *(tile.image not in BUILT_IN_IMAGES for tile in scenery.tiles)])
    is_redrawn = np.array([False, *(in_style_of(tileset.IMAGE, tile) in _REDRAWN for tile in scenery.tiles)])
    layers: list[tuple[TileLayer, Numbers] | SpriteLayer] = []
    for layer in scenery.layers:
        if isinstance(layer, TileLayer):
            cells = np.pad(scenery.cells(layer), 1)[top + 1 : top + 1 + height, left + 1 : left + 1 + width].copy()
            numbers = cells & TILE_BITS
            cells[is_redrawn[numbers] | (is_foreign[numbers] & outer_wall)] = 0
            foreign |= is_foreign[cells & TILE_BITS]
            layers += [(layer, cells)] if cells.any() else []
        else:
            sprites = [_as_sprite(layer, scenery)] if isinstance(layer, ImageLayer) else layer.sprites
            placed = (replace(sprite, centre=(sprite.centre[0] - left, sprite.centre[1] - top)) for sprite in sprites)
            layers.append(SpriteLayer(tuple(s for s in placed if _fits(s, width, height)), layer.name, layer.tint))
    return RoomArt(scenery.tiles, tuple(layers), foreign)


def in_style_of(image: str, tile: Tile) -> Tile:
    """A tile of any region's tileset as its match in another's. Other tiles stay as they are."""
    return replace(tile, image=image) if any(tile.image == region.image for region in REGIONS.values()) else tile


def _as_sprite(layer: ImageLayer, scenery: Scenery) -> Sprite:
    width, height = scenery.tiles[layer.tile - 1].size
    return Sprite(layer.tile, (layer.offset[0] + width / 2, layer.offset[1] + height / 2), (width, height))


def _fits(sprite: Sprite, width: int, height: int) -> bool:
    """Whether it stays off the neighbouring rooms, give or take a cell."""
    (x, y), (across, down) = sprite.centre, sprite.size
    return across / 2 - 1 <= x <= width + 1 - across / 2 and down / 2 - 1 <= y <= height + 1 - down / 2

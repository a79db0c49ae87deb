"""A floor's scenery: each room's own art, between built-in ground below and freshly joined walls above."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from game.content.floors.plan import Site
from game.content.floors.room_art import in_style_of
from game.records import autotile
from game.records.autotile import NONE, Marks, layer_of, tiles_of
from game.records.scenery import (
    TILE_BITS,
    Cells,
    Colour,
    Frame,
    Layer,
    Scenery,
    SpriteLayer,
    Tile,
    TileLayer,
    pack_cells,
)
from game.records.units import Point

_FLIP_BITS = np.uint32(0xFFFFFFFF ^ TILE_BITS)


def floor_scenery(marks: Marks, sites: Sequence[Site], image: str, seed: int) -> Scenery:
    """`image` is the region's tileset."""
    foreign = np.zeros(marks.shape, np.bool_)
    for site in sites:
        foreign[site.area] = site.room.art.foreign
    tiles = list(tiles_of(image))
    below = (autotile.ground(marks, seed), autotile.litter(marks, seed))
    above = (autotile.shadows(marks), autotile.obstacles(marks, seed), autotile.trims(marks, seed))
    layers = (
        *map(layer_of, below),
        *_room_layers(marks, sites, image, tiles),
        *(layer_of(np.where(foreign, NONE, step)) for step in above),
    )
    return Scenery(marks.shape[1], marks.shape[0], tuple(tiles), layers)


def _room_layers(marks: Marks, sites: Sequence[Site], image: str, tiles: list[Tile]) -> list[Layer]:
    """Rooms share a layer where theirs have the same depth, offset and tint. New tiles are added to `tiles`."""
    known = {tile: number for number, tile in enumerate(tiles, 1)}
    sheets: dict[tuple[int, Point, Colour], Cells] = {}
    layers: list[tuple[int, Layer]] = []
    for site in sites:
        numbers = _renumber([in_style_of(image, tile) for tile in site.room.art.tiles], tiles, known)
        for depth, layer in enumerate(site.room.art.layers):
            if isinstance(layer, SpriteLayer):
                layers.append((depth, _placed(layer, site, numbers)))
            else:
                look, cells = layer
                sheet = sheets.setdefault((depth, look.offset, look.tint), np.zeros(marks.shape, np.uint32))
                sheet[site.area] = numbers[cells & TILE_BITS] | cells & _FLIP_BITS
    layers += (
        (depth, TileLayer(pack_cells(cells), "", offset, tint)) for (depth, offset, tint), cells in sheets.items()
    )
    return [layer for _, layer in sorted(layers, key=lambda pair: pair[0])]


def _renumber(own: Sequence[Tile], tiles: list[Tile], known: dict[Tile, int]) -> Cells:
    """For each of a room's tile numbers, the number of that tile on the floor."""
    numbers = [0]
    for tile in own:
        # An animation's frames always come before it.
        frames = tuple(Frame(numbers[frame.tile], frame.milliseconds) for frame in tile.frames)
        shared = replace(tile, frames=frames)
        if shared not in known:
            tiles.append(shared)
            known[shared] = len(tiles)
        numbers.append(known[shared])
    return np.array(numbers, np.uint32)


def _placed(layer: SpriteLayer, site: Site, numbers: Cells) -> SpriteLayer:
    sprites = tuple(
        replace(
            sprite,
            tile=int(numbers[sprite.tile & TILE_BITS]) | sprite.tile & ~TILE_BITS,
            centre=(sprite.centre[0] + site.x, sprite.centre[1] + site.y),
        )
        for sprite in layer.sprites
    )
    return replace(layer, sprites=sprites)

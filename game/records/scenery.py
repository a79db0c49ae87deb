"""How a map looks. Lengths are in cells, so scenery from maps with different tile sizes can be mixed.

Every field is bounded and every index is checked when a Scenery is made or decoded, so one from a replay or from the
network is safe to draw.
"""

import zlib
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.records.units import MAX_MAP_SIDE

# A cell is 0 for nothing, or 1 + an index into `Scenery.tiles`, with these bits on top. The diagonal flip comes first.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1

MAX_TILES = 65_536
MAX_LAYERS = 1000
MAX_LAYER_CELLS = 32 * MAX_MAP_SIDE * MAX_MAP_SIDE  # Over all tile layers.
MAX_SPRITES = 20_000
MAX_IMAGE_SIDE = 16_384
MAX_LENGTH = 1e6
MAX_FRAME_MS = 1 << 31

Cells = NDArray[np.uint32]
_Byte = Annotated[int, Meta(ge=0, le=255)]
_Pixels = Annotated[int, Meta(ge=0, le=MAX_IMAGE_SIDE)]
_Length = Annotated[float, Meta(ge=-MAX_LENGTH, le=MAX_LENGTH)]
_Extent = Annotated[float, Meta(gt=0, le=MAX_LENGTH)]
_Side = Annotated[int, Meta(ge=1, le=MAX_MAP_SIDE)]
_Cell = Annotated[int, Meta(ge=1, le=0xFFFFFFFF)]

Colour = tuple[_Byte, _Byte, _Byte, _Byte]
WHITE = (255, 255, 255, 255)
RenderOrder = Literal["right-down", "right-up", "left-down", "left-up"]


class Frame(Struct, frozen=True, array_like=True):
    tile: _Cell  # Numbered from 1, as in a cell.
    milliseconds: Annotated[int, Meta(ge=0, le=MAX_FRAME_MS)]


class Tile(Struct, frozen=True, omit_defaults=True):
    """A piece of an image. In a tile layer it stands on the bottom-left corner of its cell."""

    image: str  # A Bundle key.
    rect: tuple[_Pixels, _Pixels, _Pixels, _Pixels]  # Left, top, width and height in the image.
    size: tuple[_Extent, _Extent] = (1.0, 1.0)
    offset: tuple[_Length, _Length] = (0.0, 0.0)
    colour_key: Colour | None = None  # Pixels of this colour are clear.
    frames: tuple[Frame, ...] = ()


class TileLayer(Struct, frozen=True, omit_defaults=True, tag="tiles"):
    packed: bytes  # See `pack_cells` and `Scenery.cells`.
    name: str = ""
    offset: tuple[_Length, _Length] = (0.0, 0.0)
    tint: Colour = WHITE  # Multiplies every pixel; its alpha is the layer's opacity.


class Sprite(Struct, frozen=True, array_like=True):
    """A tile stretched to `size`, then turned clockwise about its centre."""

    tile: _Cell
    centre: tuple[_Length, _Length]
    size: tuple[_Extent, _Extent]
    degrees: Annotated[float, Meta(ge=0, le=360)] = 0.0
    opacity: _Byte = 255


class SpriteLayer(Struct, frozen=True, omit_defaults=True, tag="sprites"):
    sprites: tuple[Sprite, ...]  # Back to front.
    name: str = ""
    tint: Colour = WHITE


class ImageLayer(Struct, frozen=True, omit_defaults=True, tag="image"):
    tile: _Cell
    name: str = ""
    offset: tuple[_Length, _Length] = (0.0, 0.0)  # Of its top-left corner.
    tint: Colour = WHITE
    repeat: tuple[bool, bool] = (False, False)


Layer = TileLayer | SpriteLayer | ImageLayer


def pack_cells(cells: Cells) -> bytes:
    """Rows of cells as little-endian uint32, compressed with zlib."""
    return zlib.compress(cells.astype("<u4").tobytes())


class Scenery(Struct, frozen=True, omit_defaults=True):
    """Layers of tiles and pictures, back to front. Hidden layers are left out."""

    width: _Side
    height: _Side
    tiles: Annotated[tuple[Tile, ...], Meta(max_length=MAX_TILES)]
    layers: Annotated[tuple[Layer, ...], Meta(max_length=MAX_LAYERS)]
    background: Colour | None = None
    order: RenderOrder = "right-down"  # Decides which of two overlapping tiles is on top.
    aspect: Annotated[float, Meta(ge=1 / MAX_IMAGE_SIDE, le=MAX_IMAGE_SIDE)] = 1.0  # A cell's width over its height.

    def __post_init__(self) -> None:
        grids = [layer for layer in self.layers if isinstance(layer, TileLayer)]
        sprites = [sprite for layer in self.layers if isinstance(layer, SpriteLayer) for sprite in layer.sprites]
        if len(grids) * self.width * self.height > MAX_LAYER_CELLS or len(sprites) > MAX_SPRITES:
            raise ValueError("the scenery has too many layers or sprites")
        used = [frame.tile for tile in self.tiles for frame in tile.frames]
        used += (sprite.tile & TILE_BITS for sprite in sprites)
        used += (layer.tile for layer in self.layers if isinstance(layer, ImageLayer))
        used += filter(None, (int((self.cells(layer) & TILE_BITS).max()) for layer in grids))
        if not all(1 <= number <= len(self.tiles) for number in used):
            raise ValueError("the scenery uses a tile that it does not have")

    def cells(self, layer: TileLayer) -> Cells:
        """A layer's cells, indexed [row, column]. The array is read-only."""
        size = 4 * self.width * self.height
        try:
            data = zlib.decompressobj().decompress(layer.packed, size + 1)
        except zlib.error:
            data = b""
        if len(data) != size:
            raise ValueError("a layer of the scenery does not fit its size")
        return np.frombuffer(data, "<u4").reshape(self.height, self.width)

    def images(self) -> list[str]:
        """The Bundle keys that are needed to draw it, sorted."""
        return sorted({tile.image for tile in self.tiles})

"""A Scenery's tiles flipped, scaled, turned and tinted, ready to blit. Their alpha is premultiplied."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pygame
from PIL import Image

from game.content.tiled.images import ImageReader
from game.records.bundle import Bundle
from game.records.scenery import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_BITS, WHITE, Colour, Scenery

_Kept = TypeVar("_Kept")
_FLIPS = (
    (FLIP_DIAGONAL, Image.Transpose.TRANSPOSE),
    (FLIP_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)
# A larger stamp, such as a backdrop, is made a piece at a time.
_LARGEST_WHOLE = 512 * 512


class PixelCache(Generic[_Kept]):
    """Keeps the most recently used pictures, up to a number of pixels."""

    def __init__(self, budget: int, size_of: Callable[[_Kept], tuple[int, int]]) -> None:
        self.budget, self.pixels = budget, 0
        self._size_of = size_of
        self._kept: OrderedDict[Hashable, _Kept] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], _Kept]) -> _Kept:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        made = self._kept[key] = make()
        self.pixels += self._cost(made)
        while self.pixels > self.budget and len(self._kept) > 1:
            self.pixels -= self._cost(self._kept.popitem(last=False)[1])
        return made

    def _cost(self, picture: _Kept) -> int:
        return max(256, math.prod(self._size_of(picture)))  # Even a tiny picture has its overheads.


class Stamp(NamedTuple):
    cell: int  # A tile's number and flips.
    width: int  # On the screen, before it is turned.
    height: int
    tint: Colour
    degrees: float = 0.0


class Stamps:
    def __init__(self, scenery: Scenery, bundle: Bundle) -> None:
        self._scenery = scenery
        reader = ImageReader()
        self._images = {key: reader.rgba(bundle, key) for key in scenery.images()}
        self._sources = PixelCache[Image.Image](64 << 20, lambda image: image.size)
        self._surfaces = PixelCache[pygame.Surface](8 << 20, pygame.Surface.get_size)

    def size(self, stamp: Stamp) -> tuple[int, int]:
        """Of the box that holds it once it is turned."""
        if not stamp.degrees:
            return stamp.width, stamp.height
        cos, sin = map(abs, _cos_sin(stamp.degrees))
        aspect = self._scenery.aspect
        width, height = stamp.width * cos + stamp.height * sin / aspect, stamp.width * sin * aspect + stamp.height * cos
        return math.ceil(width), math.ceil(height)

    def whole(self, stamp: Stamp) -> pygame.Surface | None:
        """None if it is too large to keep."""
        width, height = self.size(stamp)
        if width * height > _LARGEST_WHOLE:
            return None
        return self._surfaces.get(stamp, lambda: self._piece(stamp, 0, 0, width, height))

    def blit(self, chunk: pygame.Surface, stamp: Stamp, x: int, y: int) -> None:
        width, height = self.size(stamp)
        left, top, right, bottom = max(0, -x), max(0, -y), min(width, chunk.width - x), min(height, chunk.height - y)
        if left >= right or top >= bottom:
            return
        if (picture := self.whole(stamp)) is None:
            picture, x, y = self._piece(stamp, left, top, right, bottom), x + left, y + top
        chunk.blit(picture, (x, y), special_flags=pygame.BLEND_PREMULTIPLIED)

    def _piece(self, stamp: Stamp, left: int, top: int, right: int, bottom: int) -> pygame.Surface:
        source = self._sources.get(stamp.cell, lambda: self._source(stamp.cell))
        # Shrinking averages pixels; enlarging repeats them, which keeps pixel art crisp.
        shrunk = (min(source.width, stamp.width), min(source.height, stamp.height))
        if shrunk != source.size:
            full = source
            source = self._sources.get((stamp.cell, shrunk), lambda: full.resize(shrunk, Image.Resampling.BOX))
        matrix = self._to_source(stamp, source.size, left, top)
        piece = source.transform((right - left, bottom - top), Image.Transform.AFFINE, matrix, Image.Resampling.NEAREST)
        pixels = np.frombuffer(piece.tobytes(), np.uint8).reshape(-1, 4)
        if stamp.tint != WHITE:
            *colour, alpha = (channel / 255 for channel in stamp.tint)
            pixels = (pixels * [*(channel * alpha for channel in colour), alpha] + 0.5).astype(np.uint8)
        return pygame.image.frombytes(pixels[:, (2, 1, 0, 3)].tobytes(), piece.size, "BGRA")

    def _to_source(self, stamp: Stamp, source: tuple[int, int], left: int, top: int) -> tuple[float, ...]:
        """The affine map from a piece's pixels to the source's. Tiles turn before non-square cells are stretched."""
        cos, sin = _cos_sin(stamp.degrees)
        across, down, aspect = source[0] / stamp.width, source[1] / stamp.height, self._scenery.aspect
        a, b, d, e = cos * across, sin / aspect * across, -sin * aspect * down, cos * down
        width, height = self.size(stamp)
        x, y = left - width / 2, top - height / 2
        # The nudge settles pixels that fall exactly between two of the source's, the same way in every piece.
        return a, b, a * x + b * y + source[0] / 2 + 1e-6, d, e, d * x + e * y + source[1] / 2 + 1e-6

    def _source(self, cell: int) -> Image.Image:
        tile = self._scenery.tiles[(cell & TILE_BITS) - 1]
        sheet = self._images[tile.image]
        left, top, width, height = tile.rect
        right, bottom = min(left + width, sheet.width), min(top + height, sheet.height)
        if left >= right or top >= bottom:
            return Image.new("RGBa", (1, 1))
        image = sheet.crop((left, top, right, bottom))
        if tile.colour_key:
            pixels = np.array(image)
            pixels[(pixels[..., :3] == tile.colour_key[:3]).all(axis=2)] = 0
            image = Image.fromarray(pixels)
        for bit, flip in _FLIPS:
            if cell & bit:
                image = image.transpose(flip)
        return image.convert("RGBa")


def _cos_sin(degrees: float) -> tuple[float, float]:
    return round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)

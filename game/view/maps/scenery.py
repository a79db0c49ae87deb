"""Draws a map's Scenery as Tiled does, from chunks that are drawn once and kept."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate

import pygame

from game.records.bundle import Bundle
from game.records.scenery import Scenery
from game.view.maps.scenery_layers import Frames, place_layer
from game.view.maps.scenery_stamps import PixelCache, Stamps

CHUNK_PX = 256
CACHE_PIXELS = 16 << 20


class SceneryPainter:
    """A cell is a square of `tile_px` pixels. A missing or damaged image raises BadInput here, never in `draw`."""

    def __init__(self, scenery: Scenery, bundle: Bundle, tile_px: int) -> None:
        stamps = Stamps(scenery, bundle)
        self._scenery = scenery
        self._bounds = pygame.Rect(0, 0, scenery.width * tile_px, scenery.height * tile_px)
        self._layers = [place_layer(scenery, layer, stamps, tile_px) for layer in scenery.layers]
        self._chunks = PixelCache[pygame.Surface](CACHE_PIXELS, pygame.Surface.get_size)
        # For each animated tile, when each of its frames ends.
        self._frame_ends = {
            number: list(accumulate(frame.milliseconds for frame in tile.frames))
            for number, tile in enumerate(scenery.tiles, 1)
            if tile.frames
        }
        self._animated_in: dict[tuple[int, int], tuple[int, ...]] = {}

    @property
    def cached_pixels(self) -> int:
        return self._chunks.pixels

    def draw(self, surface: pygame.Surface, origin: tuple[int, int], seconds: float) -> None:
        """`origin` is the map pixel at the surface's top-left. Where the map shows nothing, the surface is kept."""
        view = surface.get_clip().move(origin).clip(self._bounds)
        if not view:
            return
        self._chunks.budget = max(CACHE_PIXELS, 2 * (view.width + 2 * CHUNK_PX) * (view.height + 2 * CHUNK_PX))
        frames: dict[int, int] = {}
        for y in range(view.top - view.top % CHUNK_PX, view.bottom, CHUNK_PX):
            for x in range(view.left - view.left % CHUNK_PX, view.right, CHUNK_PX):
                animated = self._animated(x, y)
                for number in animated:
                    if number not in frames:
                        frames[number] = self._frame(number, seconds)
                key = (x, y, *(frames[number] for number in animated))
                chunk = self._chunks.get(key, partial(self._chunk, x, y, frames))
                blend = pygame.BLEND_PREMULTIPLIED if chunk.get_flags() & pygame.SRCALPHA else 0
                surface.blit(chunk, (x - origin[0], y - origin[1]), None, blend)

    def _area(self, x: int, y: int) -> pygame.Rect:
        return self._bounds.clip(x, y, CHUNK_PX, CHUNK_PX)

    def _animated(self, x: int, y: int) -> tuple[int, ...]:
        if not self._frame_ends:
            return ()
        if (x, y) not in self._animated_in:
            shown = {number for layer in self._layers for number in layer.tiles_in(self._area(x, y))}
            self._animated_in[x, y] = tuple(sorted(shown & self._frame_ends.keys()))
        return self._animated_in[x, y]

    def _frame(self, number: int, seconds: float) -> int:
        ends = self._frame_ends[number]
        index = bisect_right(ends, round(seconds * 1000) % ends[-1]) if ends[-1] else 0
        return self._scenery.tiles[number - 1].frames[index].tile

    def _chunk(self, x: int, y: int, frames: Frames) -> pygame.Surface:
        area = self._area(x, y)
        chunk = pygame.Surface(area.size, pygame.SRCALPHA, 32)
        if self._scenery.background:
            chunk.fill(pygame.Color(self._scenery.background).premul_alpha())
        for layer in self._layers:
            layer.draw(chunk, area, frames)
        if pygame.surfarray.pixels_alpha(chunk).min() < 255:
            return chunk
        opaque = pygame.Surface(area.size, 0, 32)  # Copying is several times faster than blending.
        opaque.blit(chunk)
        return opaque

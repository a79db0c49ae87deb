"""Where each of a layer's stamps goes, at one scale."""

import math
from collections.abc import Iterator, Mapping
from typing import Protocol

import numpy as np
import pygame

from game.records.scenery import FLIP_DIAGONAL, TILE_BITS, Cells, ImageLayer, Layer, Scenery, SpriteLayer, TileLayer
from game.view.maps.scenery_stamps import Stamp, Stamps

# The tile that each animated tile shows just now.
Frames = Mapping[int, int]
# A tile is drawn no further than this many cells from its own, which bounds the work of one chunk.
MAX_OVERHANG = 64


class PlacedLayer(Protocol):
    def tiles_in(self, area: pygame.Rect) -> list[int]:
        """The numbers of the tiles that may show in an area of the map."""

    def draw(self, chunk: pygame.Surface, area: pygame.Rect, frames: Frames) -> None: ...


def place_layer(scenery: Scenery, layer: Layer, stamps: Stamps, tile_px: int) -> PlacedLayer:
    if isinstance(layer, TileLayer):
        return _Tiles(scenery, layer, stamps, tile_px)
    if isinstance(layer, SpriteLayer):
        return _Sprites(layer, stamps, tile_px)
    return _Backdrop(scenery, layer, stamps, tile_px)


def _nearest(pixels: float) -> int:
    return math.floor(pixels + 0.5)


def _showing(cell: int, frames: Frames) -> int:
    number = cell & TILE_BITS
    return cell - number + frames.get(number, number)


class _Tiles:
    def __init__(self, scenery: Scenery, layer: TileLayer, stamps: Stamps, tile_px: int) -> None:
        self._scenery, self._tint, self._stamps, self._px = scenery, layer.tint, stamps, tile_px
        self._cells = scenery.cells(layer)
        self._x, self._y = (_nearest(shift * tile_px) for shift in layer.offset)
        self._column_step = -1 if scenery.order.startswith("left") else 1
        self._row_step = -1 if scenery.order.endswith("up") else 1
        # How far any of the layer's tiles reaches from the top-left of its cell: left, top, right and bottom.
        boxes = [(0, 0, tile_px, tile_px)]
        for cell in np.unique(self._cells & (TILE_BITS | FLIP_DIAGONAL)).tolist():
            if cell & TILE_BITS:
                stamp, x, y = self._placed(cell, {})
                boxes.append((x, y, x + stamp.width, y + stamp.height))
        limited = np.clip(boxes, -MAX_OVERHANG * tile_px, MAX_OVERHANG * tile_px)
        self._reach: list[int] = [*limited[:, :2].min(axis=0).tolist(), *limited[:, 2:].max(axis=0).tolist()]

    def tiles_in(self, area: pygame.Rect) -> list[int]:
        return [number for number in np.unique(self._window(area)[0] & TILE_BITS).tolist() if number]

    def draw(self, chunk: pygame.Surface, area: pygame.Rect, frames: Frames) -> None:
        window, first_column, first_row = self._window(area)
        rows, columns = np.nonzero(window & TILE_BITS)
        order = np.lexsort((columns * self._column_step, rows * self._row_step))
        rows, columns = rows[order], columns[order]
        xs = (columns + first_column) * self._px + self._x - area.x
        ys = (rows + first_row) * self._px + self._y - area.y
        known: dict[int, tuple[Stamp, int, int, pygame.Surface | None]] = {}
        for cell, x, y in zip(window[rows, columns].tolist(), xs.tolist(), ys.tolist(), strict=True):
            if cell not in known:
                stamp, right, down = self._placed(cell, frames)
                # Only ordinary tiles are held here, out of reach of the cache's limit.
                small = max(stamp.width, stamp.height) <= self._px and len(known) < 1000
                known[cell] = stamp, right, down, self._stamps.whole(stamp) if small else None
            stamp, right, down, picture = known[cell]
            if picture is None:
                self._stamps.blit(chunk, stamp, x + right, y + down)
            else:
                chunk.blit(picture, (x + right, y + down), None, pygame.BLEND_PREMULTIPLIED)

    def _window(self, area: pygame.Rect) -> tuple[Cells, int, int]:
        """The cells whose tiles may reach into an area, and their first column and row."""
        left, top, right, bottom = self._reach
        column, row = (area.left - self._x - right) // self._px + 1, (area.top - self._y - bottom) // self._px + 1
        end_column = (area.right - 1 - self._x - left) // self._px + 1
        end_row = (area.bottom - 1 - self._y - top) // self._px + 1
        column, row, end_column, end_row = (max(0, edge) for edge in (column, row, end_column, end_row))
        return self._cells[row:end_row, column:end_column], column, row

    def _placed(self, cell: int, frames: Frames) -> tuple[Stamp, int, int]:
        """The stamp, and its place from the top-left of its cell. Every frame takes the animated tile's size."""
        tile, aspect = self._scenery.tiles[(cell & TILE_BITS) - 1], self._scenery.aspect
        size = (tile.size[1] / aspect, tile.size[0] * aspect) if cell & FLIP_DIAGONAL else tile.size
        width, height = (max(1, _nearest(length * self._px)) for length in size)
        x, y = (_nearest(shift * self._px) for shift in tile.offset)
        return Stamp(_showing(cell, frames), width, height, self._tint), x, y + self._px - height


class _Sprites:
    def __init__(self, layer: SpriteLayer, stamps: Stamps, tile_px: int) -> None:
        self._stamps = stamps
        self._placed: list[tuple[Stamp, int, int]] = []
        boxes = []
        for sprite in layer.sprites:
            tint = (*layer.tint[:3], round(layer.tint[3] * sprite.opacity / 255))
            width, height = (max(1, _nearest(length * tile_px)) for length in sprite.size)
            stamp = Stamp(sprite.tile, width, height, tint, sprite.degrees)
            width, height = stamps.size(stamp)
            x, y = _nearest(sprite.centre[0] * tile_px - width / 2), _nearest(sprite.centre[1] * tile_px - height / 2)
            self._placed.append((stamp, x, y))
            boxes.append((x, y, x + width, y + height))
        self._boxes = np.array(boxes, np.int64).reshape(-1, 4).T

    def tiles_in(self, area: pygame.Rect) -> list[int]:
        return [stamp.cell & TILE_BITS for stamp, _, _ in self._within(area)]

    def draw(self, chunk: pygame.Surface, area: pygame.Rect, frames: Frames) -> None:
        for stamp, x, y in self._within(area):
            self._stamps.blit(chunk, stamp._replace(cell=_showing(stamp.cell, frames)), x - area.x, y - area.y)

    def _within(self, area: pygame.Rect) -> list[tuple[Stamp, int, int]]:
        left, top, right, bottom = self._boxes
        touching = (left < area.right) & (right > area.left) & (top < area.bottom) & (bottom > area.top)
        return [self._placed[index] for index in np.flatnonzero(touching).tolist()]


class _Backdrop:
    def __init__(self, scenery: Scenery, layer: ImageLayer, stamps: Stamps, tile_px: int) -> None:
        self._layer, self._stamps, self._px = layer, stamps, tile_px
        self._size = scenery.tiles[layer.tile - 1].size

    def tiles_in(self, area: pygame.Rect) -> list[int]:
        return []  # An image layer is never animated.

    def draw(self, chunk: pygame.Surface, area: pygame.Rect, frames: Frames) -> None:
        for y, height in self._copies(1, area.top, area.bottom):
            for x, width in self._copies(0, area.left, area.right):
                stamp = Stamp(self._layer.tile, width, height, self._layer.tint)
                self._stamps.blit(chunk, stamp, x - area.x, y - area.y)

    def _copies(self, axis: int, low: int, high: int) -> Iterator[tuple[int, int]]:
        """The start and length of each copy along one axis. Their edges are rounded, so no seam opens between them."""
        start, step = self._layer.offset[axis] * self._px, max(1.0, self._size[axis] * self._px)
        every = range(math.floor((low - start) / step), math.ceil((high - start) / step))
        for index in every if self._layer.repeat[axis] else range(1):
            edge = _nearest(start + index * step)
            yield edge, max(1, _nearest(start + (index + 1) * step) - edge)

"""A GIF written picture by picture, so that memory does not grow with its length.

All pictures share one palette, nothing is dithered, and each holds only the pixels that changed.
"""

from collections.abc import Callable, Iterable

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

_CLEAR = 255  # The palette's last entry lets the picture before show through.
_UNNOTICED = 3  # A pixel is left alone while no channel is further off than this, which hides the lights' flicker.
_KEEP = 1  # A picture stays when the next is drawn over it.
_MOST_SAMPLES, _BATCH = 100_000, 4096

Colours = NDArray[np.uint32]  # 0xRRGGBB


def colours_of(surface: pygame.Surface) -> Colours:
    """Rows of pixels."""
    packed: Colours = np.frombuffer(pygame.image.tobytes(surface, "BGRA"), "<u4") & np.uint32(0xFFFFFF)
    return packed.reshape(surface.height, surface.width)


def palette_for(samples: Iterable[Colours]) -> NDArray[np.int16]:
    """Takes the worst served colour again and again. Rare ones count for more, or none would be left for markers."""
    colours, counts = np.unique(np.concatenate([sample.ravel() for sample in samples]), return_counts=True)
    commonest = counts.argsort()[::-1][:_MOST_SAMPLES]
    pixels, weights = _channels(colours[commonest]).T.copy(), np.sqrt(counts[commonest], dtype=np.float32)
    palette, errors, worst = [], np.full(len(weights), np.inf, np.float32), 0
    for _ in range(_CLEAR):
        palette.append(pixels[:, worst])
        errors = np.minimum(errors, ((pixels - pixels[:, worst, None]) ** 2).sum(axis=0))
        worst = int((errors * weights).argmax())
    return np.array(palette, np.int16)


class GifWriter:
    def __init__(self, write: Callable[[bytes], None], size: tuple[int, int], palette: NDArray[np.int16]) -> None:
        self._write, self._palette = write, palette
        self._index_of = np.full(1 << 24, _CLEAR, np.uint8)  # By colour; filled in as colours are met.
        self._drawn = np.full(size[::-1], 1 << 24, np.uint32)
        self._shown = np.full(size[::-1], _CLEAR, np.uint8)
        self._alike = np.zeros((256, 256), bool)
        self._alike[:_CLEAR, :_CLEAR] = np.abs(palette[:, None] - palette).max(axis=2) <= _UNNOTICED
        cover = Image.new("P", size)
        cover.putpalette(palette.astype(np.uint8).tobytes() + bytes(3))
        write(b"".join(GifImagePlugin.getheader(cover, info={"loop": 0, "optimize": False})[0]))

    def add(self, surface: pygame.Surface, milliseconds: int) -> None:
        colours = colours_of(surface)
        moved = np.flatnonzero(colours != self._drawn)
        indices, self._drawn = self._nearest(colours.ravel()[moved]), colours
        differs = ~self._alike[self._shown.ravel()[moved], indices]
        patch = np.full(colours.shape, _CLEAR, np.uint8)
        patch.ravel()[moved[differs]] = self._shown.ravel()[moved[differs]] = indices[differs]
        rows, columns = np.divmod(moved[differs] if differs.any() else np.zeros(1, int), colours.shape[1])
        top, left = int(rows.min()), int(columns.min())
        image = Image.fromarray(patch[top : rows.max() + 1, left : columns.max() + 1])
        parts = GifImagePlugin.getdata(image, (left, top), duration=milliseconds, transparency=_CLEAR, disposal=_KEEP)
        self._write(b"".join(parts))

    def close(self) -> None:
        self._write(b";")

    def _nearest(self, colours: Colours) -> NDArray[np.uint8]:
        new, palette = np.unique(colours[self._index_of[colours] == _CLEAR]), self._palette.astype(np.float32)
        for start in range(0, len(new), _BATCH):
            some = new[start : start + _BATCH]
            self._index_of[some] = ((palette**2).sum(axis=1) - 2 * _channels(some) @ palette.T).argmin(axis=1)
        return self._index_of[colours]


def _channels(colours: Colours) -> NDArray[np.float32]:
    return np.stack([colours >> 16, colours >> 8 & 255, colours & 255], axis=-1).astype(np.float32)

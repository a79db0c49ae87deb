"""Pictures, and how they are packed into a sheet with its description."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from ..palette import INK

Pixels = NDArray[np.uint8]


class Picture(NamedTuple):
    pixels: Pixels
    anchor: tuple[int, int]


@dataclass(frozen=True)
class Animation:
    """Each frame is a function from a heading in degrees to a picture."""

    frames: Sequence[Callable[[float], Picture]]
    fps: int = 1
    loop: bool = True


@dataclass(frozen=True)
class Sheet:
    animations: dict[str, Animation]
    directions: int = 1

    def save(self, folder: Path, name: str) -> None:
        """Write NAME.png and NAME.toml, with the smallest frame that holds every picture."""
        frames = [frame for animation in self.animations.values() for frame in animation.frames]
        rows = [[_trimmed(frame(360 * row / self.directions)) for frame in frames] for row in range(self.directions)]
        pictures = [picture for row in rows for picture in row]
        left, top = (max(picture.anchor[axis] for picture in pictures) for axis in (0, 1))
        width = left + max(1, *(pixels.shape[1] - x for pixels, (x, _) in pictures))
        height = top + max(1, *(pixels.shape[0] - y for pixels, (_, y) in pictures))
        image = Image.new("RGBA", (width * len(frames), height * self.directions))
        for index, (pixels, (x, y)) in enumerate(pictures):
            row, column = divmod(index, len(frames))
            image.paste(Image.fromarray(pixels), (column * width + left - x, row * height + top - y))
        _indexed(image).save(folder / f"{name}.png")

        lines = [f"frame = [{width}, {height}]", f"anchor = [{left}, {top}]", f"directions = {self.directions}"]
        lines += ["", "[animations]"]
        first = 0
        for title, animation in self.animations.items():
            count, loop = len(animation.frames), str(animation.loop).lower()
            lines.append(f"{title} = {{ first = {first}, frames = {count}, fps = {animation.fps}, loop = {loop} }}")
            first += count
        (folder / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def drawn(*pictures: Picture, fps: int = 1, loop: bool = True) -> Animation:
    """An animation of finished pictures, the same from every side."""

    def frame(picture: Picture) -> Callable[[float], Picture]:
        return lambda _heading: picture

    return Animation([frame(picture) for picture in pictures], fps, loop)


def outlined(pixels: Pixels) -> Pixels:
    """Ink around the shape, which needs a clear margin of one pixel."""
    solid = pixels[..., 3] > 0
    beside = np.roll(solid, 1, 0) | np.roll(solid, -1, 0) | np.roll(solid, 1, 1) | np.roll(solid, -1, 1)
    result = pixels.copy()
    result[beside & ~solid] = ImageColor.getcolor(INK, "RGBA")
    return result


def _indexed(image: Image.Image) -> Image.Image:
    """The same pixels at one byte each, which halves the file."""
    colours, indices = np.unique(np.asarray(image).view("<u4"), return_inverse=True)
    indexed = Image.frombytes("P", image.size, indices.astype(np.uint8).tobytes())
    indexed.putpalette(colours.tobytes(), "RGBA")
    return indexed


def _trimmed(picture: Picture) -> Picture:
    rows, columns = np.nonzero(picture.pixels[..., 3])
    top, left = int(rows.min()), int(columns.min())
    pixels = picture.pixels[top : rows.max() + 1, left : columns.max() + 1]
    return Picture(pixels, (picture.anchor[0] - left, picture.anchor[1] - top))

"""A small canvas that wraps Pillow's drawing, and the palette's ramps by name."""

import math
from collections.abc import Iterator, Mapping
from functools import cache

from PIL import Image, ImageColor, ImageDraw

from assets.source.palette import INK, RAMPS
from game.ai.rng import Rng, mix
from game.records.tileset import NE, NW, SE, SW, TILE, E, N, S, W

STONE, EARTH, MOSS, BLOOD, FLAME, VIOLET, FLESH, TEAL, BONE = (
    RAMPS[name] for name in ("stone", "earth", "moss", "blood", "flame", "violet", "flesh", "teal", "bone")
)
SHADE, FAINT_SHADE = INK + "78", INK + "40"
LAST = TILE - 1


class Canvas:
    """A transparent square with its own dice, so that redrawing one tile leaves the others as they were."""

    def __init__(self, *seed: int | str, size: int = TILE) -> None:
        self.size = size
        self.image = Image.new("RGBA", (size, size))
        self.draw = ImageDraw.Draw(self.image)
        self.dice = Rng(mix(*seed))

    def pixels(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.size) for x in range(self.size))

    def dot(self, x: int, y: int, colour: str) -> None:
        self.draw.point((x, y), colour)

    def box(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        self.draw.rectangle((x, y, x + width - 1, y + height - 1), colour)

    def has(self, x: int, y: int, colour: str) -> bool:
        inside = 0 <= x < self.size and 0 <= y < self.size
        return inside and self.image.getpixel((x, y)) == ImageColor.getcolor(colour, "RGBA")

    def recolour(self, colours: Mapping[str, str]) -> None:
        swaps: dict[object, str] = {ImageColor.getcolor(old, "RGBA"): new for old, new in colours.items()}
        for x, y in self.pixels() if swaps else ():
            if (pixel := self.image.getpixel((x, y))) in swaps:
                self.dot(x, y, swaps[pixel])

    def speckle(self, over: str, colour: str, count: int, length: int = 2) -> None:
        """Short dashes, only where the canvas is already of one colour."""
        for _ in range(count):
            x, y = self.dice.below(self.size), self.dice.below(self.size)
            for step in range(1 + self.dice.below(length)):
                if self.has(x + step, y, over):
                    self.dot(x + step, y, colour)

    def wander(self, x: int, y: int, steps: int, colour: str) -> None:
        """A jagged line, such as a crack."""
        dx, dy = self.dice.pick((-1, 1)), self.dice.pick((-1, 1))
        for _ in range(steps):
            self.dot(x, y, colour)
            across, down = self.dice.pick(((1, 0), (1, 1), (0, 1), (1, 1), (1, 0)))
            x, y = x + across * dx, y + down * dy

    def stamp(self, x: int, y: int, picture: str, colours: Mapping[str, str]) -> None:
        """Draw a picture whose rows are split by spaces; marks with no colour are left clear."""
        for down, row in enumerate(picture.split()):
            for across, mark in enumerate(row):
                if mark in colours:
                    self.dot(x + across, y + down, colours[mark])


@cache
def cell_gaps(x: int, y: int, centres: tuple[tuple[int, int], ...]) -> tuple[float, float]:
    """How far the two nearest centres are, on a tile that repeats. They are equal on the edge of a Voronoi cell."""
    wrapped = ([min(gap % TILE, -gap % TILE) for gap in (x - a, y - b)] for a, b in centres)
    nearest, second, *_ = sorted(math.hypot(*gaps) for gaps in wrapped)
    return nearest, second


@cache
def inset(mask: int, x: int, y: int, rounding: float) -> float:
    """How far a pixel lies inside the patch that a neighbour mask describes, with its outer corners rounded."""
    far = float(TILE)
    left, right, top, bottom = (
        far if mask & side else gap for side, gap in ((W, x), (E, LAST - x), (N, y), (S, LAST - y))
    )
    across, down = min(left, right), min(top, bottom)
    depth = min(across, down)
    if across < rounding and down < rounding:
        depth = rounding - ((rounding - across) ** 2 + (rounding - down) ** 2) ** 0.5
    for corner, dx, dy in ((NW, x, y), (NE, LAST - x, y), (SW, x, LAST - y), (SE, LAST - x, LAST - y)):
        if not mask & corner:
            depth = min(depth, (dx * dx + dy * dy) ** 0.5)
    return depth

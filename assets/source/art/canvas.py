"""Flat pixel art, from text or from rectangles, with one letter for each palette colour."""

import numpy as np
from PIL import ImageColor

from ..palette import INK, RAMPS
from .sheet import Picture, Pixels, outlined

LETTERS = {
    "stone": "012345",
    "earth": "abcde",
    "moss": "fghij",
    "blood": "klmn",
    "flame": "opqr",
    "violet": "stuv",
    "flesh": "FGHI",
    "teal": "STUV",
    "bone": "wxyz",
}
HEX = {"#": INK} | {
    letter: colour for ramp, letters in LETTERS.items() for letter, colour in zip(letters, RAMPS[ramp], strict=True)
}


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)

    def box(self, x: int, y: int, width: int, height: int, letter: str) -> None:
        self.pixels[y : y + height, x : x + width] = ImageColor.getcolor(HEX[letter], "RGBA")

    def block(self, x: int, y: int, width: int, height: int, letters: str) -> None:
        """A bevelled box. The letters are its lit edge, its face and its shaded edge."""
        lit, face, shaded = list(letters)
        self.box(x, y, width, height, shaded)
        self.box(x, y, width - 1, height - 1, lit)
        self.box(x + 1, y + 1, width - 2, height - 2, face)

    def stamp(self, x: int, y: int, text: str) -> None:
        """Rows are separated by white space, and a full stop is clear."""
        for down, row in enumerate(text.split()):
            for across, letter in enumerate(row):
                if letter != ".":
                    self.box(x + across, y + down, 1, 1, letter)

    def picture(self, anchor_x: int, anchor_y: int) -> Picture:
        return Picture(outlined(np.pad(self.pixels, ((1, 1), (1, 1), (0, 0)))), (anchor_x + 1, anchor_y + 1))


def from_text(text: str) -> Picture:
    """An outlined picture, anchored at its middle."""
    rows = text.split()
    width, height = max(map(len, rows)), len(rows)
    canvas = Canvas(width, height)
    canvas.stamp(0, 0, text)
    return canvas.picture(width // 2, height // 2)

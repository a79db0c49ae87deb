"""Turns the drawn letters into pictures. An accented letter is its plain letter with marks added."""

import unicodedata
from functools import cache

import pygame

from game.view.lettering import small, tall

_CAPITAL_SHARE = 0.72  # A capital's height, as a share of the font's size.
_LARGEST_THIN_SCALE = 2  # Any larger, and a title would look lighter than the text under it.
_ROWS_ABOVE = 3  # Room over a capital for an accent.
_ROWS_BELOW = 3
_MARKS_ABOVE = {
    "\u0300": ("#.", ".#"),  # Grave.
    "\u0301": (".#", "#."),  # Acute.
    "\u0302": (".#.", "#.#"),  # Circumflex.
    "\u0303": (".#.#", "#.#."),  # Tilde.
    "\u0304": ("###",),  # Macron.
    "\u0306": ("#..#", ".##."),  # Breve.
    "\u0307": ("#",),  # Dot.
    "\u0308": ("#.#",),  # Diaeresis.
    "\u0309": ("##", ".#"),  # Hook.
    "\u030a": (".#.", "#.#", ".#."),  # Ring.
    "\u030b": (".#.#", "#.#.", "#.#."),  # Double acute.
    "\u030c": ("#.#", ".#."),  # Caron.
}
_MARKS_BELOW = {
    "\u0323": (".", "#"),  # Dot.
    "\u0326": ("..", ".#", "#."),  # Comma.
    "\u0327": (".#", "##"),  # Cedilla.
    "\u0328": (".#.", ".##"),  # Ogonek.
}
_DRAWN_ALIKE = str.maketrans("‘’“”—−Ð", "''\"\"––Đ")

Pixels = list[tuple[int, int]]


class Face:
    """`stroke` is the width of a letter's stem in pixels."""

    def __init__(self, drawing: str, capital: int, stroke: int) -> None:
        self.capital = capital
        self.baseline = _ROWS_ABOVE + capital
        self.height = self.baseline + _ROWS_BELOW
        self.stroke = stroke
        self._rows = {" ": ("." * (stroke + 1),)} | _letters_in(drawing)
        self._glyphs: dict[str, pygame.Surface | None] = {}

    def glyph(self, letter: str) -> pygame.Surface | None:
        """White, with the gap that follows it. None if the face has no such letter."""
        if letter not in self._glyphs:
            self._glyphs[letter] = self._compose(letter)
        return self._glyphs[letter]

    def _compose(self, letter: str) -> pygame.Surface | None:
        plain, *marks = list(unicodedata.normalize("NFD", letter.translate(_DRAWN_ALIKE)))
        if plain == "i" and any(mark in _MARKS_ABOVE for mark in marks):
            plain = "ı"
        if plain not in self._rows or any(mark not in _MARKS_ABOVE | _MARKS_BELOW for mark in marks):
            return None
        width = len(self._rows[plain][0])
        pixels = _pixels(self._rows[plain], 0, _ROWS_ABOVE)
        for mark in marks:
            rows = _MARKS_ABOVE.get(mark) or _MARKS_BELOW[mark]
            top = max(0, min(y for _, y in pixels) - len(rows) - 1) if mark in _MARKS_ABOVE else self.baseline
            bold = tuple("".join(pixel * self.stroke for pixel in row) for row in rows)
            pixels += _pixels(bold, (width - len(bold[0]) + 1) // 2, top)
        left = min((0, *(x for x, _ in pixels)))
        right = max((width, *(x + 1 for x, _ in pixels)))
        image = pygame.Surface((right - left + 1, self.height), pygame.SRCALPHA)
        for x, y in pixels:
            image.set_at((x - left, y), "white")
        return image


def _letters_in(drawing: str) -> dict[str, tuple[str, ...]]:
    letters: dict[str, tuple[str, ...]] = {}
    for block in drawing.strip("\n").split("\n\n"):
        names, *rows = (line.split() for line in block.split("\n"))
        letters.update(zip(names, zip(*rows, strict=True), strict=True))
    return letters


def _pixels(rows: tuple[str, ...], left: int, top: int) -> Pixels:
    return [(left + x, top + y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]


FACES = (Face(small.LETTERS, capital=7, stroke=1), Face(tall.LETTERS, capital=9, stroke=2))


@cache
def face_for(size: int) -> tuple[Face, int]:
    """The face and the whole scale that come nearest to a font of this size."""
    wanted = size * _CAPITAL_SHARE
    scaled = [(face, max(1, round(wanted / face.capital))) for face in FACES]
    scaled = [(face, scale) for face, scale in scaled if face.stroke > 1 or scale <= _LARGEST_THIN_SCALE]
    return min(scaled, key=lambda pair: abs(pair[0].capital * pair[1] - wanted))

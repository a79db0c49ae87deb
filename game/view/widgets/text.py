"""Cached text. Sizes here are real pixels.

Tools use pygame's smooth font. With `pixel`, the bitmap font is used, and the smooth one only for other scripts.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import pygame

from game.view.lettering import face_for
from game.view.widgets.theme import INK, Colour

_DEFAULT_FONT_SHRINK = 0.6875  # pygame scales the size of its own font by this.
_OVERSAMPLE = 3  # At their real size, letters snap to whole pixels and are unevenly spaced.
_LONGEST_LINE = 600  # More letters than fit any window; longer text would overflow a surface.
# Fonts of Windows, macOS and Linux, for the scripts that pygame's own lacks.
_SYSTEM_FONTS = (
    "segoeui", "microsoftyahei", "malgungothic", "nirmalaui", "leelawadeeui",
    "arialunicodems", "pingfangsc", "applesdgothicneo",
    "notosanscjksc", "notosansarabic", "notosansdevanagari", "notosansthai", "dejavusans",
)  # fmt: skip


@cache
def _font(size: int, file: str | None = None) -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # Fonts do not survive pygame.quit().
    return pygame.font.Font(file, int(max(size, 4) * _OVERSAMPLE / (1 if file else _DEFAULT_FONT_SHRINK)) + 1)


@lru_cache(maxsize=4096)
def _file_with(letter: str) -> str | None:
    """The system's font for a letter. None stands for pygame's own."""
    if has_glyph(letter):
        return None
    files = filter(None, map(pygame.font.match_font, _SYSTEM_FONTS))
    return next((file for file in files if has_glyph(letter, file)), None)


def printable(text: str) -> str:
    """One line that the font can be given: names and messages come from files and from other machines."""
    line = text[:_LONGEST_LINE]
    return line if line.isprintable() else "".join(letter if letter.isprintable() else " " for letter in line)


@cache
def has_glyph(letter: str, file: str | None = None) -> bool:
    """A font measures a letter that it lacks as it does one that no font has."""
    metrics = _font(12, file).metrics(letter)
    return all(metrics) and metrics != _font(12, file).metrics("\uffff")


@lru_cache(maxsize=8192)
def width(text: str, size: int, pixel: bool = False) -> int:
    if pixel:
        return sum(piece.width for piece, _ in _pieces(text, size))
    return -(-_font(size).size(printable(text))[0] // _OVERSAMPLE)


@lru_cache(maxsize=2048)
def render(text: str, size: int, colour: Colour, outlined: bool = False, pixel: bool = False) -> pygame.Surface:
    """One line. An outline keeps it readable over the world."""
    if width(text, size, pixel) == 0:
        return pygame.Surface((0, size), pygame.SRCALPHA)
    face = _bitmap_line(text, size, colour) if pixel else _smooth_line(printable(text), _font(size), colour)
    if not outlined:
        return face
    rim = face_for(size)[1] if pixel else max(1, round(size / 14))
    shadow = render(text, size, INK, pixel=pixel)
    image = pygame.Surface((face.width + 2 * rim, face.height + 2 * rim), pygame.SRCALPHA)
    image.fblits([(shadow, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    image.blit(face, (rim, rim))
    return image


def _smooth_line(line: str, font: pygame.font.Font, colour: Colour) -> pygame.Surface:
    large = font.render(line, True, colour)
    # The baseline goes on a whole pixel, which keeps the letters' feet sharp.
    drop = -font.get_ascent() % _OVERSAMPLE
    wide, high = -(-large.width // _OVERSAMPLE), -(-(large.height + drop) // _OVERSAMPLE)
    padded = pygame.Surface((wide * _OVERSAMPLE, high * _OVERSAMPLE), pygame.SRCALPHA)
    padded.fill((*colour[:3], 0))
    padded.blit(large, (0, drop), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(padded, (wide, high))


def _bitmap_line(text: str, size: int, colour: Colour) -> pygame.Surface:
    face, scale = face_for(size)
    image = pygame.Surface((width(text, size, True), face.height * scale), pygame.SRCALPHA)
    x = 0
    for piece, top in _pieces(text, size):
        image.blit(piece, (x, top))
        x += piece.width
    image.fill((*colour[:3], 255), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def _pieces(text: str, size: int) -> list[tuple[pygame.Surface, int]]:
    """White pictures from left to right, each with its top: bitmap letters, and whole runs of any others."""
    face, scale = face_for(size)
    pieces = []
    for drawn, run in groupby(unicodedata.normalize("NFC", printable(text)), lambda letter: bool(face.glyph(letter))):
        if drawn:
            pieces += [(_scaled(face.glyph(letter), scale), 0) for letter in run]
            continue
        for file, letters in groupby(run, _file_with):
            font, line = _font(round(1.35 * face.capital * scale), file), "".join(letters)
            if font.size(line)[0]:
                top = face.baseline * scale + -font.get_ascent() // _OVERSAMPLE
                pieces.append((_smooth_line(line, font, (255, 255, 255)), top))
    return pieces


@lru_cache(maxsize=2048)
def _scaled(glyph: pygame.Surface, scale: int) -> pygame.Surface:
    return pygame.transform.scale_by(glyph, scale)


@lru_cache(maxsize=4096)
def shorten(text: str, size: int, room: int, pixel: bool = False) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    if width(text, size, pixel) <= room:
        return text
    spare = room - width("…", size, pixel)
    return text[: _letters_within(text, size, spare, pixel)].rstrip() + "…" if spare >= 0 else ""


@lru_cache(maxsize=512)
def wrap(text: str, size: int, room: int, pixel: bool = False) -> tuple[str, ...]:
    """Lines that fit, broken at spaces where there are any."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > 1 and (width(rest[:_LONGEST_LINE], size, pixel) > room or len(rest) > _LONGEST_LINE):
            fitting = max(1, _letters_within(rest, size, room, pixel))
            space = rest.rfind(" ", 1, fitting + 1)
            cut = space if space > 0 else fitting
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def _letters_within(text: str, size: int, room: int, pixel: bool) -> int:
    line, low = printable(text), 0
    high = len(line)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(line[:middle], size, pixel) <= room else (low, middle - 1)
    return low

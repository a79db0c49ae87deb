"""Cached text in pygame's bundled font. Sizes here are real pixels."""

from functools import cache, lru_cache

import pygame

from game.view.widgets.theme import INK, Colour

_DEFAULT_FONT_SHRINK = 0.6875  # pygame scales the size of its own font by this.
_OVERSAMPLE = 3  # At their real size, letters snap to whole pixels and are unevenly spaced.
_LONGEST_LINE = 600  # More letters than fit any window; longer text would overflow a surface.


@cache
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # Fonts do not survive pygame.quit().
    return pygame.font.Font(None, int(max(size, 4) * _OVERSAMPLE / _DEFAULT_FONT_SHRINK) + 1)


def printable(text: str) -> str:
    """One line that the font can be given: names and messages come from files and from other machines."""
    line = text[:_LONGEST_LINE]
    return line if line.isprintable() else "".join(letter if letter.isprintable() else " " for letter in line)


@cache
def has_glyph(letter: str) -> bool:
    return all(_font(12).metrics(letter))


@lru_cache(maxsize=8192)
def width(text: str, size: int) -> int:
    return -(-_font(size).size(printable(text))[0] // _OVERSAMPLE)


@lru_cache(maxsize=2048)
def render(text: str, size: int, colour: Colour, outlined: bool = False) -> pygame.Surface:
    """One line. An outline keeps it readable over the world."""
    if width(text, size) == 0:
        return pygame.Surface((0, size), pygame.SRCALPHA)
    large = _font(size).render(printable(text), True, colour)
    # The baseline goes on a whole pixel, which keeps the letters' feet sharp.
    drop = -_font(size).get_ascent() % _OVERSAMPLE
    wide, high = width(text, size), -(-(large.height + drop) // _OVERSAMPLE)
    padded = pygame.Surface((wide * _OVERSAMPLE, high * _OVERSAMPLE), pygame.SRCALPHA)
    padded.fill((*colour[:3], 0))
    padded.blit(large, (0, drop), special_flags=pygame.BLEND_RGBA_MAX)
    face = pygame.transform.smoothscale(padded, (wide, high))
    if not outlined:
        return face
    rim, shadow = max(1, round(size / 14)), render(text, size, INK)
    image = pygame.Surface((face.width + 2 * rim, face.height + 2 * rim), pygame.SRCALPHA)
    image.fblits([(shadow, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    image.blit(face, (rim, rim))
    return image


@lru_cache(maxsize=4096)
def shorten(text: str, size: int, room: int) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    if width(text, size) <= room:
        return text
    spare = room - width("…", size)
    return text[: _letters_within(text, size, spare)].rstrip() + "…" if spare >= 0 else ""


@lru_cache(maxsize=512)
def wrap(text: str, size: int, room: int) -> tuple[str, ...]:
    """Lines that fit, broken at spaces where there are any."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > 1 and (width(rest[:_LONGEST_LINE], size) > room or len(rest) > _LONGEST_LINE):
            fitting = max(1, _letters_within(rest, size, room))
            space = rest.rfind(" ", 1, fitting + 1)
            cut = space if space > 0 else fitting
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def _letters_within(text: str, size: int, room: int) -> int:
    line, low = printable(text), 0
    high = len(line)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(line[:middle], size) <= room else (low, middle - 1)
    return low

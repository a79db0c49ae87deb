"""What stops feet. Walls are pale and tall, pits are black, and low cover is sandstone with floor showing round it."""

from collections.abc import Iterator
from functools import cache

from assets.source.palette import INK
from assets.source.tiles.brush import (
    BLOOD,
    BONE,
    EARTH,
    FAINT_SHADE,
    FLAME,
    FLESH,
    LAST,
    MOSS,
    SHADE,
    STONE,
    TEAL,
    VIOLET,
    Canvas,
    inset,
)
from game.records.tileset import NE, NW, SE, SW, TILE, E, N, S, W

HALF = TILE // 2


def wall(tile: Canvas, mask: int) -> None:
    """Coping stones run along every open side, with dark rock behind them and a front where the south is open."""
    tile.box(0, 0, TILE, TILE, STONE[0])
    tile.speckle(STONE[0], STONE[1], 9, 3)
    for x, side, upper, lower in ((0, W, NW, SW), (HALF, E, NE, SE)):
        # A front in the next cell pushes the coping up by half a tile, so the lower corner decides both halves.
        if not mask & upper or not mask & lower:
            _coping(tile, x, 0)
        if mask & S and not (mask & side and mask & lower):
            _coping(tile, x, HALF)
    if not mask & S:
        _front(tile)
    if not mask & N:
        tile.box(0, 0, TILE, 1, INK)
        tile.box(0, 1, TILE, 1, STONE[4])
    for x, side in ((0, W), (LAST, E)):
        if not mask & side:
            tile.box(x, 0, 1, TILE, INK)


def wall_depths(mask: int, rounding: float) -> Iterator[tuple[tuple[int, int], float]]:
    """How far each pixel lies inside the top of a wall, which ends half a tile early wherever a front shows."""
    for y in range(TILE):
        for x in range(TILE):
            depth = inset(mask | S | SE | SW, x, y, rounding)
            if not mask & S:
                depth = inset(mask, x, y + HALF - 1, rounding) if y > HALF // 2 else min(depth, HALF - y)
            for side, corner, across in ((W, SW, x), (E, SE, LAST - x)):
                if mask & S and mask & side and not mask & corner:
                    depth = min(depth, (across**2 + max(HALF - y, 0) ** 2) ** 0.5)
            yield (x, y), depth


def _coping(tile: Canvas, x: int, y: int) -> None:
    tile.box(x, y, HALF, HALF, STONE[3])
    tile.draw.rounded_rectangle((x, y, x + 8, y + 8), 1, STONE[4])
    tile.box(x + 1, y + (2 if y == 0 else 1), 2 + tile.dice.below(3), 1, STONE[5])
    tile.box(x + 3 + tile.dice.below(4), y + 4 + tile.dice.below(4), 1 + tile.dice.below(2), 1, STONE[3])


def _front(tile: Canvas) -> None:
    tile.box(0, HALF, TILE, HALF, STONE[1])
    tile.box(0, HALF - 1, TILE, 1, STONE[5])
    for y, height, start, colour in ((10, 3, -3, STONE[3]), (14, 2, -8, STONE[3]), (17, 2, -3, STONE[2])):
        for x in range(start, TILE, HALF):
            tile.box(x, y, 9, height, colour)
    tile.box(0, HALF, TILE, 1, STONE[2])
    tile.speckle(STONE[3], STONE[2], 10)
    tile.box(0, LAST, TILE, 1, INK)


def pillar(tile: Canvas, variant: int) -> None:
    tile.draw.rounded_rectangle((0, 12, LAST, LAST), 1, STONE[2], INK)
    tile.box(1, 13, 18, 4, STONE[4])
    tile.box(1, 17, 18, 1, STONE[3])
    tile.draw.rounded_rectangle((3, 4, 16, 16), 2, STONE[1])
    for x, shade in enumerate((4, 3, 5, 4, 3, 4, 4, 3, 4, 2, 3, 2), 4):
        tile.box(x, 9, 1, 7 - (x in (4, 15)), STONE[shade])
    tile.draw.rounded_rectangle((1, 0, 18, 7), 1, STONE[3], INK)
    tile.box(2, 1, 16, 5, STONE[5])
    tile.box(3, 2, 15, 3, STONE[4])
    tile.box(4, 8, 12, 1, STONE[2])
    if variant == 1:
        tile.stamp(3, 2, "..bbb. .bbabb bbaab. aab... a.a... a.a... a..... a.....", {"a": MOSS[1], "b": MOSS[2]})
    if variant == 2:
        tile.stamp(8, 1, "..x ..x .x. xx. x.. .x. .x. ..x ..x .x. .x. x..", {"x": STONE[1]})


def pit(tile: Canvas, mask: int) -> None:
    """A broken lip, and on the far side the earth falling away into the dark."""
    chips = (0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0)

    @cache
    def depth(x: int, y: int) -> float:
        if y < 0:
            open_above = mask & N and (mask & NW or x > 2) and (mask & NE or x < LAST - 2)
            return TILE if open_above else -1
        return inset(mask, x, y, 5) - max(chips[x], chips[y])

    for x, y in tile.pixels():
        if depth(x, y) >= 2:
            drop = next((up for up in range(1, 11) if depth(x, y - up) < 2), TILE) + chips[x * 3 % TILE]
            strata = EARTH[2] if drop <= 2 else EARTH[1] if drop <= 5 else EARTH[0] if drop <= 8 else INK
            fading = drop in (6, 9, 10) and (x + y) % 2
            tile.dot(x, y, (EARTH[1] if drop == 6 else EARTH[0]) if fading else strata)
        elif depth(x, y) >= 0:
            tile.dot(x, y, STONE[3] if depth(x, y) >= 1 else STONE[1])
    tile.speckle(EARTH[1], EARTH[0], 14, 3)


def cover(tile: Canvas, mask: int) -> None:
    def top(x: int, y: int) -> bool:
        across = (x >= 3 or mask & W) and (x <= 16 or mask & E) and 4 <= y <= 11
        return bool(across or (4 <= x <= 15 and (y >= 4 or mask & N) and (y <= 11 or mask & S)))

    def body(x: int, y: int) -> bool:
        return top(x, y) or top(x, y - 4)

    for x, y in tile.pixels():
        if top(x, y):
            joint = x % HALF == 9 if 4 <= y <= 11 and mask & (E | W) else y % HALF == 2
            lit = not top(x, y + 1) or not top(x - 1, y)
            tile.dot(x, y, EARTH[2] if joint else EARTH[4] if lit else EARTH[3])
        elif body(x, y):
            tile.dot(x, y, EARTH[1] if x % HALF == 4 or not body(x, y + 1) else EARTH[2])
        elif any(body(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))):
            tile.dot(x, y, INK)
        elif body(x - 2, y - 3):
            tile.dot(x, y, SHADE)
    tile.speckle(EARTH[3], EARTH[2], 7)
    tile.speckle(EARTH[3], EARTH[4], 5)


def shadow(tile: Canvas, variant: int) -> None:
    for colour, width, height in ((FAINT_SHADE, 4, 6), (SHADE, 2, 3)):
        above, beside, corner = (0, 0, TILE, height), (0, 0, width, TILE), (0, 0, width, height)
        for box in ((above,), (beside,), (above, beside), (corner,))[variant]:
            tile.box(*box, colour)


_BANNER = "kkkkkkkkkk .abbbbbba. .abbggbba. .abgbbgba. .abbggbba. .abbbbbba. .abba.bba. .ab...ab.. .a.....a.."
_TRIMS = (
    (2, 6, "...bbb....bb.... .bbcbbb.bbcbb... bbabbabbbabbab.. a.a.ba.a.a.ba... a...a....a..a... b...a....b..a... "
     "a...b.......b... ....a.......a... ....a...........", (MOSS[1], MOSS[2], MOSS[3])),
    (3, 13, ".........b.... ..b.....bab... .bab..a.aaa.b. aaaaa.aaaaaaab aaaaaaaaaaaaaa .aaa.aaaa.aaa.",
     (MOSS[1], MOSS[2])),
    (6, 3, "....a.. ...a... ...a... ..a.... ..aa... ...a... ...b... ..bb... ..b.... .bbb... .bbbb.. b...b.. ....bb. "
     ".....b. ......b", (STONE[2], STONE[0])),
    (5, 11, "aaaaaaaaa. aaaaaaaaaa ..aaaaaaaa ..aaaaa... ..aabaa... ...b..bb..", (STONE[0], STONE[3])),
    (5, 11, "..aaaaaa.. .aabbbbaa. aabccccbaa aacacacbaa aabcaccbaa aaabcbbaaa", (INK, BONE[0], BONE[1])),
    (3, 7, "....aaa....... ..aabbbaa..aa. .abbcbbbbaabba abbbbbabbbbcba .abbaa.abbbba. ..aba...abaa.. ..aba...aba... "
     "...a....aba... ...b.....a....", (VIOLET[0], FLESH[0], FLESH[1])),
    (5, 10, _BANNER, (BLOOD[0], BLOOD[1])),
    (5, 10, _BANNER, (TEAL[0], TEAL[1])),
)  # fmt: skip


def trim(tile: Canvas, variant: int) -> None:
    x, y, picture, colours = _TRIMS[variant]
    tile.stamp(x, y, picture, {"k": EARTH[1], "g": FLAME[1], **dict(zip("abc", colours, strict=False))})

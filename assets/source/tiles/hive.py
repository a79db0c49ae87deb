"""The Hive: grown and not built, with ribs for cover. What is not painted here is the ruin's tile in chitin."""

import math
from collections.abc import Sequence

from assets.source.palette import INK, RAMPS
from assets.source.tiles.brush import BONE, EARTH, FLAME, FLESH, LAST, SHADE, STONE, TEAL, VIOLET, Canvas, cell_gaps
from assets.source.tiles.masonry import wall_depths
from game.records.tileset import TILE, E, N, S, W

CHITIN = RAMPS["chitin"]
RECOLOURED = dict(zip((*STONE, *EARTH[:3], *TEAL[:3]), (*CHITIN, *CHITIN[1:4], *VIOLET[:3]), strict=True))

_PLATES = ((2, 3), (12, 5), (6, 13), (16, 15))
_KNUCKLES = ((2, 2), (9, 4), (16, 2), (4, 9), (13, 11), (19, 9), (7, 16), (15, 17))
_SWELL = (0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 2, 2, 1, 1, 0, 0, 0, 1, 1, 0)


def plates(tile: Canvas, variant: int) -> None:
    # Only the middle moves from one variant to the next, so that the seams still meet.
    centres = (*_PLATES, (7 + variant, 9)) if variant % 2 else _PLATES
    for x, y in tile.pixels():
        nearest, second = cell_gaps(x, y, centres)
        tile.dot(x, y, CHITIN[1] if second - nearest < 1.1 else CHITIN[2])
    tile.speckle(CHITIN[2], CHITIN[1], variant)
    if variant > 5:
        tile.stamp(4 + variant, 4, ".a. aba .a.", {"a": CHITIN[3], "b": CHITIN[0]})


def sinew(tile: Canvas, variant: int) -> None:
    for x, y in tile.pixels():
        tile.dot(x, y, CHITIN[1] if (y + round(1.4 * math.sin(math.tau * x / TILE))) % 5 == 0 else CHITIN[2])
    tile.speckle(CHITIN[1], FLESH[0], 5 * variant, 4)
    tile.speckle(CHITIN[2], CHITIN[3], variant // 3)


def wall(tile: Canvas, mask: int) -> None:
    """Knuckles of shell along every open side, over a front of ribs."""
    for (x, y), inside in wall_depths(mask, rounding=6):
        depth = inside - (_SWELL[x] + _SWELL[y]) / 2
        nearest, second = cell_gaps(x, y, _KNUCKLES)
        seam, shine = second - nearest < 1, cell_gaps(x + 1, y + 1, _KNUCKLES)[0] < 1.2
        if depth >= 9:
            tile.dot(x, y, CHITIN[1] if seam else CHITIN[0])
        elif depth >= 7:
            tile.dot(x, y, CHITIN[1] if seam else CHITIN[3])
        elif depth >= 1:
            tile.dot(x, y, CHITIN[3] if seam else CHITIN[5] if shine else CHITIN[4])
        elif inside >= 0:
            tile.dot(x, y, INK)
    if not mask & S:
        for x in range(0 if mask & W else 1, TILE if mask & E else LAST):
            top = 11 - 3 * (min(x if not mask & W else TILE, LAST - x if not mask & E else TILE) < 3)
            tile.box(x, top, 1, TILE - top, (CHITIN[1], CHITIN[3], CHITIN[4], CHITIN[3], CHITIN[0])[x % 5])
            tile.box(x, top, 1, 1, CHITIN[0])
            tile.box(x, 16 + _SWELL[x], 1, 3, CHITIN[2] if x % 5 in (1, 2, 3) else CHITIN[0])
            tile.dot(x, LAST, INK)
        for x, side in ((0, W), (LAST, E)):
            if not mask & side:
                tile.box(x, 6, 1, 14, INK)


def spire(tile: Canvas, variant: int) -> None:
    for left, top, bottom in ((0, 9, LAST), (2, 4, 14), (4, 0, 8)):
        tile.draw.ellipse((left, top, LAST - left, bottom), CHITIN[3], INK)
        tile.draw.ellipse((left + 1, top + 1, LAST - left - 3, bottom - 3), CHITIN[4])
        tile.box(left + 3, top + 3, 2, 1, CHITIN[5])
    tile.draw.ellipse((7, 2, 12, 5), (CHITIN[0], FLESH[2], FLAME[1])[variant], CHITIN[2])


def ridge(tile: Canvas, mask: int) -> None:
    """A backbone, half sunk in the floor."""
    joints = [(10, 9)]
    for side, (dx, dy) in ((N, (0, -1)), (W, (-1, 0)), (E, (1, 0)), (S, (0, 1))):
        joints += [(10 + dx * reach, 9 + dy * reach) for reach in (7, 13) if mask & side]
    for x, y in joints:
        tile.draw.ellipse((x - 5, y, x + 7, y + 9), SHADE)
    for x, y in sorted(joints, key=lambda joint: (joint[1], joint == (10, 9))):
        wide = 7 if not mask or not mask & (E | W) or x == 10 != y + 1 else 4
        tile.draw.ellipse((x - wide, y - 6, x + wide, y + 6), BONE[0], INK)
        tile.draw.ellipse((x - wide + 1, y - 5, x + wide - 1, y + 2), BONE[1])
        tile.draw.ellipse((x - wide + 2, y - 4, x + 1, y - 1), BONE[2])


_TRIMS: Sequence[tuple[int, int, str, Sequence[str]]] = (
    (5, 11, "..aaaa.. .abbbba. abcdccba abccccba abccccba .abbbba. ..aaaa..", (INK, FLAME[0], FLAME[1], FLAME[3])),
    (3, 12, ".aaa...... abcba.aaa. abbbaabcba abbbaabbba .aaa.abbba ......aaa.", (INK, FLESH[1], FLESH[3])),
    (6, 9, "bcb..bb. bbb..ab. .b....b. .b....a. .a...... .a...... .b...... bcb..... .b......", FLESH[:3]),
    (5, 11, ".aaaaaaaa. abababbaba aaaaaaaaaa aaaaaaaaaa ababbababa .aaaaaaaa.", (INK, BONE[2])),
)  # fmt: skip


def trim(tile: Canvas, variant: int) -> None:
    x, y, picture, colours = _TRIMS[variant % len(_TRIMS)]
    tile.stamp(x + 2 * (variant // len(_TRIMS)), y, picture, dict(zip("abcd", colours, strict=False)))


PAINTERS = {"flagstone": plates, "brick": sinew, "walls": wall, "pillars": spire, "cover": ridge, "trims": trim}

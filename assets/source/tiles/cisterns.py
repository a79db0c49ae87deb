"""The Cisterns: glazed waterworks, with pipes for cover. What is not painted here is the ruin's tile in slate."""

from assets.source.palette import INK, RAMPS
from assets.source.tiles.brush import BONE, EARTH, FLAME, LAST, MOSS, SHADE, STONE, TEAL, Canvas
from assets.source.tiles.masonry import wall_depths
from game.records.tileset import TILE, E, N, S, W

SLATE = RAMPS["slate"]
RECOLOURED = dict(zip((*STONE, *EARTH[:3]), (*SLATE, *SLATE[1:4]), strict=True))


def squares(tile: Canvas, variant: int) -> None:
    tile.box(0, 0, TILE, TILE, SLATE[1])
    for x, y in ((0, 0), (10, 0), (0, 10), (10, 10)):
        tile.box(x, y, 9, 9, SLATE[2])
        tile.dot(x + 8, y + 8, SLATE[1])
        if tile.dice.below(4) == 0:
            tile.stamp(x + 1, y + 1, "xx x.", {"x": SLATE[3]})
    if variant in (5, 6):
        tile.speckle(SLATE[1], MOSS[1], 60, 4)
    if variant == 7:
        tile.draw.ellipse((4, 4, 14, 14), SLATE[0], SLATE[3])
        for x in (7, 9, 11):
            tile.box(x, 6, 1, 7, SLATE[2])


def herringbone(tile: Canvas, variant: int) -> None:
    tile.box(0, 0, TILE, TILE, SLATE[1])
    for step in range(-1, 4):
        for shift in (-TILE, 0, TILE):
            tile.box(5 * step + shift, 5 * step, 9, 4, SLATE[2])
            tile.box(5 * step + shift, 5 * step + 5, 4, 9, SLATE[2])
    tile.speckle(SLATE[1], MOSS[1], 3 * variant)


def grating(tile: Canvas, variant: int) -> None:
    tile.box(0, 0, TILE, TILE, SLATE[1])
    tile.box(0, 0, LAST, LAST, SLATE[2])
    for x in range(3, 16, 3):
        for y in (3, 10):
            tile.box(x, y, 1, 6, SLATE[0])
    for x, y in ((1, 1), (17, 1), (1, 17), (17, 17)):
        tile.dot(x, y, SLATE[3])
    tile.speckle(SLATE[2], EARTH[1], 2 * variant, 3)


def wall(tile: Canvas, mask: int) -> None:
    """A smooth pale kerb, over a front of glazed tiles with a tide mark."""
    kerb = (INK, SLATE[5], SLATE[4], SLATE[4], SLATE[4], SLATE[4], SLATE[4], SLATE[3], SLATE[2], SLATE[1])
    for (x, y), depth in wall_depths(mask, rounding=3):
        joint = 2 <= depth < 7 and (x == 9 or (y == 4 and bool(mask & S)))
        if depth >= 0:
            tile.dot(x, y, SLATE[3] if joint else kerb[int(depth)] if depth < len(kerb) else SLATE[0])
    tile.speckle(SLATE[0], SLATE[1], 8, 3)
    tile.speckle(SLATE[4], SLATE[3], 5)
    if not mask & S:
        tile.box(0, 11, TILE, 9, TEAL[0])
        for x in range(0, TILE, 4):
            tile.box(x, 11, 3, 2, BONE[1])
            tile.box(x, 14, 3, 2, TEAL[2] if tile.dice.below(4) == 0 else TEAL[1])
            tile.box(x, 17, 3, 2, MOSS[1] if tile.dice.below(3) else TEAL[1])
        tile.box(0, LAST, TILE, 1, INK)
        for x, side in ((0, W), (LAST, E)):
            if not mask & side:
                tile.box(x, 8, 1, 12, INK)


def pillar(tile: Canvas, variant: int) -> None:
    tile.draw.ellipse((0, 10, LAST, LAST), SLATE[3], INK)
    tile.box(2, 4, 16, 11, INK)
    for x, shade in enumerate((3, 4, 5, 5, 4, 4, 4, 4, 3, 3, 3, 2, 2, 2), 3):
        foot = 15 if x in (3, 4, 15, 16) else 17
        tile.box(x, 5, 1, foot - 5, SLATE[shade])
        tile.box(x, foot - 5, 1, 2, TEAL[(shade + 1) // 3])
    tile.draw.ellipse((1, 0, 18, 8), SLATE[5], INK)
    tile.draw.ellipse((4, 2, 15, 6), SLATE[4])
    if variant:
        tile.stamp(2 + 3 * variant, 6, "bbab.b a.a..a a.a... ..a...", {"a": MOSS[1], "b": MOSS[2]})


def pipe(tile: Canvas, mask: int) -> None:
    copper = (INK, EARTH[3], EARTH[4], EARTH[4], EARTH[3], EARTH[3], EARTH[2], EARTH[2], EARTH[1], INK)
    left, right = (0 if mask & W else 4), (TILE if mask & E else 16)
    top, bottom = (0 if mask & N else 4), (TILE if mask & S else 15)
    for offset, colour in enumerate((*copper, SHADE, SHADE)):
        if mask & (N | S):
            tile.box(5 + offset, top, 1, bottom - top, colour)
    for offset, colour in enumerate((*copper, SHADE, SHADE, SHADE)):
        if mask & (E | W):
            tile.box(left, 5 + offset, right - left, 1, colour)
    if mask == E | W:
        tile.draw.rectangle((8, 3, 12, 16), EARTH[3], INK)
        tile.box(9, 5, 3, 3, EARTH[4])
    elif mask == N | S:
        tile.draw.rectangle((3, 8, 16, 12), EARTH[3], INK)
        tile.box(5, 9, 3, 3, EARTH[4])
    else:
        tile.draw.rounded_rectangle((2, 2, 17, 17), 2, EARTH[1], INK)
        tile.box(3, 3, 14, 10, EARTH[3])
        tile.box(4, 3, 12, 1, EARTH[4])
        tile.stamp(
            6, 4, "..aaaa.. .a.bb.a. a..bb..a abbbbbba a..bb..a .a.bb.a. ..aaaa..", {"a": FLAME[0], "b": EARTH[1]}
        )
    tile.speckle(EARTH[2], TEAL[1], 10)


_TRIMS = (
    (6, 10, ".aaaaaa. abbbbbba abaaaaba abaccaba .abccba. ...dc... ...cd... ...dc... ..cddc..",
     (INK, SLATE[4], *TEAL[2:])),
    (4, 11, "aaaaaaaaaaa abababababa abababababa abababababa abababababa aaaaaaaaaaa", (SLATE[3], INK)),
    (6, 7, "a.....a abbbbba a.....a a.....a abbbbba a.....a a.....a abbbbba a.....a a.....a abbbbba a.....a",
     EARTH[2:4]),
    (3, 8, ".bbb...bbbb.. bbabb.bbabbb. a.a.a.a.ba.a. a.a...a..a... ..a...a..b... ..b...a...... ......b......",
     MOSS[1:3]),
)  # fmt: skip


def trim(tile: Canvas, variant: int) -> None:
    x, y, picture, colours = _TRIMS[variant % len(_TRIMS)]
    tile.stamp(x + variant // len(_TRIMS), y, picture, dict(zip("abcd", colours, strict=False)))


PAINTERS = {
    "flagstone": squares,
    "brick": herringbone,
    "comb": grating,
    "walls": wall,
    "pillars": pillar,
    "cover": pipe,
    "trims": trim,
}

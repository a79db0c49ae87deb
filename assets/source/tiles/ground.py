"""Floors, and the patches and rugs that lie on them. All are kept dark and even, so that creatures stand out."""

from assets.source.tiles.brush import (
    BLOOD,
    EARTH,
    FAINT_SHADE,
    FLESH,
    MOSS,
    STONE,
    TEAL,
    VIOLET,
    Canvas,
    cell_gaps,
    inset,
)
from game.records.tileset import NE, NW, SE, SW, TILE

_SLABS = (
    ((0, 0, 20, 20),),
    ((0, 0, 20, 20),),
    ((0, 0, 20, 10), (0, 10, 20, 10)),
    ((0, 0, 12, 20), (12, 0, 8, 11), (12, 11, 8, 9)),
    ((0, 0, 20, 12), (0, 12, 9, 8), (9, 12, 11, 8)),
    ((0, 0, 10, 10), (10, 0, 10, 10), (0, 10, 10, 10), (10, 10, 10, 10)),
    ((0, 0, 8, 9), (8, 0, 12, 9), (0, 9, 20, 11)),
    ((0, 0, 20, 20),),
)
# How far the edge of a patch strays; it starts and ends alike so that tiles meet.
_RAGGED = (1, 1, 2, 2, 1, 0, 0, 1, 2, 3, 3, 2, 2, 1, 0, 0, 1, 2, 2, 1)
_BLISTERS = ((3, 4), (13, 2), (9, 10), (17, 12), (5, 16))


def flagstone(tile: Canvas, variant: int) -> None:
    tile.box(0, 0, TILE, TILE, STONE[1])
    for x, y, width, height in _SLABS[variant]:
        tile.draw.rounded_rectangle((x, y, x + width - 2, y + height - 2), 1, STONE[2])
        if tile.dice.below(2):
            tile.stamp(x + width - 4, y + height - 3, "..x xxx", {"x": STONE[1]})
        if variant % 2:
            tile.box(x + 1, y, 2 + tile.dice.below(3), 1, STONE[3])
    tile.speckle(STONE[2], STONE[1], 1 + variant // 2)
    if variant == 7:
        tile.wander(9, 9, 12, STONE[1])
        tile.wander(9, 9, 9, STONE[1])


def brick(tile: Canvas, variant: int) -> None:
    tile.box(0, 0, TILE, TILE, STONE[1])
    for row in range(4):
        for x in range(-5 * (row % 2), TILE, 10):
            lost = variant > 4 and 0 <= x <= 10 and tile.dice.below(5) == 0
            tile.box(x, row * 5, 9, 4, EARTH[0] if lost else STONE[2])
            if tile.dice.below(3) == 0:
                tile.dot(x + 8, row * 5 + 3, STONE[1])
    tile.speckle(STONE[2], STONE[1], variant)


def cobble(tile: Canvas, variant: int) -> None:
    tile.box(0, 0, TILE, TILE, MOSS[0])
    for y, height, start in ((0, 7, 0), (7, 6, -3), (13, 7, -5)):
        x = start
        for width in (7, *tile.dice.shuffled((6, 7)), 7):
            if not (variant > 4 and 0 <= x <= 13 and tile.dice.below(4) == 0):
                tile.draw.rounded_rectangle((x, y, x + width - 2, y + height - 2), 1, STONE[2])
                tile.box(x + 1, y + height - 2, width - 3, 1, STONE[1])
            x += width
    tile.speckle(MOSS[0], MOSS[1], 4 + 4 * variant)


def earth(tile: Canvas, variant: int) -> None:
    tile.box(0, 0, TILE, TILE, EARTH[1])
    tile.speckle(EARTH[1], EARTH[0], 3 + variant // 2, 3)
    for _ in range(variant // 2):
        pebble = tile.dice.pick(("aa .bb", "a b", ".a. b.b"))
        tile.stamp(1 + tile.dice.below(16), 1 + tile.dice.below(16), pebble, {"a": EARTH[2], "b": EARTH[0]})


def glazed(tile: Canvas, variant: int) -> None:
    for x, y in tile.pixels():
        reach = abs(x - 9) + abs(y - 9)
        tile.dot(x, y, STONE[1] if reach == 10 else TEAL[0] if reach < 10 else STONE[2])
    if variant in (3, 4):
        tile.stamp(8, 8, ".x. x.x .x.", {"x": TEAL[1]})
    for _ in range(variant - 4):
        tile.wander(6 + tile.dice.below(8), 6 + tile.dice.below(8), 6, STONE[1])


def comb(tile: Canvas, variant: int) -> None:
    tile.box(0, 0, TILE, TILE, VIOLET[0])
    cell = "...xxx... .xxxxxxx. xxxxxxxxx xxxxxxxxx xxxxxxxxx xxxxxxxxx xxxxxxxxx xxxxxxxxx .xxxxxxx. ...xxx..."
    for x, y in ((0, 0), (10, 0), (-5, 10), (5, 10), (15, 10)):
        ripe = variant > 3 and 0 <= x <= 10 and tile.dice.below(3) == 0
        tile.stamp(x, y, cell, {"x": BLOOD[0] if ripe else STONE[1]})
        tile.stamp(x + 1, y + 1, ".xx x..", {"x": FLESH[0] if ripe else STONE[2]})
    tile.speckle(VIOLET[0], VIOLET[1], 3 * variant)


def patch(tile: Canvas, mask: int, body: str, rim: str, spray: bool = True) -> None:
    rounding = 18 if mask & (NE | NW | SE | SW) else 10
    for x, y in tile.pixels():
        depth = inset(mask, x, y, rounding) - (_RAGGED[x] + _RAGGED[(y + 6) % TILE])
        if depth >= 1:
            tile.dot(x, y, body if depth >= 2.2 else rim)
        elif spray and depth >= -1 and tile.dice.below(6) == 0:
            tile.dot(x, y, rim)


def creep(tile: Canvas, mask: int) -> None:
    """Dark blisters in a net of veins."""
    patch(tile, mask, FLESH[0], VIOLET[1])
    for x, y in tile.pixels():
        nearest, next_nearest = cell_gaps(x, y, _BLISTERS)
        if next_nearest - nearest > 1.3 and tile.has(x, y, FLESH[0]):
            tile.dot(x, y, BLOOD[0])
    for x, y in _BLISTERS:
        if tile.has(x, y, BLOOD[0]) and tile.dice.below(2):
            tile.stamp(x - 1, y - 1, ".aa. abaa .aa.", {"a": FLESH[0], "b": FLESH[1]})


def moss(tile: Canvas, mask: int) -> None:
    patch(tile, mask, MOSS[1], MOSS[0])
    tile.speckle(MOSS[1], MOSS[0], 16)
    tile.speckle(MOSS[1], MOSS[2], 4, 1)


def rug(tile: Canvas, mask: int, cloth: str, weave: str) -> None:
    for x, y in tile.pixels():
        depth = inset(mask | NE | NW | SE | SW, x, y, 0)
        if depth >= 2:
            motif = depth > 7 and abs(x - 9.5) + abs(y - 9.5) in (1, 5)
            tile.dot(x, y, EARTH[2] if depth == 4 else weave if depth < 4 or motif else cloth)
        elif depth == 1 and (x + y) % 2:
            tile.dot(x, y, EARTH[2])
        elif depth == 1:
            tile.dot(x, y, FAINT_SHADE)
    tile.speckle(EARTH[2], cloth, TILE)

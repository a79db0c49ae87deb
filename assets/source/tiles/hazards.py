"""Ground that changes how it is crossed. Unlike floors, each has to stand out, in any region and in poor light."""

from assets.source.tiles.brush import BONE, EARTH, FLAME, SHADE, TEAL, VIOLET, Canvas
from assets.source.tiles.ground import patch

_CURLS = ("..abba.. .a....a. a...a.a. .....a..", ".abba... a....a.. a.a...aa .a......", "...ab... aab..baa")
_SHARDS = ("ab. aab .ss", "aab .bs", ".a ab ss", "aaa bb. ss.", "a. ba ss", "ab ss")


def shards(tile: Canvas, mask: int) -> None:
    patch(tile, mask, EARTH[1], EARTH[0])
    for y in range(0, 20, 4):
        for x in range(y % 8 // 2, 18, 5):
            left, top = x + tile.dice.below(2), y + tile.dice.below(2)
            if tile.has(left + 1, top, EARTH[1]):
                light, dark = tile.dice.pick(((BONE[3], BONE[1]), (BONE[2], BONE[1]), (EARTH[4], FLAME[0])))
                tile.stamp(left, top, tile.dice.pick(_SHARDS), {"a": light, "b": dark, "s": SHADE})


def water(tile: Canvas, mask: int) -> None:
    patch(tile, mask, TEAL[1] + "d8", TEAL[2], spray=False)
    for x, y in ((2, 3), (11, 8), (4, 14), (13, 17)):
        left = x + tile.dice.below(3)
        if tile.dice.below(4) and all(tile.has(left + step, y, TEAL[1] + "d8") for step in (-1, 5)):
            tile.stamp(left, y - 1, ".aba. a...a", {"a": TEAL[2], "b": TEAL[2 + (tile.dice.below(4) == 0)]})


def gloom(tile: Canvas, mask: int) -> None:
    """Curls of smoke and a few spores, so that it is not taken for a pit. The light map makes it dark."""
    smoke = VIOLET[0] + "e0"
    patch(tile, mask, smoke, VIOLET[2])
    for x, y in ((1, 2), (10, 7), (3, 13)):
        left = x + tile.dice.below(3)
        if tile.has(left, y, smoke) and tile.has(left + 7, y + 3, smoke):
            tile.stamp(left, y, tile.dice.pick(_CURLS), {"a": VIOLET[1], "b": VIOLET[2]})
    tile.speckle(smoke, VIOLET[3], 3, 1)

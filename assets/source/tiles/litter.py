"""Small things strewn on floors, and the large pictures set into them. None of it is in anyone's way."""

import math

from assets.source.tiles.brush import BLOOD, BONE, EARTH, FLESH, MOSS, SHADE, STONE, TEAL, VIOLET, Canvas
from game.records.tileset import TILE

# Colours a, b and c, then the pictures to choose from; s is shadow.
_STREWN = {
    "rubble": (
        (STONE[2], STONE[3], STONE[4]),
        (".ccb. cbbba bbaas .sss.", "cb. bas .s.", "b s", "ccb bba sss", "bb ss"),
    ),
    "bones": (
        (BONE[0], BONE[1], STONE[0]),
        (
            ".bbbb. bbbbba bcbcba bbabas .baba. .ssss.",
            "b....b bbbbba assssa s....s",
            "bb... ab... .sb.. ..sba ...as",
            ".a.a.a. .b.b.b. abbbbba sasasas .s.s.s.",
            "ba ss",
        ),
    ),
    "tufts": (
        (MOSS[0], MOSS[1], MOSS[2]),
        ("..c.. c.b.c b.b.b .bbb. .aaa.", "c.. b.c bb. aa.", ".c.c .b.b ..b. .aaa", "bb aa"),
    ),
    "fungus": ((TEAL[0], TEAL[1], TEAL[2]), (".bcb. bbbbb aaaaa ..b.. .sbs.", "bcb aaa .b. .ss", "c a", "bb .a")),
    "shards": (
        (EARTH[0], EARTH[1], EARTH[2]),
        ("c...c. cc.acb ccaabb cccbbs .cbbs. ..ss..", "cc. cbb .ss", "c. bs", "ccb sss"),
    ),
    "stains": (
        (BLOOD[0], BLOOD[1], BLOOD[0]),
        ("..aaa... .aaaaaa. aabaaaaa aaaaaaa. .aa.aa..", ".aa aaa aa.", "a", "aa"),
    ),
}


def decal(tile: Canvas, variant: int, name: str) -> None:
    if name in _STREWN:
        colours, pictures = _STREWN[name]
        legend = {"s": SHADE, **dict(zip("abc", colours, strict=True))}
        corners = tile.dice.shuffled(((2, 2), (11, 3), (3, 11), (11, 11)))
        for place, (x, y) in enumerate(corners[: 2 + variant % 2]):
            picture = tile.dice.pick(pictures[1:]) if place else pictures[variant]
            tile.stamp(x + tile.dice.below(2), y + tile.dice.below(3), picture, legend)
    else:
        for _ in range(3):
            tile.wander(10, 10, 6 + tile.dice.below(4), STONE[0] if name == "cracks" else FLESH[0])
        if name == "veins":
            tile.stamp(8, 8, ".aa. abaa aaac .cc.", {"a": FLESH[0], "b": FLESH[1], "c": VIOLET[0]})


def mural(name: str) -> Canvas:
    canvas = Canvas(name, size=3 * TILE)
    if name == "ribs":
        _ribs(canvas)
    else:
        _medallion(canvas, *((12, EARTH[1], EARTH[2]) if name == "sun" else (4, TEAL[0], TEAL[1])))
    return canvas


def _medallion(canvas: Canvas, rays: int, dark: str, light: str) -> None:
    middle = (canvas.size - 1) / 2
    for x, y in canvas.pixels():
        radius, turn = math.hypot(x - middle, y - middle), math.atan2(y - middle, x - middle) / math.tau
        ray = turn * rays % 1 - 0.5
        if radius < 5 or 7 < radius < 8.3:
            canvas.dot(x, y, light)
        elif 10 < radius < 10 + 24 * abs(ray):
            canvas.dot(x, y, light if ray > 0 else dark)
        elif 23 < radius < 24.2 or 27 < radius < 28.2:
            canvas.dot(x, y, STONE[3])
        elif 24.2 <= radius <= 27:
            canvas.dot(x, y, dark if (turn * 24 + 0.25) % 1 < 0.5 else STONE[2])
        elif radius < 29.3:
            canvas.dot(x, y, STONE[1])
    canvas.speckle(light, dark, 120)
    canvas.speckle(STONE[3], STONE[2], 160, 3)
    canvas.wander(38, 20, 14, STONE[0])


def _ribs(canvas: Canvas) -> None:
    for drop, colour in ((2, SHADE), (1, BONE[0]), (0, BONE[1])):
        for x, reach in ((18, 11), (24, 15), (30, 16), (36, 13), (42, 8)):
            canvas.draw.arc((x - 7, 29 - reach + drop, x + 7, 29 + reach + drop), 100, 260, colour)
        for x in range(6, 44, 4):
            canvas.box(x, 28 + drop + (x < 12), 3, 2, colour)
    skull = (
        "b........... bb.bbbb..... .bbbbbbbb... .bbccbbbbbb. abbbbbbbbbab abbbbbbbbbaa .abccbbbaaas .aabbbaasss. "
        "aasaaass.... as.sss......"
    )
    canvas.stamp(44, 25, skull, {"a": BONE[0], "b": BONE[1], "c": STONE[0], "s": SHADE})

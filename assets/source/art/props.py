"""The furniture of the ruin, and the window's icon."""

from math import cos, sin, tau

import numpy as np
from PIL import Image, ImageColor

from .canvas import HEX, Canvas
from .figure import IVORY
from .hunters import stalker
from .model import Model, Paint, full, glow
from .poses import Pose
from .render import render
from .sheet import Picture, Sheet, drawn

FLAMES = (
    "....p.... ....pp... ...ppp... ...pqpp.. ..ppqqp.o .opqrqpp. .pqqrrqp. .pqrrrqp. ..qrzrq..",
    ".....o... ......... ....pp... o..ppqp.. ..ppqqp.. .ppqrqpo. .pqrrqqp. .pqrrrqp. ..qrzrq..",
    "......... o........ ...p..p.. ..ppp.p.. ..pqppp.. .pqqqqpp. .pqrrqqp. .pqrzrqp. ..qrzrq..",
    "...p..... ...p...o. ..ppp.... ..pqpp... ..pqqpp.. .opqrqpo. .pqqrrqp. .pqrrrqp. ..qrzrq..",
)
BRAZIER = """
    .45ooooooo43.
    45aopqqqpoa32
    3455555444432
    .23444333221.
    ..122222111..
    .....dcb.....
    .....432.....
    ....44322....
    ..445443322..
    ..332222211..
"""
PADLOCK = "..###.. .#554#. .#5#4#. #######  #rqqqp# #qq#qp# #qq#po# #ppooo# #######"


def hive(phase: float, alive: bool = True) -> Picture:
    m = Model()
    for index in range(7):
        angle = index * tau / 7 + 0.3
        root = [(r * cos(angle + bend), r * sin(angle + bend), z) for r, bend, z in ((6, 0, 3), (11, 0.1, 0.5))]
        m.limb([*root, (14.5 * cos(angle + 0.35), 14.5 * sin(angle + 0.35), 0)], [3, 1.6, 0.6], Paint("flesh", 0, 2))
    tiers = ((3, 9.6), (7.5, 7.8), (11.5, 5.8)) if alive else ((1, 9.6),)
    for index, (z, radius) in enumerate(tiers):
        girth = radius + 0.55 * sin(phase - index)
        m.ball((0, 0, z), (girth, girth, 4.2 if alive else 3), full("flesh") if index else Paint("flesh", 0, 2))
    top, mouth = (15, 3.4 + 0.6 * sin(phase - 3)) if alive else (3.6, 6.2)
    m.ball((0, 0, top), (mouth, mouth, 1.2), glow("blood", 0))
    for index in range(6):
        x, y = cos(index * tau / 6) * (mouth + 1), sin(index * tau / 6) * (mouth + 1)
        lean = 0.9 if alive else 1.35
        m.limb([(x, y, top - 1), (x * lean, y * lean, top + 2 + index % 2)], [1.1, 0.5], IVORY)
    if alive:
        m.ball((0, 0, top + 1), (mouth / 2, mouth / 2, 0.8), glow("moss", 4))
        for index, at in enumerate(((-6, 6.4, 4), (1, 8.8, 3), (7, 5, 4.5), (-2, 6.2, 9), (4.6, 4, 10))):
            m.ball(at, 2.2 + 0.4 * sin(phase + 2 * index), Paint("moss", 2, 4))
    return render(m, dim=int(not alive))


def light(flame: str, fire: str = "opqr") -> Picture:
    """`fire` is the flame's letters, from dark to light."""
    canvas, colours = Canvas(13, 18), str.maketrans("opqr", fire)
    canvas.stamp(0, 8, BRAZIER.translate(colours))
    canvas.stamp(2, 0, flame.translate(colours))
    return canvas.picture(6, 15)


def glowing_pod(phase: float) -> Picture:
    m = Model()
    m.ball((0, 0, 1), (4.6, 4.6, 1.8), Paint("flesh", 0, 1))
    for x, z, size in ((-3.5, 6, 2), (3.8, 5, 1.7), (0, 11, 3.4)):
        m.limb([(0, 0, 1), (x * 0.8, 0, z / 2), (x, 0, z)], [1.6, 0.9, 0.9], Paint("flesh", 0, 2))
        m.ball((x, 0.5, z), size + 0.3 * sin(phase + x), Paint("flame", 1, 3))
    return render(m)


def ward(phase: float, whole: bool = True) -> Picture:
    """A crystal that turns over a plinth, or its splinters."""
    canvas = Canvas(17, 30)
    canvas.block(0, 24, 17, 6, "432")
    canvas.block(2, 20, 13, 6, "543")
    canvas.stamp(4, 22, "p.qpqpq.p .p.....p." if whole else "2.22222.2 .2.....2.")
    if not whole:
        canvas.stamp(2, 18, "...o....c.... ..ooc..oc...o .oocc.......c")
        return canvas.picture(8, 25)
    top, edge = 1 + round(sin(phase)), phase / tau * 2 - 1
    for y, half in enumerate((0, 1, 1, 2, 3, 3, 4, 5, 5, 4, 4, 3, 2, 2, 1, 0)):
        for x in range(-half, half + 1):
            facet = x - round(edge * half)
            canvas.box(8 + x, top + y, 1, 1, "z" if facet == 0 else ("rq" if y < 8 else "qp")[facet > 0])
    return canvas.picture(8, 25)


def barred(picture: Picture) -> Picture:
    """A door in blood red, with a padlock."""
    height, width = picture.pixels.shape[:2]
    canvas = Canvas(width, height)
    canvas.pixels[:] = picture.pixels
    for wood, red in zip("abcde", "kklmn", strict=True):
        is_wood = (picture.pixels == ImageColor.getcolor(HEX[wood], "RGBA")).all(axis=2)
        canvas.pixels[is_wood] = ImageColor.getcolor(HEX[red], "RGBA")
    canvas.stamp(width // 2 - 4, height // 2 - 4, PADLOCK)
    return Picture(canvas.pixels, picture.anchor)


def crate() -> Picture:
    canvas = Canvas(18, 20)
    canvas.block(0, 0, 18, 11, "edc")
    for y in (3, 6):
        canvas.box(2, y + 1, 14, 1, "c")
    canvas.stamp(3, 2, "ee.......c.. ............ ............ ...c...eee.. ............ ............ .ee......c..")
    canvas.block(0, 11, 18, 9, "cba")
    for step in range(6):
        canvas.box(2 + 2 * step, 17 - step, 4, 1, "c")
    canvas.box(0, 18, 18, 1, "c")
    for x in (0, 15):
        canvas.box(x, 11, 3, 8, "c")
        for y, letters in ((0, "543"), (9, "543"), (17, "432")):
            canvas.block(x, y, 3, 3, letters)
    return canvas.picture(9, 11)


def door(closed: bool) -> Picture:
    """In a wall that runs east to west, so its face is seen."""
    canvas = Canvas(22, 21)
    if closed:
        for x in range(3, 19, 4):
            canvas.block(x, 5, 4, 15, "dcb")
        canvas.box(3, 2, 16, 3, "d")
        canvas.box(3, 2, 16, 1, "e")
        canvas.box(3, 5, 16, 1, "b")
        for y in (8, 16):
            canvas.stamp(3, y, "3533353333533353 2222222222222222")
        canvas.box(10, 5, 1, 15, "a")
        canvas.stamp(7, 12, "qp...qp po...po")
    else:
        for x in (3, 17):
            canvas.block(x, 0, 2, 11, "edd")
            canvas.block(x, 11, 2, 9, "cbb")
    for x in (0, 19):
        canvas.block(x, 0, 3, 6, "554")
        for y in (6, 11, 16):
            canvas.block(x, y, 3, 5, "432")
    return canvas.picture(11, 12)


def side_door(closed: bool) -> Picture:
    """In a wall that runs north to south, so it is seen from above."""
    canvas = Canvas(20, 26)
    if closed:
        for x in (7, 10):
            canvas.block(x, 4, 3, 18, "edb")
        for y in (8, 16):
            canvas.stamp(7, y, "454454 222222")
        canvas.stamp(5, 12, "qp......qp po......po")
    else:
        canvas.block(13, 1, 7, 2, "edd")
        canvas.block(13, 3, 7, 4, "cba")
        canvas.block(13, 19, 7, 2, "edd")
        canvas.block(13, 21, 7, 4, "cba")
    for y in (0, 20):
        canvas.block(6, y, 8, 3, "554")
        canvas.block(6, y + 3, 8, 3, "332")
    return canvas.picture(10, 14)


def stairs(locked: bool) -> Picture:
    canvas = Canvas(22, 22)
    canvas.block(0, 0, 22, 22, "543")
    canvas.box(2, 2, 18, 20, "#")
    for index, letters in enumerate(("54", "43", "32", "21", "10") if locked else ("54", "43", "UT", "TS", "S0")):
        inset, y = (index + 1) // 2, 18 - 4 * index + (index > 2) * (index - 2)
        canvas.box(3 + inset, y, 16 - 2 * inset, 3, letters[1])
        canvas.box(3 + inset, y, 16 - 2 * inset, 1, letters[0])
    for y in (5, 11, 17):
        for x in (0, 20):
            canvas.box(x, y, 2, 1, "2" if locked else "V")
    if locked:
        for x in range(4, 19, 4):
            canvas.box(x, 2, 1, 20, "m")
            canvas.box(x + 1, 2, 1, 20, "k")
        for y in (5, 16):
            canvas.box(2, y, 18, 1, "n")
            canvas.box(2, y + 1, 18, 1, "l")
        canvas.stamp(8, 7, PADLOCK)
    return canvas.picture(11, 11)


def icon() -> Image.Image:
    """A stalker on a stone plaque, 32 pixels square."""
    plaque = Canvas(30, 30)
    plaque.block(0, 0, 30, 30, "432")
    image = Image.fromarray(plaque.picture(0, 0).pixels)
    m = Model()
    with m.joint(scale=(1.1, 1.15, 1.15)):
        stalker(m, Pose(jaw=0.7))
    pixels = render(m, 50).pixels
    rows, columns = np.nonzero(pixels[..., 3])
    corner = (int(32 - columns.min() - columns.max()) // 2, int(32 - rows.min() - rows.max()) // 2)
    image.alpha_composite(Image.fromarray(pixels), corner)
    return image


def sheets() -> dict[str, Sheet]:
    pulse = drawn(*(hive(tau * frame / 6) for frame in range(6)), fps=6)
    doors = {"closed": door(True), "open": door(False), "closed_side": side_door(True), "open_side": side_door(False)}
    doors |= {"locked": barred(door(True)), "locked_side": barred(side_door(True))}
    phases = [tau * frame / 8 for frame in range(8)]
    lights = {
        "idle": drawn(*map(light, FLAMES), fps=8),
        "cisterns": drawn(*(light(flame, "TUVz") for flame in FLAMES), fps=8),
        "hive": drawn(*map(glowing_pod, phases), fps=6),
    }
    return {
        "ward": Sheet({"lit": drawn(*map(ward, phases), fps=8), "dead": drawn(ward(0, whole=False))}),
        "hive": Sheet({"idle": pulse, "dead": drawn(hive(0, alive=False))}),
        "light": Sheet(lights),
        "crate": Sheet({"idle": drawn(crate())}),
        "door": Sheet({name: drawn(picture) for name, picture in doors.items()}),
        "exit": Sheet({"open": drawn(stairs(locked=False)), "locked": drawn(stairs(locked=True))}),
    }

"""The enemies that keep their distance: spitter, lobber, shrieker and the queen."""

from math import cos, radians, sin

from .figure import IVORY, MAW, Figure, eyes, smear
from .model import ORIGIN, SIDES, Model, Paint, Point, full, glow
from .poses import Pose


def blisters(m: Model, radii: Point, spots: tuple[tuple[int, int, float], ...], paint: Paint) -> None:
    """Lumps on an ellipsoid, each given as bearing, elevation and size."""
    for bearing, elevation, size in spots:
        around, up = radians(bearing), radians(elevation)
        x, y, z = cos(around) * cos(up), sin(around) * cos(up), sin(up)
        m.ball((x * (radii[0] - 0.6), y * (radii[1] - 0.6), z * (radii[2] - 0.6)), size, paint)


def spitter(m: Model, p: Pose) -> None:
    """A sac on stumpy legs, which swells and brightens before the snout fires."""
    dark = Paint("moss", 1, 3)
    height = 5 + p.bob
    for side in SIDES:
        for hip, beat in ((3, side), (-3.5, -side)):
            ahead, up = p.foot(beat, 2)
            leg = [(hip, side * 3, height), (hip + ahead / 2, side * 6.4, 4 + up), (hip * 1.3 + ahead, side * 7, up)]
            m.limb(leg, [1.5, 1.2, 0.8], dark)
    swell = 1 + 0.05 * p.breath + 0.3 * p.coil - 0.2 * p.thrust - 0.2 * p.fall
    with m.joint((-3.5, 0, height + 4 * swell), roll=7 * p.stride * p.breath, scale=(swell, swell, swell)):
        m.ball(ORIGIN, (6.4, 6.2, 6), Paint("moss", 2, 4) if p.coil > 0.6 else dark)
        spots = ((20, 62, 1.9), (160, 48, 2.1), (95, 30, 1.8), (-90, 36, 2), (-150, 10, 1.6), (150, 0, 1.5))
        blisters(m, (6.4, 6.2, 6), spots, Paint("flame", 2, 3) if p.coil > 0.6 else Paint("moss", 3, 4))
    with m.joint((4, 0, height + 1.5 + 2 * p.rear), pitch=12 + 36 * p.rear + 20 * p.coil, yaw=p.wobble):
        m.ball(ORIGIN, (3.5, 3.8 + p.coil, 3.1), Paint("moss", 2, 4))
        eyes(m, p, (1.4, 2.3, 2.2), glow("blood", 2), 1.05)
        tip = 7.2 + 1.5 * p.thrust - 1.5 * p.coil
        m.limb([(2, 0, -0.4), (tip - 1, 0, -0.2)], [2, 1.3], Paint("moss", 3, 4))
        m.ball((tip, 0, -0.2), (1.2, 2.7 + 0.6 * p.jaw, 2.7 + 0.6 * p.jaw), Paint("moss", 3, 4))
        m.ball((tip + 0.8, 0, -0.2), (0.8, 1.8, 1.8), glow("flame", 3) if p.coil else glow("moss", 0))
        if p.smear:
            for y in (-3, 0, 3):
                m.ball((tip + 6 - 2.5 * p.smear - abs(y) / 2, y, 0), 0.6 + p.smear, glow("moss", 4))


def lobber(m: Model, p: Pose) -> None:
    """A low beetle with a burning pod in the cup of its tail, which it draws back and throws overhead."""
    shell, dark = Paint("earth", 2, 4), Paint("earth", 0, 2)
    height = 3.5 + p.bob
    for side in SIDES:
        for hip, beat in ((3.5, side), (0, -side), (-3.5, side)):
            ahead, up = p.foot(beat, 2)
            leg = [(hip, side * 3, height), (hip * 1.3, side * 6.5, 4.5 + up), (hip * 1.6 + ahead, side * 8, up)]
            m.limb(leg, [1.2, 1, 0.7], dark)
    with m.joint((0, 0, height + 1), roll=5 * p.stride * p.breath):
        m.ball(ORIGIN, (6.4, 5, 3.6), shell)
        blisters(
            m, (6.4, 5, 3.6), ((55, 35, 1.3), (-55, 35, 1.3), (115, 30, 1.3), (-115, 30, 1.3)), Paint("flame", 0, 2)
        )
    with m.joint((6.2, 0, height + 1 + 2 * p.rear), pitch=30 * p.rear, yaw=p.wobble):
        m.ball(ORIGIN, (2.8, 3, 2.3), dark)
        eyes(m, p, (1.6, 1.7, 1.4), glow("flame", 2), 1.0)
        for side in SIDES:
            m.limb([(1.5, side * 1.6, -0.8), (4.4, side * (0.8 + p.jaw), -1)], [0.9, 0.5], IVORY)
    with m.joint((-5, 0, height + 1.5), pitch=3 * p.breath + 38 * p.coil - 55 * p.thrust + 50 * p.fall):
        m.limb([ORIGIN, (-3, 0, 4), (-2.5, 0, 8), (0, 0, 10)], [2.3, 1.8, 1.5, 1.4], shell)
        m.ball((1, 0, 10.4), (3.2, 3.2, 1.4), dark)
        if p.thrust < 0.3 and not p.fall:
            m.ball((1.2, 0, 12.6), 2.7 + 0.8 * p.coil, Paint("flame", 1, 3))


def shrieker(m: Model, p: Pose) -> None:
    """A mouth on two legs, inside a frill that opens when it screams."""
    hide = full("flame")
    height = 5.5 + p.bob
    for side in SIDES:
        ahead, up = p.foot(side, 3)
        leg = [(-1.5, side * 1.8, height), (ahead / 2 - 3, side * 2.8, 2.8 + up), (ahead - 1, side * 2.8, up)]
        m.limb([*leg, (ahead + 1.2, side * 3.2, up)], [1.4, 0.8, 0.7, 0.7], Paint("flame", 0, 1))
    m.ball((-1.6, 0, height + 0.6), (3.5, 2.8, 2.8), Paint("flame", 0, 2))
    tail = [(-4, 0, height), (-7, p.breath, height), (-9.5, 2 * p.breath, height + 2.5)]
    m.limb(tail, [1.7, 1, 0.55], Paint("flame", 0, 2))
    flare = max(p.rear, p.coil, p.thrust)
    with m.joint((2.2, 0, height + 5 + 2 * flare), pitch=10 + 12 * flare, yaw=p.wobble):
        size = 6.8 + 3.4 * flare - 1.5 * p.fall
        for angle in range(-108, 109, 36):
            with (
                m.joint((-1.4, 0, 0), roll=angle + 4 * flare * p.breath),
                m.joint(pitch=(-8 if p.away else 26) - 20 * flare),
            ):
                m.ball((0, 0, size * 0.6), (0.7, size * 0.27, size * 0.42), Paint("blood", 2, 3))
                m.limb([(0.3, 0, 2), (0.3, 0, size + 1.2)], [0.7, 0.55], Paint("flame", 1, 3))
        gape = 0.4 + 0.6 * p.jaw
        m.ball((2.4, 0, -0.8), (3, 3, 1.2 + 1.8 * gape), Paint("blood", 0, 1))
        with m.joint((-1, 0, -1), pitch=-42 * gape):
            m.ball((2.8, 0, -0.8), (3.6, 3, 1.3), Paint("flame", 0, 2))
        with m.joint((-1, 0, 0), pitch=30 * gape):
            m.ball((2.6, 0, 0.8), (3.9, 3.7, 2.3), hide)
            eyes(m, p, (3.4, 2.1, 2.4), glow("violet", 0))
            for side in SIDES:
                m.dot((5.8, side * 1.2, -0.8), glow("bone", 3))


def queen(m: Model, p: Pose) -> None:
    """An egg-laden abdomen, an upright body with scythes, and a golden crown."""
    flesh, shell = full("flesh"), Paint("violet", 0, 2)
    height = 10 + p.bob
    for side in SIDES:
        for index, (hip, spread) in enumerate(((5, 8), (1, 0), (-3, -9))):
            ahead, up = p.foot(side * (-1) ** index, 3.5)
            knee = (hip + (spread + ahead) * 0.6, side * 14, height + 5 + up - 8 * p.fall)
            foot = (hip + spread + ahead, side * (20 - 3 * p.fall), up + 6 * p.fall)
            m.limb([(hip, side * 4, height), knee, foot], [2.2, 1.9, 0.7], flesh)
            m.limb([knee, (knee[0], knee[1] + side, knee[2] + 4)], [1.4, 0.5], IVORY)
    swell = 1 + 0.035 * p.breath + 0.08 * p.rear
    with m.joint((-2, 0, height + 1), yaw=5 * p.stride * p.breath, pitch=-6, scale=(1, swell, swell)):
        for x, girth in ((-4, 8.4), (-9.5, 10), (-15, 8.4), (-19.5, 5.4)):
            with m.joint((x, 0, 0)):
                m.ball(ORIGIN, (5.2, girth, girth * 0.92), flesh)
                m.ball((0.6, 0, girth * 0.68), (3, girth * 0.42, girth * 0.34), Paint("violet", 1, 3))
                eggs = ((90, 28, girth * 0.22), (-90, 28, girth * 0.22))
                blisters(m, (5.2, girth, girth * 0.92), eggs, Paint("flame", 1, 3))
        m.limb([(-23, 0, 0), (-28, 0, 3)], [2, 0.6], IVORY)
    m.ball((3, 0, height), (7, 6.4, 5.4), shell)
    raised = max(p.coil, p.rear * 0.7)
    with m.joint((5, 0, height + 2), pitch=22 * raised - 24 * p.thrust - 20 * p.crouch - 40 * p.fall):
        m.limb([ORIGIN, (2, 0, 8)], [3.8, 4.4], flesh)
        m.ball((2, 0, 10), (4.6, 7, 4), flesh)
        for side in SIDES:
            m.ball((1.5, side * 7, 11.5), (3.4, 3.2, 2.8), Paint("violet", 1, 3))
            swing = 45 * raised + 20 * p.thrust + 4 * p.breath
            with m.joint((2, side * 7, 10), pitch=swing, yaw=side * (14 + 70 * raised - 30 * p.thrust)):
                m.limb([ORIGIN, (3, side * 3, -5), (8.5, side * 2.5, 1)], [2, 1.5, 1.8], flesh)
                blade = [(8.5, side * 2.5, 1), (13, side * 1.5, -1), (15.5, 0, -6), (15.5, -side, -11)]
                m.limb(blade, [1.8, 1.9, 1.3, 0.5], IVORY)
        with m.joint((5.5, 0, 16.5), pitch=12 - 14 * raised, yaw=p.wobble):
            m.ball(ORIGIN, (5, 4.9, 4.6), Paint("flesh", 1, 3))
            m.ball((3.6, 0, -2.4 - p.jaw), (2, 2.4, 1.2 + 1.8 * p.jaw), MAW)
            m.ball((2.7, 0, 0.5), (2.4, 3.9, 1.7), glow("flesh", 0))
            eyes(m, p, (4.3, 2.2, 0.6), glow("moss", 4), 1.15)
            for side in SIDES:
                fang = [(3, side * 3, -2), (6, side * (3 + 2 * p.jaw), -4), (7, side * (1 + 3 * p.jaw), -6)]
                m.limb(fang, [1.2, 1, 0.5], IVORY)
            for angle, length in ((0, 10), (-30, 8), (30, 8), (-62, 6), (62, 6)):
                with m.joint((-0.8, 0, 0.5), pitch=4), m.joint(roll=angle, pitch=abs(angle) * 0.3):
                    m.limb([(0, 0, 4), (0, 0, 4 + length)], [1.8, 0.5], full("flame"))
    smear(m, p, 26, 9)


BROOD = {
    "spitter": Figure(spitter, height=17, reach=10, blood="moss", fall_roll=70),
    "lobber": Figure(lobber, height=20, reach=11, blood="flame", fall_roll=80),
    "shrieker": Figure(shrieker, height=16, reach=7, fall_roll=85),
    "queen": Figure(queen, height=38, reach=21, blood="violet", fall_roll=10),
}

"""The enemies that close in: stalker, lurker, brute and listener."""

from .figure import IVORY, MAW, Figure, eyes, smear
from .model import ORIGIN, SIDES, Model, Paint, full, glow
from .poses import Pose


def stalker(m: Model, p: Pose) -> None:
    """Low and six-legged, with white mandibles ahead and a whip of a tail behind."""
    hide = Paint("blood", 1, 3)
    height = 5 + p.bob
    lift = 32 * p.rear + 24 * p.coil - 6 * p.thrust
    for side in SIDES:
        for index, (hip, spread) in enumerate(((2.5, 5.5), (0, -0.5), (-2.5, -6))):
            ahead, up = p.foot(side * (-1) ** index, 2.4)
            up += (11 * max(p.rear, p.coil) if index == 0 else 0) - 2 * p.fall
            knee = (hip + (spread + ahead) * 0.55, side * 5.8, height + 0.5 + up * 0.55 - 4 * p.fall)
            foot = (hip + spread + ahead, side * (8.6 - 4.5 * p.fall), up)
            m.limb([(hip, side * 2, height), knee, foot], [1, 0.9, 0.55], full("blood"))
    with m.joint((-2, 0, height), pitch=lift):
        m.ball((2.6, 0, 0.8), (3.9, 3.4, 3.1), hide)
        m.ball((-2.4, 0, 0.6), (3.3, 2.5, 2.4), hide)
        wag, curl = 1.5 * p.breath, 5 * max(p.coil, p.rear)
        tip = (-9.5 + curl, wag * 1.3, 6.5 + curl * 1.4)
        m.limb([(-4.5, 0, 0.8), (-8, wag * 0.6, 2.5 + curl * 0.7), tip], [1.7, 1.1, 0.6], hide)
        for x in (-2, 1, 3.6):
            m.limb([(x, 0, 3), (x - 1.6, 0, 5.4)], [0.9, 0.5], Paint("blood", 0, 1))
        with m.joint((7.6, 0, 2.4), pitch=4 - lift * 0.5, yaw=p.wobble):
            m.ball((0.4, 0, 0), (3.5, 3.3, 2.6), hide)
            eyes(m, p, (1.7, 1.9, 1.8), glow("moss", 4))
            for side in SIDES:
                gape = 2.6 * p.jaw
                jaw = [(2.2, side * 1.9, -1), (5, side * (2.5 + gape * 0.7), -1), (7, side * (1 + gape * 1.3), -1.2)]
                m.limb(jaw, [1, 0.85, 0.55], IVORY)
    smear(m, p, 14.5, 6)


def lurker(m: Model, p: Pose) -> None:
    """Tall and hunched, with a pale face and claws that drag."""
    hide, dark = Paint("violet", 1, 3), full("violet")
    hips = 9 + p.bob
    for side in SIDES:
        ahead, up = p.foot(side)
        leg = [(-2.5, side * 1.5, hips), (0.5 + ahead / 2, side * 2.8, 5 + up), (ahead - 2.5, side * 2.6, 1.5 + up)]
        m.limb([*leg, (ahead, side * 2.8, up)], [1.4, 1.1, 0.75, 0.75], dark)
    raised = max(p.coil, p.rear * 0.6)
    with m.joint((-2.5, 0, hips), pitch=22 * p.coil + 30 * p.rear - 18 * p.thrust - 14 * p.crouch):
        m.limb([ORIGIN, (0.2, 0, 4), (2.4, 0, 7)], [1.9, 1.6, 2.6], hide)
        m.ball((2.4, 0, 7.4), (3, 4.2, 2.8), hide)
        for x, z, length in ((-1, 4, 2.5), (0, 7.5, 3.5), (2, 9.5, 3)):
            m.limb([(x, 0, z), (x - length, 0, z + length * 0.8)], [1, 0.5], hide)
        with m.joint((7.6, 0, 7.8), pitch=16 - 20 * p.coil, yaw=p.wobble):
            m.ball(ORIGIN, (3.2, 3.2, 3), Paint("violet", 1 if p.away else 2, 3))
            m.limb([(1.5, 0, -1), (3.2, 0, -3 - 2 * p.jaw)], [1.6, 0.6], Paint("violet", 1, 3))
            m.ball((1.6, 0, 0.3), (2, 2.7, 1.7), glow("violet", 0))
            eyes(m, p, (2.9, 1.6, 0.7), glow("teal", 3), 0.9)
        for side in SIDES:
            swing = p.foot(-side, 14)[0] + 3 * p.breath
            angle = swing + 90 * raised + 62 * p.thrust
            with m.joint((2.6, side * 3.8, 7), pitch=angle, yaw=side * (55 * raised - 25 * p.thrust)):
                wrist = (2.4, side * 3, -7.5)
                m.limb([ORIGIN, (-1.4, side * 3, -4), wrist], [1.3, 0.9, 1.15], hide)
                for splay in (-1.7, 1.7):
                    claw = [wrist, (5.4, side * 3 + splay * 0.8, -9), (7.2, side * 2.6 + splay, -12)]
                    m.limb(claw, [0.7, 0.62, 0.5], IVORY)
    smear(m, p, 14, 8)


def brute(m: Model, p: Pose) -> None:
    """All shoulders and horns. It rears with fists wide and spines glowing before it attacks."""
    hide, dark = Paint("earth", 1, 4), Paint("earth", 0, 3)
    ember = glow("flame", 0 if p.fall > 0.5 else 3 if p.coil > 0.6 else 1)
    height = 10 + p.bob
    for side in SIDES:
        ahead, up = p.foot(side, 2.6)
        m.limb([(-7, side * 4, height - 2), (ahead - 7.5, side * 5.2, 1.6 + up)], [3.2, 2.2], dark)
    with m.joint((-7, 0, height - 1), pitch=32 * p.rear + 24 * p.coil - 8 * p.thrust):
        m.ball((0, 0, 0.5), (5.5, 5.6, 5), dark)
        m.ball((7, 0, 4), (7, 7.6, 7), hide)
        for x, z, size in ((-2, 5, 1.4), (2, 8.5, 1.8), (6.5, 10.5, 2)):
            m.limb([(x, 0, z), (x - 1.8, 0, z + size * 2)], [size, 0.6], ember if p.coil else Paint("flame", 0, 2))
        for side in SIDES:
            m.ball((8, side * 7.4, 5), (4.4, 3.8, 4.2), hide)
            m.limb([(7, side * 9, 8), (6, side * 10.5, 11)], [1.4, 0.5], Paint("flame", 0, 2))
            ahead, up = p.foot(-side, 3.2)
            raised = max(p.coil, p.rear * 0.5)
            fist = (10.5 + ahead + 4 * p.thrust + 4 * raised, side * (10 + 6 * raised), 4 - height + up + 13 * raised)
            elbow = (7.5 + ahead / 2, side * (10.6 + 4 * raised), 3 * raised - 1.5)
            m.limb([(8, side * 8.5, 3), elbow, fist], [3, 2.4, 2.8], dark)
            m.ball(fist, 3.3, Paint("bone", 0, 2))
        with m.joint((15.5, 0, 3.5), pitch=8 - 38 * p.coil - 30 * p.thrust, yaw=p.wobble):
            m.ball(ORIGIN, (4.4, 4.6, 4), Paint("earth", 0, 2))
            m.ball((4, 0, -1), (3, 3, 2.2), Paint("earth", 2, 4))
            m.ball((3.8, 0, -2.6 - 1.6 * p.jaw), (2.8, 2.6, 1.3), Paint("flame", 0, 1) if p.jaw else MAW)
            eyes(m, p, (3.1, 2.2, 2), glow("flame", 2), 1.1)
            for side in SIDES:
                horn = [(-1, side * 4, 2.5), (-1, side * 7.4, 5), (2.5, side * 8, 8.6), (7, side * 6, 11)]
                m.limb(horn, [1.8, 1.7, 1.2, 0.55], IVORY)
    smear(m, p, 17, 4)


def listener(m: Model, p: Pose) -> None:
    """A pale crawler with no eyes. Its ears are red only from the front."""
    skin = full("bone")
    height = 6 + p.bob
    raised = max(p.coil, p.rear)
    for side in SIDES:
        ahead, up = p.foot(side, 2.6)
        leg = [(-5, side * 2, height), (ahead / 2 - 2.5, side * 5.2, 4.5 + up), (ahead - 6, side * 5, up)]
        m.limb(leg, [1.9, 1.2, 0.8], Paint("bone", 0, 2))
    with m.joint((-5, 0, height), pitch=34 * raised - 5 * p.thrust):
        m.limb([(-4.5, p.breath, -1), (-2, 0, 0)], [0.5, 1.3], skin)
        m.ball(ORIGIN, (3.2, 2.8, 2.7), Paint("bone", 0, 2))
        m.ball((4, 0, 1.4), (3.8, 3.4, 3.3), Paint("bone", 0, 2))
        for x, z in ((-1, 2.7), (1.4, 4), (3.6, 4.8)):
            m.limb([(x, 0, z - 0.5), (x - 0.8, 0, z + 0.6)], [0.9, 0.6], glow("earth", 1))
        for side in SIDES:
            ahead, up = p.foot(-side, 2.8)
            hand = (9 + ahead + 4 * p.thrust + 2 * raised, side * (5.6 + 7 * raised), 0.8 - height + up + raised)
            m.limb([(5, side * 3, 1), (4.5 + ahead / 2, side * (6.4 + 2 * raised), -1), hand], [1.4, 0.9, 1.1], skin)
            m.limb([hand, (hand[0] + 2.4, hand[1], hand[2] - 0.6)], [0.8, 0.5], Paint("blood", 1, 2))
        with m.joint((9, 0, 3.6), pitch=14 - 26 * raised, yaw=p.wobble + (0 if p.stride else 9 * p.breath)):
            m.ball((0.6, 0, 0.6), (3.7, 3.6, 3.1), skin)
            m.ball((2.8, 0, 0.2 - 0.6 * p.jaw), (2.3, 3, 1.9 + 1.3 * p.jaw), MAW)
            m.ball((2.4, 0, -2.2 - 2.2 * p.jaw), (3.4, 2.8, 0.9), skin)
            for side in SIDES:
                m.dot((4.7, side * 1.1, 1.3), glow("bone", 3))
                droop = 45 * max(p.daze, p.fall, p.mend) - 12 * raised
                with m.joint(
                    (-1, side * 2, 1.4), pitch=-10 if p.away else 10, yaw=side * 24, roll=-side * (44 + droop)
                ):
                    m.ball((0, 0, 5), (1.3, 4.6, 5.2), skin)
                    for y, z in ((-4.6, 11.5), (1, 11.6), (5.4, 8.6)):
                        m.limb([(0, side * y * 0.55, z * 0.7), (0, side * y, z)], [1.4, 0.5], skin)
                    m.ball((0.8, 0, 4.8), (0.9, 3.2, 3.8), Paint("blood", 1, 2))
    smear(m, p, 13.5, 5)


HUNTERS = {
    "stalker": Figure(stalker, height=13, reach=9, fall_roll=160),
    "lurker": Figure(lurker, height=19, reach=9, blood="violet", fall_pitch=-62, fall_roll=25),
    "brute": Figure(brute, height=23, reach=13, fall_roll=65),
    "listener": Figure(listener, height=17, reach=9, fall_roll=70),
}

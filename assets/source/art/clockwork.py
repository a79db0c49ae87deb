"""The ruin's old guards, who fight the brood as well as the players. Brass and steel, with one blue lamp for an eye."""

from .figure import Figure, smear
from .model import ORIGIN, SIDES, Model, Paint, Point, glow
from .poses import Pose

BRASS = Paint("earth", 2, 4)
STEEL = Paint("stone", 3, 5)
IRON = Paint("stone", 1, 3)


def lens(m: Model, p: Pose, at: Point, size: Point) -> None:
    if not p.away:
        m.ball(at, size, glow("stone", 0) if p.fall > 0.5 else glow("flame", 3) if p.coil > 0.6 else glow("teal", 3))


def halberdier(m: Model, p: Pose) -> None:
    """Upright and broad, with a crest, a round shield and a long blade."""
    hips = 7.5 + p.bob
    for side in SIDES:
        ahead, up = p.foot(side, 3)
        knee = (ahead / 2 + 1, side * 2.6, hips / 2 + up / 2 + 0.5)
        m.limb([(0, side * 2.2, hips), knee, (ahead, side * 2.6, up + 1)], [1.3, 1.5, 1], IRON)
        m.ball((ahead + 0.6, side * 2.6, up + 0.7), (2.4, 1.6, 1.3), BRASS)
    with m.joint((0, 0, hips), pitch=12 * p.rear - 14 * p.thrust - 12 * p.crouch, yaw=28 * p.coil - 22 * p.thrust):
        m.ball((0, 0, 0.6), (3, 3.9, 1.9), IRON)
        m.ball((0.3, 0, 5), (3.7, 4.8, 4), BRASS)
        for side in SIDES:
            m.ball((0, side * 5.2, 7.4), 2.4, STEEL)
        with m.joint((0.6, 0, 11.4), pitch=12, yaw=p.wobble):
            m.ball(ORIGIN, (3.1, 3.1, 3), BRASS)
            m.ball((-0.8, 0, 3.2), (3.6, 0.9, 2.2), Paint("teal", 1, 2))
            lens(m, p, (2.3, 0, 0.2), (1.2, 2.3, 0.9))
        m.ball((3.8, -5, 3.4), (1, 3.7, 4.2), STEEL)
        m.ball((4.7, -5, 3.4), 1.3, BRASS)
        with m.joint((2.4, 6, 3.4), pitch=62 + 34 * p.coil - 56 * min(1, 1.3 * p.thrust)):
            m.ball(ORIGIN, 1.5, IRON)
            m.limb([(-8, 0, 0), (15, 0, 0)], [0.7, 0.7], Paint("earth", 1, 2))
            m.limb([(14, 0, 0), (19, 0, 0)], [1.2, 0.5], STEEL)
            m.ball((12.5, 0.8, -2), (2.9, 1.5, 2.6), STEEL)
    smear(m, p, 18, 7)


def arbalest(m: Model, p: Pose) -> None:
    """A dome on four thin legs, with a bow across its front."""
    height = 9 + p.bob + 4.5 * p.coil
    for side in SIDES:
        for end in SIDES:
            ahead, up = p.foot(side * end, 2.2)
            knee = (end * 4.6 + ahead / 2, side * (5.4 + 2 * p.coil), height - 1 + up / 2 - 3 * p.coil)
            m.limb([(end, side, height - 2), knee, (end * 5.6 + ahead, side * 6.4, up)], [1, 1.1, 0.6], STEEL)
            m.ball(knee, 1.3, BRASS)
    with m.joint((0, 0, height), pitch=20 * p.rear + 8 * p.thrust, yaw=p.wobble):
        m.ball((0, 0, -1), (3.6, 3.6, 2), IRON)
        m.ball((0, 0, 3), (4.6, 4.6, 4.2), BRASS)
        m.limb([(-1, 0, 6.5), (-2.4, 0, 10)], [1.2, 0.8], Paint("teal", 1, 2))
        lens(m, p, (3.4, 0, 4.6), (1.5, 1.9, 1.7))
        m.limb([(2, 0, 0), (11, 0, 0)], [1.2, 0.9], IRON)
        for side in SIDES:
            m.limb(
                [(9.5, 0, 0), (8.8, side * 4, 0), (6 - 2.5 * p.coil, side * (7 + 4 * p.coil), 5 * p.coil)],
                [1, 0.9, 0.55],
                STEEL,
            )
        if p.coil:
            m.ball((11.5, 0, 0.5), 0.8 + p.coil, glow("teal", 3))


CLOCKWORK = {
    "halberdier": Figure(halberdier, height=23, reach=8, blood="stone", fall_pitch=80, fall_roll=15),
    "arbalest": Figure(arbalest, height=18, reach=8, blood="stone", fall_roll=110),
}

"""The players: a hooded scout with a gun, in four colours."""

from functools import partial

from .figure import IVORY, Figure, eyes, smear
from .model import ORIGIN, SIDES, Model, Paint, full, glow
from .poses import Pose

LEATHER = Paint("earth", 1, 3)
STEEL = Paint("stone", 4, 5)
SKIN = Paint("earth", 3, 4)


def scout(cloak: Paint, scarf: Paint, m: Model, p: Pose) -> None:
    tucked = p.tumble > 0
    hips = 5.5 + p.bob + 2 * tucked
    for side in SIDES:
        ahead, up = p.foot(side, 3)
        ahead, up = (2, 3) if tucked else (ahead if p.stride else -side * 0.9, up)
        knee = (ahead / 2 + 0.8 + 1.5 * p.crouch, side * 2, hips / 2 + up / 2 + 0.5)
        m.limb([(0, side * 1.7, hips), knee, (ahead, side * 2.1, up + 1)], [1.5, 1.3, 1.1], Paint("stone", 1, 3))
        m.ball((ahead + 0.6, side * 2.1, up + 0.6), (2, 1.4, 1.3), LEATHER)
    lean = 7 * p.stride + 18 * p.crouch + 12 * p.thrust + 35 * tucked
    with m.joint((-0.5, 0, hips), pitch=-lean, yaw=30 * p.coil - 25 * p.thrust):
        m.ball((0, 0, 3.2), (3, 4.5, 3.8), cloak)
        m.ball((0.3, 0, 0.6), (2.7, 3.3, 1.1), LEATHER)
        with m.joint((-1.5, 0, 5.5), pitch=-10 - 20 * p.stride, roll=9 * p.stride * p.breath):
            m.ball((-0.6, 0, -3.6), (1.9, 5.1, 4.6), Paint(cloak.ramp, cloak.dark, cloak.light - 1))
        m.ball((0.4, 0, 6), (3.3, 3.8, 1.4), scarf)
        wave = p.breath * (0.5 + p.stride)
        ends = [(-2.5, 1, 6.2), (-5, 1.5 + wave / 2, 4.5 + p.stride), (-6 - 2 * p.stride, 2 - wave, 2 + 3 * p.stride)]
        m.limb(ends, [1.1, 1.1, 0.7], scarf)
        with m.joint((0.6, 0, 10.6), pitch=16 + lean * 0.7 * (not tucked)):
            m.ball(ORIGIN, (4.2, 4.7, 4.1), cloak)
            m.limb([(-2, 0, 1.2), (-5.4, 0, 1.6)], [2.4, 0.7], cloak)
            m.ball((2.2, 0, -0.2), (2.4, 3.5, 2.6), glow("stone", 0))
            eyes(m, p, (4.2, 1.4, 0.1), glow("flame", 3), 0.6)
        with m.joint((0, 0, 4), pitch=lean * (not tucked)):
            if p.coil or p.thrust:
                _knife(m, p, cloak)
            elif not tucked:
                _gun(m, cloak)
    smear(m, p, 12, 8)


def _gun(m: Model, sleeve: Paint) -> None:
    for side, grip in ((1, 4), (-1, 6)):
        m.limb([(0, side * 4.2, 0.6), (2, side * 4.9, -1), (grip, 1.2, -0.8)], [1.4, 1.2, 1], sleeve)
        m.ball((grip, 1.2 + side * 0.8, -0.8), 1.2, SKIN)
    m.limb([(3, 1.2, 0), (7.5, 1.2, 0.2), (10.8, 1.2, 0.2)], [1.25, 1.15, 0.8], STEEL)
    m.dot((11, 1.2, 0.6), glow("bone", 3))


def _knife(m: Model, p: Pose, sleeve: Paint) -> None:
    m.limb([(0, -3.6, 0.6), (-1, -5, -2.5)], [1.4, 1.1], sleeve)
    with m.joint((0, 3.6, 0.6), yaw=50 * p.coil - 25 * p.thrust):
        m.limb([ORIGIN, (4.5, 0, 0)], [1.4, 1.1], sleeve)
        m.ball((5, 0, 0), 1.2, SKIN)
        m.limb([(6, 0, 0), (10.5, 0, 0)], [1, 0.5], IVORY)


OUTFITS = (
    (full("teal"), Paint("flame", 0, 2)),
    (full("flame"), Paint("teal", 1, 3)),
    (Paint("moss", 1, 4), Paint("bone", 1, 3)),
    (full("flesh"), Paint("teal", 1, 3)),
)
SCOUTS = {
    f"player{index}": Figure(partial(scout, *outfit), height=19, reach=7, fall_pitch=-85, fall_roll=15)
    for index, outfit in enumerate(OUTFITS)
}

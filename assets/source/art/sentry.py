"""The players' sentry: a small gun on a tripod."""

from functools import partial

from .model import SIDES, Model, Paint, glow
from .render import render
from .sheet import Animation, Picture, Sheet

_SHELL = Paint("bone", 1, 3)
_STEEL = Paint("stone", 3, 5)


def _tripod(m: Model, height: float, heading: float) -> None:
    """It stays put as the gun turns."""
    for leg in range(3):
        with m.joint(yaw=30 + 120 * leg - heading):
            m.limb([(0, 0, height), (4.5, 0, height - 1), (7, 0, 0)], [1.2, 1.1, 0.8], _STEEL)


def _gun(m: Model, recoil: float, lamp: Paint) -> None:
    m.ball((-recoil / 2, 0, 2), (4.6, 3.8, 3.2), _SHELL)
    m.ball((-3.6 - recoil / 2, 0, 1.4), (2, 2.8, 2.2), Paint("flame", 0, 2))
    m.ball((0.4 - recoil / 2, 0, 5), 1.5, lamp)
    for side in SIDES:
        m.limb([(3 - recoil, side * 1.4, 2), (10 - recoil, side * 1.4, 2)], [1.1, 0.9], _STEEL)


def standing(height: float, recoil: float, heading: float) -> Picture:
    m = Model()
    _tripod(m, height, heading)
    with m.joint((0, 0, height + 1)):
        _gun(m, recoil, glow("moss", 4))
        if recoil > 1:
            m.limb([(9.5, 0, 2), (15, 0, 2)], [2.2, 0.6], glow("flame", 3))
    return render(m, heading)


def wrecked(heading: float) -> Picture:
    m = Model()
    _tripod(m, 1.5, heading)
    with m.joint((0, 2, 1), pitch=-14, roll=55):
        _gun(m, 0, glow("stone", 0))
    return render(m, heading)


SENTRY = Sheet(
    {
        "idle": Animation([partial(standing, 6, 0)]),
        "unfold": Animation([partial(standing, height, 0) for height in (1.5, 3, 4.5, 6)], 8, loop=False),
        "attack": Animation([partial(standing, 6, recoil) for recoil in (2, 1, 0)], 16, loop=False),
        "die": Animation([wrecked]),
    },
    directions=16,
)

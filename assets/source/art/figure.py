"""What all creatures share: lunging, falling, eyes, and the marks of being stunned or healed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from math import cos, radians, sin, tau

from .model import SIDES, Model, Paint, Point, glow
from .poses import Clip, Pose
from .render import render
from .sheet import Animation, Picture, Sheet

IVORY = Paint("bone", 1, 3)
MAW = glow("blood", 0)


@dataclass(frozen=True)
class Figure:
    body: Callable[[Model, Pose], None]
    height: float
    reach: float
    blood: str = "blood"
    fall_pitch: float = 0
    fall_roll: float = 0

    def sheet(self, clips: dict[str, Clip]) -> Sheet:
        animations = {
            name: Animation([partial(_picture, self, pose) for pose in clip.poses], clip.fps, clip.loop)
            for name, clip in clips.items()
        }
        return Sheet(animations, directions=8)


def eyes(m: Model, p: Pose, at: Point, paint: Paint, size: float = 0.95) -> None:
    """A pair of eyes that flare before an attack and go out in death. They never show from behind."""
    if p.fall > 0.5 or p.away:
        return
    paint = glow("flame", 3) if p.coil > 0.6 else paint
    for side in SIDES:
        eye = (at[0], at[1] * side, at[2])
        m.ball(eye, size + 0.4 * p.coil, paint)
        m.dot(eye, paint)


def smear(m: Model, p: Pose, radius: float, height: float) -> None:
    """The crescent left by a swing."""
    if p.smear:
        angles = [radians(-55 + 110 * p.smear * i / 6) for i in range(7)]
        points = [(radius * cos(a), radius * sin(a), height) for a in angles]
        m.limb(points, [0.5 + p.smear * w for w in (0, 0.5, 0.8, 0.8, 0.5, 0.2, 0)], glow("bone", 3))


def _picture(figure: Figure, pose: Pose, heading: float) -> Picture:
    return render(_posed(figure, replace(pose, away=heading > 180)), heading, dim=int(pose.fall == 1))


@cache
def _posed(figure: Figure, p: Pose) -> Model:
    m = Model()
    middle = figure.height * 0.4
    shift = 3.5 * p.thrust - 2.5 * p.coil - 2 * p.flinch
    pitch = figure.fall_pitch * p.fall + 14 * p.flinch - 360 * p.tumble
    roll = figure.fall_roll * p.fall + 9 * p.daze * cos(p.phase)
    stretch = (1 + 0.1 * p.thrust - 0.14 * p.flinch, 1 + 0.08 * p.flinch, 1 - 0.3 * p.fall)
    with (
        m.joint((shift, 0, 0), scale=stretch),
        m.joint((0, 0, middle * (1 - 0.45 * p.fall)), pitch=pitch, roll=roll),
        m.joint((0, 0, -middle)),
    ):
        figure.body(m, p)
    if p.fall > 0.5:
        pool = figure.reach * p.fall
        for x, y, size in ((0, 0, 0.8), (0.6, 0.4, 0.45), (-0.5, -0.5, 0.4)):
            m.ball((x * pool, y * pool, -2), (size * pool, size * pool, 0.2), glow(figure.blood, 1))
    for index in range(3):
        if p.daze:
            angle = (p.phase + index * tau) / 3
            _spark(m, (2 + 6 * cos(angle), 6 * sin(angle), figure.height + 3), glow("flame", 2))
        if p.mend:
            angle, rise = index * tau / 3 + 0.5, (p.phase / tau + index / 3) % 1
            ring = figure.reach * 0.8
            _spark(m, (ring * cos(angle), ring * sin(angle), 6 + figure.height * rise), glow("moss", 4))
    return m


def _spark(m: Model, at: Point, paint: Paint) -> None:
    m.ball(at, 1.25, paint)
    m.dot((at[0], at[1], at[2] + 0.4), glow("bone", 3))

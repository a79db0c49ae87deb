"""Animations as sequences of poses. Each creature decides what a pose means for its own body."""

from dataclasses import dataclass, replace
from math import cos, pi, sin, tau
from typing import NamedTuple


@dataclass(frozen=True)
class Pose:
    """Amounts run from 0 to about 1."""

    phase: float = 0  # radians through a looping animation
    stride: float = 0
    crouch: float = 0
    coil: float = 0  # drawn back to attack
    thrust: float = 0
    smear: float = 0  # the streak that a blow leaves
    rear: float = 0
    jaw: float = 0
    flinch: float = 0
    daze: float = 0
    mend: float = 0
    fall: float = 0
    tumble: float = 0  # turns of a forward roll
    away: bool = False  # seen from behind

    @property
    def breath(self) -> float:
        return sin(self.phase)

    @property
    def bob(self) -> float:
        """How far the body is above its resting height."""
        rise = 0.7 * self.stride * cos(2 * self.phase) if self.stride else 0.55 * self.breath
        return rise - 2.2 * self.crouch

    @property
    def wobble(self) -> float:
        """Degrees that the head swings to the side."""
        return 28 * self.daze * self.breath

    def foot(self, beat: int, reach: float = 3) -> tuple[float, float]:
        """How far ahead and how high a foot is. Beats of -1 and 1 alternate."""
        angle = self.phase + (pi if beat < 0 else 0)
        return reach * self.stride * sin(angle), 2 * self.stride * max(0, cos(angle))


class Clip(NamedTuple):
    poses: list[Pose]
    fps: int
    loop: bool = False


def cycle(frames: int, fps: int, pose: Pose) -> Clip:
    return Clip([replace(pose, phase=tau * frame / frames) for frame in range(frames)], fps, loop=True)


HURT = Clip([Pose(flinch=1, jaw=1), Pose(flinch=0.5, jaw=0.5)], 10)
DIE = Clip([Pose(flinch=1, jaw=1, rear=0.4), *(Pose(fall=f, jaw=0.7) for f in (0.25, 0.6, 0.9, 1))], 10)

ENEMY = {
    "idle": cycle(4, 5, Pose()),
    "walk": cycle(6, 10, Pose(stride=0.8)),
    "run": cycle(6, 15, Pose(stride=1.3, crouch=0.3, jaw=0.5)),
    "windup": Clip([Pose(coil=c, jaw=c) for c in (0.45, 0.8, 1.1, 1)], 14),
    "attack": Clip([Pose(thrust=0.8, jaw=1, smear=1), Pose(thrust=1, smear=0.5), Pose(thrust=0.45)], 12),
    "hurt": HURT,
    "stunned": cycle(4, 7, Pose(daze=1, crouch=0.8, jaw=0.4)),
    "die": DIE,
    "call": Clip([Pose(phase=tau * i / 4, rear=r, jaw=1) for i, r in enumerate((0.8, 1, 0.9, 1.05))], 10, loop=True),
    "heal": cycle(4, 6, Pose(mend=1, crouch=1)),
}

PLAYER = {
    "idle": cycle(4, 4, Pose()),
    "sneak": cycle(6, 7, Pose(stride=0.7, crouch=1)),
    "walk": cycle(6, 11, Pose(stride=0.9)),
    "run": cycle(6, 15, Pose(stride=1.4)),
    "dodge": Clip([*(Pose(tumble=t, crouch=1) for t in (0.1, 0.3, 0.5, 0.7, 0.88)), Pose(crouch=1)], 15),
    "strike": Clip([Pose(coil=1), *(Pose(thrust=t, smear=s) for t, s in ((0.9, 1), (1, 0.5), (0.7, 0), (0.3, 0)))], 17),
    "hurt": HURT,
    "die": DIE,
}

"""`why_not` for an observer that is only described, as from a recording, and is in nobody's `Beliefs`."""

from typing import NamedTuple

import numpy as np

from ..alerts import UNAWARE
from ..space import Grid, Point
from .beliefs import Beliefs
from .detectors import SenseInput, Stimulus, Target, WhyNot
from .profile import Profiles
from .why_not import why_not_heard, why_not_seen


class Observer(NamedTuple):
    profile: int
    at: Point
    facing: Point
    alert: int = UNAWARE
    alive: bool = True


def why_not_seen_by(profiles: Profiles, observer: Observer, grid: Grid, target: Target, awareness: float = 0) -> WhyNot:
    """An `awareness` of 1 says that it has made the target out already."""
    beliefs = _beliefs(profiles, observer)
    beliefs.awareness[0, 0] = awareness
    beliefs.known[0, 0] = awareness >= 1
    beliefs.x[0, 0], beliefs.y[0, 0] = target.at
    return why_not_seen(beliefs, profiles, _around(observer, grid, [target]), row=0, target=0, now=0.0)


def why_not_heard_by(profiles: Profiles, observer: Observer, grid: Grid, stimulus: Stimulus) -> WhyNot:
    return why_not_heard(_beliefs(profiles, observer), profiles, _around(observer, grid, []), 0, stimulus)


def _beliefs(profiles: Profiles, observer: Observer) -> Beliefs:
    beliefs = Beliefs(1, len(profiles.names))
    beliefs.grow(1)
    beliefs.profile[0] = observer.profile
    beliefs.alert[0] = observer.alert
    beliefs.active[0] = observer.alive
    return beliefs


def _around(observer: Observer, grid: Grid, targets: list[Target]) -> SenseInput:
    x, y, facing_x, facing_y = (np.array([value]) for value in (*observer.at, *observer.facing))
    return SenseInput(grid, x, y, facing_x, facing_y, targets)

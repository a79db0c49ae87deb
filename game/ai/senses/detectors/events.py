"""Noise, touch, damage and alarms: the detectors that wait for something to happen."""

from typing import Annotated

import numpy as np

from ...params import Spec
from ...space import Floats
from .base import EventDetector, Fade, Stimulus, Weight


class Noise(EventDetector):
    """Hears through openings, and hardly at all through walls and closed doors."""

    listens_to = "noise"
    investigated = True

    weight: Weight = 0.5
    identifies: Annotated[bool, Spec("Hunts whoever made the noise; otherwise it only goes to look.")] = False
    hearing: Annotated[float, Spec("How far it hears, beside ordinary ears.", 0, 5)] = 1.0

    def carry(self) -> float:
        return self.hearing

    def strength(self, stimulus: Stimulus, distance: Floats) -> Floats:
        return np.maximum(1 - distance / max(stimulus.radius * self.hearing, 1e-9), 0.01)


class Touch(EventDetector):
    """Feels whoever bumps into it."""

    listens_to = "touch"

    weight: Weight = 0.3
    fade: Fade = 2.0


class Damage(EventDetector):
    """Knows where a hit came from. Hits add up, each for less than the last, so no single one turns its head."""

    listens_to = "damage"
    always_news = True
    urgent = True

    weight: Weight = 5.0
    fade: Fade = 15.0
    half_at: Annotated[float, Spec("The share of health lost at which the value is one half.", 0.01, 2)] = 0.2
    sting: Annotated[float, Spec("The share of health added to each hit, so that scratches count.", 0, 1)] = 0.02

    def strength(self, stimulus: Stimulus, distance: Floats) -> Floats:
        return np.full(len(distance), max(stimulus.amount + self.sting, 1e-6))

    def combine(self, value: Floats, strength: Floats) -> Floats:
        hurt = self.half_at * value / np.maximum(1 - value, 1e-6) + strength
        return hurt / (hurt + self.half_at)


class Alarm(EventDetector):
    """Takes an ally's word for where a target was."""

    listens_to = "alarm"

    weight: Weight = 0.3
    fade: Fade = 5.0

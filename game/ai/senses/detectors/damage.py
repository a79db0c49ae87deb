"""Being hurt, which works like a threat table: whoever has done most harm lately counts most."""

from typing import Annotated

import numpy as np

from ...params import Spec
from ...space import Floats
from .base import EventDetector, Fade, Stimulus, Weight


class Damage(EventDetector):
    """Knows where a hit came from. Hits add up, each for less than the last, so no single one turns its head."""

    listens_to = "damage"
    always_news = True
    urgent = True

    weight: Weight = 5.0
    fade: Fade = 15.0
    half_at: Annotated[float, Spec("The share of health lost at which the value is one half.", 0.01, 2)] = 0.2
    sting: Annotated[float, Spec("The share of health added to each hit, so that scratches count.", 0, 1)] = 0.02
    retaliates: Annotated[bool, Spec("Turns on an ally who hurts it, even by accident.")] = False

    def strength(self, stimulus: Stimulus, distance: Floats) -> Floats:
        return np.full(len(distance), max(stimulus.amount + self.sting, 1e-6))

    def combine(self, value: Floats, strength: Floats) -> Floats:
        # The value is hurt / (hurt + half_at), which saturates. Undo that, add the hit, and do it again.
        hurt = self.half_at * value / np.maximum(1 - value, 1e-6) + strength
        return hurt / (hurt + self.half_at)

"""Hearing. `space/sound.py` works out how far a sound has come."""

from typing import Annotated

import numpy as np

from ...params import Spec
from ...space import Floats
from .base import EventDetector, Stimulus, Weight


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

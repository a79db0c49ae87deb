"""A detector of your own. Load it with `--plugin`, then add a `[smell]` section to a kind."""

from typing import Annotated

import numpy as np

from game.ai.params import Spec
from game.ai.senses import PolledDetector, Reading, SenseBatch


class Smell(PolledDetector):
    """Finds whoever is close, whichever way it faces and whatever lies between."""

    range: Annotated[float, Spec("How far it smells.", 0.5, 20, "tiles")] = 4.0

    def reach(self) -> float:
        return self.range

    def look(self, watch: SenseBatch) -> Reading:
        strength = np.maximum(1 - watch.distance / self.range, 0.0)
        return Reading(value=strength, fill=strength * 2)

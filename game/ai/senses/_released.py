"""Names of earlier releases. They keep working; new code does not use them."""

from typing import Any

from ..compat import moved_modules, renamed, renamed_members
from . import stimuli
from .detectors.base import EventDetector
from .perception import Perception

moved_modules(
    __package__,
    {
        "checks": "polling",
        "choice": "targeting",
        "detector": "detectors.base",
        "events": "detectors",
        "polled": "detectors",
    },
)
renamed(
    __package__,
    Surroundings="SenseInput",
    Watch="SenseBatch",
    Change="PerceptionEvent",
    Memory="AwarenessSettings",
    Distance="DistanceDetector",
)
renamed_members(Perception, notice="report_stimulus", sums="target_scores")

# A detector that does not say how its stimulus is treated is treated as it was before it could say.
for _trait, _default in {
    "investigated": lambda detector: detector.listens_to == "noise",
    "always_news": lambda detector: detector.listens_to == "damage",
    "urgent": lambda detector: detector.name == "damage",
}.items():
    setattr(EventDetector, _trait, property(_default))


def _deliver(*arguments: Any, **keywords: Any) -> tuple[Any, Any]:
    delivery = stimuli.spread(*arguments, **keywords)
    return delivery.sensed, delivery.events


vars(stimuli)["deliver"] = _deliver

"""Who is there: detectors fill each observer's beliefs, and their weighted sum picks its target.

    profiles = Profiles([Profile((Sight(range=8), Noise(), Damage()))])
    perception = Perception(profiles, observers=3, targets=1)

    perception.update(now, surroundings)                          # every frame; it keeps to a budget
    perception.report_stimulus(now, surroundings, Stimulus("noise", at, radius=9))   # when something happens
    perception.beliefs.target[row], perception.beliefs.last_known(row)

Both calls return the Changes that they caused. See docs/senses.md.
"""

from .beliefs import ALERTS, COMBAT, NOBODY, SEARCHING, SUSPICIOUS, UNAWARE, Beliefs, PerceptionEvent
from .detectors.base import Detector, EventDetector, PolledDetector, Reading, SenseBatch, SenseInput, Stimulus, Target
from .detectors.events import Alarm, Damage, Noise, Touch
from .detectors.sight import Distance, Sight
from .perception import Perception
from .profile import DETECTORS, AwarenessSettings, Profile, Profiles
from .stimuli import Delivery

__all__ = [
    "ALERTS",
    "COMBAT",
    "DETECTORS",
    "NOBODY",
    "SEARCHING",
    "SUSPICIOUS",
    "UNAWARE",
    "Alarm",
    "AwarenessSettings",
    "Beliefs",
    "Damage",
    "Delivery",
    "Detector",
    "Distance",
    "EventDetector",
    "Noise",
    "Perception",
    "PerceptionEvent",
    "PolledDetector",
    "Profile",
    "Profiles",
    "Reading",
    "SenseBatch",
    "SenseInput",
    "Sight",
    "Stimulus",
    "Target",
    "Touch",
]

from . import _released  # noqa: F401

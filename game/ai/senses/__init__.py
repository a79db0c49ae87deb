"""Who is there: detectors fill each observer's beliefs, and their weighted sum picks its target.

    profiles = Profiles([Profile((Sight(range=8), Noise(), Damage()))])
    perception = Perception(profiles, observers=3, targets=1)

    perception.update(now, surroundings)                          # every frame; it keeps to a budget
    perception.notice(now, surroundings, Stimulus("noise", at, radius=9))   # when something happens
    perception.beliefs.target[row], perception.beliefs.last_known(row)

Both calls return the Changes that they caused. See docs/senses.md.
"""

from .beliefs import ALERTS, COMBAT, NOBODY, SEARCHING, SUSPICIOUS, UNAWARE, Beliefs, Change
from .detector import Detector, EventDetector, PolledDetector, Reading, Stimulus, Surroundings, Target, Watch
from .events import Alarm, Damage, Noise, Touch
from .perception import Perception
from .polled import Distance, Sight
from .profile import DETECTORS, Memory, Profile, Profiles

__all__ = [
    "ALERTS",
    "COMBAT",
    "DETECTORS",
    "NOBODY",
    "SEARCHING",
    "SUSPICIOUS",
    "UNAWARE",
    "Alarm",
    "Beliefs",
    "Change",
    "Damage",
    "Detector",
    "Distance",
    "EventDetector",
    "Memory",
    "Noise",
    "Perception",
    "PolledDetector",
    "Profile",
    "Profiles",
    "Reading",
    "Sight",
    "Stimulus",
    "Surroundings",
    "Target",
    "Touch",
    "Watch",
]

"""Perception: who is there, as far as each observer can tell.

An enemy that reads the player's true position cannot be fooled, and fooling it is the game. So only this package
looks at the truth. It keeps `Beliefs` for each observer, and trees and queries act on those. There are three steps.

1. Detectors each give a value from 0 to 1 for each target (`detectors/`). A polled one, such as sight, is checked
   a few times a second, within a budget (`polling.py`). An event detector, such as hearing, costs nothing until
   the host reports a stimulus, and then works at once (`stimuli.py`).
2. Awareness is a meter that fills while a stranger is in view and drains otherwise. Part full, it makes the
   observer stare and then go to look. Full, the target is known, and its last known position is remembered.
3. Target selection takes the known target with the highest weighted sum of values, with hysteresis so that two
   close sums do not make it dither. The alert follows from the target and how fresh it is (`targeting.py`).

Steps 1 to 3 are written twice: for one observer in `plain.py` and `plain_targeting.py`, which are the ones to read, and
on arrays for a crowd.

Everyone looks out for the players. Observers of other factions are targets too, called rivals (`rivals.py`).
A body or an open door is no target, only a place to look into (`witnessing.py`).

    profiles = Profiles([Profile((Sight(range=8), Noise(), Damage()))])
    perception = Perception(profiles, observers=3, targets=1)

    perception.update(now, around)                                            # every frame
    perception.report_stimulus(now, around, Stimulus("noise", at, radius=9))  # when something happens
    perception.beliefs.target[row], perception.beliefs.last_known(row)

`around` is a SenseInput. Both calls return the PerceptionEvents that they caused, so the host knows whose tree to
wake. `why_not_seen` and `why_not_heard` say why nothing happened. Observers are rows of arrays (a struct of
arrays), so one numpy call checks a whole kind. Times are in seconds and distances in tiles. See docs/senses.md.
"""

from .beliefs import ALERTS, COMBAT, NOBODY, SEARCHING, SUSPICIOUS, UNAWARE, Beliefs, PerceptionEvent
from .detectors import (
    Alarm,
    Damage,
    Detector,
    DistanceDetector,
    EventDetector,
    Evidence,
    Noise,
    PolledDetector,
    Reading,
    SenseBatch,
    SenseInput,
    Sight,
    Stimulus,
    Target,
    Touch,
    WhyNot,
)
from .perception import Perception
from .profile import DETECTORS, AwarenessSettings, Profile, Profiles
from .stimuli import Delivery
from .why_not import why_not_heard, why_not_seen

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
    "DistanceDetector",
    "EventDetector",
    "Evidence",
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
    "WhyNot",
    "why_not_heard",
    "why_not_seen",
]

from . import _released  # noqa: F401

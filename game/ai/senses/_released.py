"""Names of earlier releases. They keep working; new code does not use them."""

from ..compat import moved_modules, renamed

moved_modules(
    __package__,
    {
        "checks": "polling",
        "choice": "targeting",
        "detector": "detectors.base",
        "events": "detectors.events",
        "polled": "detectors.sight",
    },
)
renamed(
    __package__, Surroundings="SenseInput", Watch="SenseBatch", Change="PerceptionEvent", Memory="AwarenessSettings"
)

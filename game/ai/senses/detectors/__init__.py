"""The detectors: one file for each sense. `base.py` says how to write another."""

from .alarm import Alarm
from .base import (
    Detector,
    EventDetector,
    Fade,
    PolledDetector,
    Reading,
    SenseBatch,
    SenseInput,
    Stimulus,
    Target,
    Weight,
    WhyNot,
)
from .damage import Damage
from .distance import DistanceDetector
from .noise import Noise
from .sight import Sight
from .touch import Touch

__all__ = [
    "Alarm",
    "Damage",
    "Detector",
    "DistanceDetector",
    "EventDetector",
    "Fade",
    "Noise",
    "PolledDetector",
    "Reading",
    "SenseBatch",
    "SenseInput",
    "Sight",
    "Stimulus",
    "Target",
    "Touch",
    "Weight",
    "WhyNot",
]

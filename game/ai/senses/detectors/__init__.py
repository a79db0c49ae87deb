"""The detectors: one file for each sense. `base.py` says how to write another."""

from .alarm import Alarm
from .base import (
    Detector,
    EventDetector,
    Fade,
    PolledDetector,
    Reading,
    Rivals,
    SenseBatch,
    SenseInput,
    Stimulus,
    Target,
    TargetArrays,
    Weight,
    WhyNot,
)
from .damage import Damage
from .distance import DistanceDetector
from .evidence import Evidence
from .noise import Noise
from .sight import Sight
from .touch import Touch

__all__ = [
    "Alarm",
    "Damage",
    "Detector",
    "DistanceDetector",
    "EventDetector",
    "Evidence",
    "Fade",
    "Noise",
    "PolledDetector",
    "Reading",
    "Rivals",
    "SenseBatch",
    "SenseInput",
    "Sight",
    "Stimulus",
    "Target",
    "TargetArrays",
    "Touch",
    "Weight",
    "WhyNot",
]

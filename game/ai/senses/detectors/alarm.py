"""Hearing an ally's call."""

from .base import EventDetector, Fade, Weight


class Alarm(EventDetector):
    """Takes an ally's word for where a target was."""

    listens_to = "alarm"

    weight: Weight = 0.3
    fade: Fade = 5.0

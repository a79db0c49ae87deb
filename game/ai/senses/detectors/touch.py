"""Touch."""

from .base import EventDetector, Fade, Weight


class Touch(EventDetector):
    """Feels whoever bumps into it."""

    listens_to = "touch"

    weight: Weight = 0.3
    fade: Fade = 2.0

"""Who is in the way of a shot."""

import numpy as np

from ..space import Bools, Floats, Point, length
from .bodies import Bodies

SHOT_RADIUS = 0.1  # Tiles.
_ALLY_MARGIN = 0.15  # Tiles.


def on_line(x: Floats, y: Floats, radius: Floats, start: Point, heading: Point, reach: float) -> tuple[Bools, Floats]:
    """Which bodies a shot along a line touches, and how many tiles along it each lies."""
    x = x - start[0]
    y = y - start[1]
    ahead = x * heading[0] + y * heading[1]
    nearest = np.minimum(np.maximum(ahead, 0.0), reach)
    return length(x - heading[0] * nearest, y - heading[1] * nearest) <= radius + SHOT_RADIUS, ahead


def ally_in_line(bodies: Bodies, start: Point, heading: Point, reach: float) -> bool:
    touched, ahead = on_line(bodies.x, bodies.y, bodies.radius + _ALLY_MARGIN, start, heading, reach)
    return bool((touched & bodies.alive & (ahead > 0) & (ahead < reach)).any())

"""Who is in the way of a shot."""

import numpy as np

from ..space import Bools, Floats, Point, direction, distance, length
from .entity import ENEMY
from .population import Agents

SHOT_RADIUS = 0.1  # Tiles.
_ALLY_MARGIN = 0.15  # Tiles.


def on_line(x: Floats, y: Floats, radius: Floats, start: Point, heading: Point, reach: float) -> tuple[Bools, Floats]:
    """Which bodies a shot along a line touches, and how many tiles along it each lies."""
    x = x - start[0]
    y = y - start[1]
    ahead = x * heading[0] + y * heading[1]
    nearest = np.minimum(np.maximum(ahead, 0.0), reach)
    return length(x - heading[0] * nearest, y - heading[1] * nearest) <= radius + SHOT_RADIUS, ahead


def ally_in_line(agents: Agents, row: int, aim: Point) -> bool:
    """Whether one of its faction stands between an agent and what it aims at. Its own target does not count."""
    bodies = agents.bodies
    start = bodies.at(row)
    reach = distance(start, aim)
    touched, ahead = on_line(bodies.x, bodies.y, bodies.radius + _ALLY_MARGIN, start, direction(start, aim), reach)
    return bool((touched & spared_by(agents, row) & (ahead > 0) & (ahead < reach)).any())


def spared_by(agents: Agents, row: int) -> Bools:
    """The living whom an agent does not mean to hurt: its faction, but for one that it has turned on."""
    spared = agents.bodies.allies(row)
    target = agents.rivals.holders.get(agents.beliefs.scalars.target[row])
    if target and target.type == ENEMY:
        spared[target.index] = False
    return spared

"""A noise or an alarm that reaches a great crowd is delivered over a few ticks, nearest first."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..senses import Perception, Stimulus
from ..space import Point, length
from .bodies import Bodies
from .entity import Entity


class Spreading(NamedTuple):
    """What is left to deliver of a stimulus. Its source is an entity, since a slot may be lent to another meanwhile."""

    type: str
    at: Point
    source: Entity | None
    radius: float
    where: Point | None
    happened_at: float  # Seconds.
    amount: float
    cause: int  # A thought's id.
    rows: tuple[int, ...]  # Nearest first.
    nearer: int  # How many have had it.


def nearest_hearers(
    stimulus: Stimulus, bodies: Bodies, perception: Perception, most: int
) -> tuple[Stimulus, tuple[int, ...]]:
    """The stimulus for at most so many agents, and the rows of the rest that it might reach, nearest first."""
    if (bodies.count if stimulus.to is None else len(stimulus.to)) <= most:
        return stimulus, ()
    rows = bodies.alive.nonzero()[0] if stimulus.to is None else stimulus.to
    gaps = length(bodies.x[rows] - stimulus.at[0], bodies.y[rows] - stimulus.at[1])
    if stimulus.radius > 0:
        carry = max((detector.carry() for group in perception.profiles.events for _, detector in group), default=0.0)
        in_range = gaps <= stimulus.radius * carry + 1  # A body in a partly blocked cell hears from the open beside it.
        rows, gaps = rows[in_range], gaps[in_range]
    if len(rows) <= most:
        return replace(stimulus, to=rows), ()
    rows = rows[np.argsort(gaps, kind="stable")]
    return replace(stimulus, to=rows[:most]), tuple(rows[most:].tolist())

"""What queries can ask about agents: the tags that find them all, and the numbers that the `value` test reads."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..senses import NOBODY
from ..space import Floats, Ints
from .population import Agents

ALLY_TAGS = ("ally", "allies")


class EntityValue(NamedTuple):
    about: str
    read: Callable[[Agents, Ints], Floats]  # One for each of the rows.


ENTITY_VALUES = {
    "health": EntityValue("Its share of full health, 0 to 1.", lambda agents, rows: agents.bodies.health[rows]),
    "alerted": EntityValue(
        "1 if it has a target, and else 0.",
        lambda agents, rows: (agents.beliefs.target[rows] != NOBODY).astype(np.float64),
    ),
}

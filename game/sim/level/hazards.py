"""Hazards as enemies meet them. A player meets them in player/move.py and player/input.py, and darkness is light."""

from functools import lru_cache

import numpy as np

from game.ai.agents.ground import Ground
from game.ai.space import Bools, Grid
from game.records.terrain import ANY_HAZARD, HAZARD_FLAGS, LOUD, WATER
from game.records.units import Point
from game.sim.rules import Rules
from game.sim.world import World

_LOUD_TOLL = 3.0  # Tiles.
_STEP_EVERY = 20  # Ticks.
_MOST_HEARD = 2  # On one tick.


def grounds_of(grid: Grid, rules: Rules) -> tuple[Ground, ...]:
    """Only those that the floor has, so that plain levels pay nothing."""
    present = _present(grid)
    return _grounds(present, rules.gear.body.wading) if present else ()


@lru_cache(maxsize=16)
def _grounds(present: int, wading: float) -> tuple[Ground, ...]:
    known = (Ground(WATER, pace=wading), Ground(LOUD, calm_toll=_LOUD_TOLL))
    return tuple(ground for ground in known if ground.flag & present)


def hazard_cells(grid: Grid, tag: str) -> list[Point]:
    """A hazard's name is a tag for queries, as if a designer had placed a point on each of its cells."""
    if tag not in HAZARD_FLAGS:
        return []
    flag = HAZARD_FLAGS[tag]
    return grid.cached(flag, "cells", lambda: [(x + 0.5, y + 0.5) for y, x in np.argwhere(grid.flags & flag).tolist()])


def sound_steps(world: World, walking: Bools) -> None:
    """Loud floor and water give an enemy away to the players' ears."""
    agents = world.agents
    if not _present(agents.grid) & (LOUD | WATER):
        return
    first = world.tick % _STEP_EVERY
    for place in walking[first::_STEP_EVERY].nonzero()[0].tolist()[:_MOST_HEARD]:
        row = first + place * _STEP_EVERY
        at = agents.bodies.at(row)
        sound = "crunch" if agents.grid.has(*at, LOUD) else "splash" if agents.grid.has(*at, WATER) else ""
        world.sound(sound, agents.names[row], at)


def _present(grid: Grid) -> int:
    return grid.cached(ANY_HAZARD, "present", lambda: int(np.bitwise_or.reduce(grid.flat)) & ANY_HAZARD)

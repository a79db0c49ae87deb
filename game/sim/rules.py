"""Everything that files decide. Immutable, and outside the world, so it can be swapped between any two ticks."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.ai.behavior import Tree
from game.ai.query import Query
from game.ai.senses import Profiles
from game.records.level import BOSS as BOSS
from game.records.level import Level
from game.sim.enemy.kinds import EnemyKind
from game.sim.player.gear import Gear

FLOORS = 5


@dataclass(frozen=True)
class Rules:
    kinds: dict[str, EnemyKind]
    profiles: Profiles  # In the order of `kinds`.
    queries: dict[str, Query]
    gear: Gear
    make_floor: Callable[[int, int, bool], Level]  # From the seed, the floor's number, and whether it is the last.
    squad_trees: dict[str, Tree] = field(default_factory=dict)  # By path. The one under "" does nothing.

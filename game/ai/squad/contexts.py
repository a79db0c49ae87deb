"""What a query can ask about the querier's squad."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from ..agents.query_world import AgentWorld
from ..query import Context, ContextItems, QueryWorld
from ..query.contexts import MOST_MEMBERS
from ..space import Ints, Point
from .host import SquadHost
from .state import Squad


class LeaderContext(Context):
    """The leader of its squad."""

    keyword = "leader"

    def locate(self, world: QueryWorld, queriers: Ints) -> ContextItems:
        return _places(world, queriers, 1, lambda at, squad, _: [at(squad.leader)])


class SquadContext(Context):
    """The other members of its squad."""

    keyword = "squad"
    group = True

    def locate(self, world: QueryWorld, queriers: Ints) -> ContextItems:
        def others(at: Callable[[int], Point], squad: Squad, row: int) -> list[Point]:
            return [at(member) for member in squad.members[: MOST_MEMBERS + 1] if member != row]

        return _places(world, queriers, MOST_MEMBERS, others)


class RallyContext(Context):
    """The point under `rally` on its squad's blackboard."""

    keyword = "rally"
    key: ClassVar[str] = "rally"

    def locate(self, world: QueryWorld, queriers: Ints) -> ContextItems:
        def read(_at: object, squad: Squad, _row: int) -> list[Point]:
            value: Any = squad.brain.blackboard.get(self.key)
            return [value] if type(value) is tuple and len(value) == 2 else []

        return _places(world, queriers, 1, read)


class CentreContext(RallyContext):
    """The middle of those of its squad who are in the fight."""

    keyword = "squad_centre"
    key = "centre"


def _places(
    world: QueryWorld, queriers: Ints, most: int, find: Callable[[Callable[[int], Point], Squad, int], list[Point]]
) -> ContextItems:
    """Nothing is present for a querier with no squad."""
    x, y = np.zeros((2, len(queriers), most))
    present = np.zeros(x.shape, np.bool_)
    if isinstance(world, AgentWorld) and isinstance(world.host, SquadHost):
        for index, row in enumerate(queriers.tolist()):
            squad = world.host.squads.of(row)
            for member, point in enumerate(find(world.agents.bodies.at, squad, row)[:most] if squad else ()):
                x[index, member], y[index, member] = point
                present[index, member] = True
    return ContextItems(x, y, present=present)


SQUAD_CONTEXTS = (LeaderContext, SquadContext, CentreContext, RallyContext)

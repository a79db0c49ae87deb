"""Nodes for an agent under fire."""

from bisect import bisect_left
from math import sqrt

import numpy as np

from ...behavior import FAILURE, SUCCESS, Action, Brain, Condition, Status, ports
from ...behavior.registry import replaceable
from ...senses import NOBODY
from ...space import distance, reachable, regions
from ...space.paths import walk_distance
from ..agent import Agent
from ..bodies import Bodies
from ..entity import Entity
from ..sensing import commit_to


@replaceable
class WasHit(Condition[Agent]):
    """Succeeds if this enemy, or an ally near it, has been hit lately."""

    msec = ports.number("How lately.", 3000, low=0, unit="ms")
    within = ports.number("How near an ally must be for its hits to count.", 0, low=0, high=64, unit="tiles")

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        since = brain.now - self.msec.get(brain) / 1000
        within = self.within.get(brain)
        hits = agent.memo.get((WasHit, since))
        if hits is None:
            hits = agent.memo[WasHit, since] = _hits_since(agent.agents.bodies, since)
        if not hits:
            return False
        x, y = agent.at
        faction = agent.agents.bodies.scalars.faction[agent.row]
        # A sweep along x, outwards on each side until the hits are too far across to count.
        middle = bisect_left(hits, (x,))
        for side in (hits[middle:], reversed(hits[:middle])):
            for hit_x, hit_y, hit_faction in side:
                across, down = hit_x - x, hit_y - y
                if sqrt(across * across + down * down) <= within:
                    if hit_faction == faction:
                        return True
                elif abs(across) > within:
                    break
        return False


def _hits_since(bodies: Bodies, since: float) -> list[tuple[float, float, int]]:
    """The x, y and faction of everyone who has been hit since then, from left to right."""
    if bodies.hit_at.item(bodies.hit_at.argmax()) < since:
        return []
    rows = (bodies.hit_at >= since).nonzero()[0]
    return sorted(zip(bodies.x[rows].tolist(), bodies.y[rows].tolist(), bodies.faction[rows].tolist(), strict=True))


@replaceable
class IsWary(Condition[Agent]):
    """Succeeds if this enemy has ever found an ally's body."""

    def holds(self, brain: Brain[Agent]) -> bool:
        return bool(brain.agent.beliefs.scalars.wary[brain.agent.row])

    def explain(self, brain: Brain[Agent]) -> str:
        return "it has found a body" if self.holds(brain) else "it has found no body"


@replaceable
class IsWayRound(Condition[Agent]):
    """Succeeds if the walk to a point or an entity is longer than the straight line, or if there is none."""

    to = ports.place(Entity, "Where to.").may_be_unset()
    longer_by = ports.number("How much longer counts.", 3, low=0, high=32, unit="tiles")

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        if (point := agent.where(self.to.get(brain))) is None:
            return False
        limit = distance(agent.at, point) + self.longer_by.get(brain)
        # From the far end, since everyone who is after one target shares its Dijkstra map.
        return walk_distance(agent.agents.grid, point, agent.at, limit) > limit


@replaceable
class PreferReachable(Action[Agent]):
    """Succeeds if the enemy can walk to its target, or else turns on the best one that it senses and can walk to.

    While it knows of one that is out of reach, it keeps to its choice, whatever the sums say.
    """

    msec = ports.number("How long the choice stands.", 3000, low=0, unit="ms")

    def start(self, brain: Brain[Agent]) -> Status:
        agent, row = brain.agent, brain.agent.row
        beliefs, perception = agent.beliefs, agent.agents.perception
        current = beliefs.scalars.target[row]
        if current == NOBODY:
            return FAILURE
        if beliefs.scalars.known[current, row] and _can_reach_all(agent):
            return SUCCESS
        known, grid = beliefs.known[:, row], agent.agents.grid
        in_reach = known & reachable(grid, agent.at, beliefs.x[:, row], beliefs.y[:, row])
        lose_after = perception.profiles.memory["lose_after"][beliefs.profile[row]]
        choices = in_reach & (beliefs.sensed_at[:, row] > agent.host.now - lose_after)
        if not choices.any() or not (known & ~in_reach).any():
            return SUCCESS if in_reach[current] else FAILURE

        scores = np.where(choices, perception.target_scores(np.array([row]))[:, 0], -np.inf)
        slot = current if choices[current] else int(scores.argmax())
        commit_to(agent.host, row, slot, self.msec.get(brain) / 1000, "it cannot reach the other")
        return SUCCESS


def _can_reach_all(agent: Agent) -> bool:
    """Whether it can walk to every target that it knows of, as it nearly always can."""
    beliefs, grid, row = agent.beliefs.scalars, agent.agents.grid, agent.row
    labels = regions(grid).data
    home = labels[grid.index(*agent.at)]
    for slot in range(len(beliefs.known)):
        if beliefs.known[slot, row] and labels[grid.index(beliefs.x[slot, row], beliefs.y[slot, row])] != home:
            return False
    return home != 0

"""Nodes for an agent under fire."""

import numpy as np

from ...behavior import FAILURE, SUCCESS, Action, Brain, Condition, Status, ports
from ...behavior.registry import replaceable
from ...senses import NOBODY
from ...space import distance, length, reachable, region_at, regions
from ...space.paths import walk_distance
from ..agent import Agent
from ..entity import Entity
from ..sensing import commit_to

_FEW_HITS = 8  # For up to this many, a plain loop is quicker than numpy.


@replaceable
class WasHit(Condition[Agent]):
    """Succeeds if this enemy, or an ally near it, has been hit lately."""

    msec = ports.number("How lately.", 3000, low=0, unit="ms")
    within = ports.number("How near an ally must be for its hits to count.", 0, low=0, high=64, unit="tiles")

    def holds(self, brain: Brain[Agent]) -> bool:
        agent, bodies = brain.agent, brain.agent.agents.bodies
        hit = (bodies.hit_at >= agent.host.now - self.msec.get(brain) / 1000).nonzero()[0]
        if len(hit) <= _FEW_HITS:
            faction, within = bodies.faction.item(agent.row), self.within.get(brain)
            allies = (row for row in hit.tolist() if bodies.faction.item(row) == faction)
            return len(hit) > 0 and any(distance(agent.at, bodies.at(row)) <= within for row in allies)
        hit = hit[bodies.faction[hit] == bodies.faction[agent.row]]
        x, y = agent.at
        return bool((length(bodies.x[hit] - x, bodies.y[hit] - y) <= self.within.get(brain)).any())


@replaceable
class IsWary(Condition[Agent]):
    """Succeeds if this enemy has ever found an ally's body."""

    def holds(self, brain: Brain[Agent]) -> bool:
        return bool(brain.agent.beliefs.wary[brain.agent.row])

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
        current = beliefs.target.item(row)
        if current == NOBODY:
            return FAILURE
        known = beliefs.known[:, row]
        grid = agent.agents.grid
        labels, home = regions(grid), region_at(grid, agent.at)
        places = (beliefs.believed(row, slot) for slot in known.nonzero()[0].tolist())
        if home and known[current] and all(labels.item(grid.index(*place)) == home for place in places):
            return SUCCESS
        in_reach = known & reachable(grid, agent.at, beliefs.x[:, row], beliefs.y[:, row])
        lose_after = perception.profiles.memory["lose_after"][beliefs.profile[row]]
        choices = in_reach & (beliefs.sensed_at[:, row] > agent.host.now - lose_after)
        if not choices.any() or not (known & ~in_reach).any():
            return SUCCESS if in_reach[current] else FAILURE

        scores = np.where(choices, perception.target_scores(np.array([row]))[:, 0], -np.inf)
        slot = current if choices[current] else int(scores.argmax())
        commit_to(agent.host, row, slot, self.msec.get(brain) / 1000, "it cannot reach the other")
        return SUCCESS

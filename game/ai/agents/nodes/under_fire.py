"""Nodes for an agent under fire."""

from bisect import bisect_left

import numpy as np

from ...behavior import FAILURE, SUCCESS, Action, Brain, Condition, Status, ports
from ...behavior.registry import replaceable
from ...senses import NOBODY
from ...space import distance, reachable, region_at, regions
from ...space.paths import walk_distance
from ..agent import Agent
from ..entity import Entity
from ..sensing import commit_to

_STRIP_MARGIN = 0.001  # Tiles, for rounding.


@replaceable
class WasHit(Condition[Agent]):
    """Succeeds if this enemy, or an ally near it, has been hit lately."""

    msec = ports.number("How lately.", 3000, low=0, unit="ms")
    within = ports.number("How near an ally must be for its hits to count.", 0, low=0, high=64, unit="tiles")

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        hits = _hits_since(agent, agent.host.now - self.msec.get(brain) / 1000)
        within = self.within.get(brain)
        if not hits:
            return False
        x, y = agent.at
        faction = agent.agents.bodies.scalars.faction[agent.row]
        # A sweep along x: only those in a strip that is a little wider than `within` are measured.
        reach = within + _STRIP_MARGIN
        for hit_x, hit_y, hit_faction in hits[bisect_left(hits, (x - reach,)) : bisect_left(hits, (x + reach,))]:
            if abs(hit_y - y) < reach and hit_faction == faction and distance((x, y), (hit_x, hit_y)) <= within:
                return True
        return False


def _hits_since(agent: Agent, since: float) -> list[tuple[float, float, int]]:
    """The x, y and faction of everyone who has been hit since then, from left to right."""
    hits: list[tuple[float, float, int]] | None = agent.memo.get((WasHit, since))
    if hits is None:
        bodies = agent.agents.bodies
        hits = agent.memo[WasHit, since] = []
        if bodies.hit_at.item(bodies.hit_at.argmax()) >= since:
            rows = (bodies.hit_at >= since).nonzero()[0]
            hits += zip(bodies.x[rows].tolist(), bodies.y[rows].tolist(), bodies.faction[rows].tolist(), strict=True)
            hits.sort()
    return hits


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
        known = beliefs.known[:, row]
        grid = agent.agents.grid
        labels, home = regions(grid), region_at(grid, agent.at)
        slots = known.nonzero()[0].tolist()
        their_regions = {labels.item(grid.index(*beliefs.believed(row, slot))) for slot in slots}
        if home and current in slots and their_regions == {home}:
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

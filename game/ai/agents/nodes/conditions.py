"""Questions that a tree can ask. They are answered from what the enemy believes."""

from ...behavior import Brain, Condition, ports
from ...behavior.registry import replaceable
from ...senses import NOBODY
from ...space import Point, can_walk, direction, line_clear, region_at, unit_vector
from ...space.geometry import degrees_apart, dot
from ...space.tactical import is_in_gap
from ..agent import Agent
from ..bodies import WALL_RADIUS
from ..entity import Entity
from ..line_of_fire import ally_in_line
from ..movement.dark_paths import LIT
from ..query_world import AgentWorld

_UNKNOWN = "it does not know where that is"


class Near(Condition[Agent]):
    """Succeeds if a point or an entity is within a straight distance. Fails if the key is unset."""

    to = ports.place(Entity, "What to measure to.").may_be_unset()
    within = ports.number("How near.", low=0, unit="tiles")

    def holds(self, brain: Brain[Agent]) -> bool:
        gap = brain.agent.distance_to(self.to.get(brain))
        return gap is not None and gap <= self.within.get(brain)

    def explain(self, brain: Brain[Agent]) -> str:
        gap = brain.agent.distance_to(self.to.get(brain))
        return _UNKNOWN if gap is None else f"{gap:.1f} tiles away"


class CanReach(Condition[Agent]):
    """Succeeds if some walk, however long, leads to a point or an entity. Fails if the key is unset."""

    to = ports.place(Entity, "Where to.").may_be_unset()

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        point, grid = agent.where(self.to.get(brain)), agent.agents.grid
        return point is not None and region_at(grid, point) == region_at(grid, agent.at)


@replaceable
class IsInGap(Condition[Agent]):
    """Succeeds if a point or an entity is in a doorway, a corridor or another narrow place."""

    at = ports.place(Entity, "Where.").may_be_unset()
    widest = ports.integer("The widest gap that counts.", 1, low=1, high=8, unit="tiles")

    def holds(self, brain: Brain[Agent]) -> bool:
        point = brain.agent.where(self.at.get(brain))
        return point is not None and is_in_gap(brain.agent.agents.grid, point, self.widest.get(brain))


class IsHeldUp(Condition[Agent]):
    """Succeeds if the enemy's move has got nowhere for half a second."""

    def holds(self, brain: Brain[Agent]) -> bool:
        return brain.agent.is_held_up()


class ClearShot(Condition[Agent]):
    """Succeeds if nothing lies between the enemy and a point or an entity."""

    at = ports.place(Entity, "What to aim at.").may_be_unset()
    on_foot = ports.switch("For a charge: pits and low cover are in the way, and allies are not.", False)

    def holds(self, brain: Brain[Agent]) -> bool:
        return not self.explain(brain)

    def explain(self, brain: Brain[Agent]) -> str:
        """What is in the way, if anything is."""
        agent = brain.agent
        point, grid = agent.where(self.at.get(brain)), agent.agents.grid
        if point is None:
            return _UNKNOWN
        if not line_clear(grid, agent.at, point):
            return "a wall is in the way"
        if self.on_foot.get(brain):
            return "" if can_walk(grid, agent.at, point, WALL_RADIUS * 0.98) else "there is no room to run straight"
        return "an ally is in the way" if ally_in_line(agent.agents, agent.row, point) else ""


class InViewOf(Condition[Agent]):
    """Succeeds if a player, as last seen, is looking this enemy's way with no wall between."""

    player = ports.entity(Entity, "Whose view.").may_be_unset()
    fov = ports.number("The full angle that counts as their view.", 140, low=0, high=360, unit="degrees")

    def holds(self, brain: Brain[Agent]) -> bool:
        if (eyes := self._eyes(brain)) is None:
            return False
        agent = brain.agent
        point, facing = eyes
        ahead = dot(facing, direction(point, agent.at)) >= unit_vector(self.fov.get(brain) / 2)[0]
        return ahead and line_clear(agent.agents.grid, point, agent.at)

    def explain(self, brain: Brain[Agent]) -> str:
        if (eyes := self._eyes(brain)) is None:
            return _UNKNOWN
        agent = brain.agent
        point, facing = eyes
        if not line_clear(agent.agents.grid, point, agent.at):
            return "a wall hides it"
        off = degrees_apart(facing, direction(point, agent.at))
        return (
            f"{off}° from where {self.player.get(brain)} looks; the view is {self.fov.get(brain) / 2:g}° to each side"
        )

    def _eyes(self, brain: Brain[Agent]) -> tuple[Point, Point] | None:
        """Where it believes the player to be, and to be facing."""
        agent, player = brain.agent, self.player.get(brain)
        slot = NOBODY if player is None else agent.host.target_slot(player)
        if slot == NOBODY or (point := agent.where(player)) is None:
            return None
        place = slot, agent.row
        return point, (agent.beliefs.scalars.facing_x[place], agent.beliefs.scalars.facing_y[place])


class IsLit(Condition[Agent]):
    """Succeeds if a place is lit."""

    at = ports.place(Entity, "Where. Left out, where the enemy stands.").optional()
    least = ports.number("The light that counts as lit.", LIT, low=0, high=1)

    def holds(self, brain: Brain[Agent]) -> bool:
        return self._light(brain) >= self.least.get(brain)

    def explain(self, brain: Brain[Agent]) -> str:
        return f"the light is {self._light(brain):.2f}; {self.least.get(brain):g} counts as lit"

    def _light(self, brain: Brain[Agent]) -> float:
        agent = brain.agent
        point = agent.where(self.at.get(brain)) or agent.at
        return float(agent.host.light()[agent.agents.grid.index(*point)])


class Exists(Condition[Agent]):
    """Succeeds if anything but this enemy, alive or whole, has a tag."""

    tag = ports.text("`ally`, a kind of enemy, or a type of prop.", catalogue="tag", may_be_blank=True)

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        return AgentWorld(agent.host).has_other(self.tag.get(brain), agent.row)


class MyTurn(Condition[Agent]):
    """Joins a queue to attack the target, and succeeds once it is this enemy's turn. Keep asking, or lose the place.

    A turn is an attack token. It is given back with the enemy's next attack.
    """

    queue = ports.text("Enemies that name the same queue and target take turns together.", "melee")
    at_once = ports.integer("How many may have a turn together.", 2, low=1, high=1000)
    msec = ports.number("How long an unused turn lasts.", 3000, low=100, unit="ms")

    def holds(self, brain: Brain[Agent]) -> bool:
        seconds = self.msec.get(brain) / 1000
        return brain.agent.take_attack_token(self.queue.get(brain), self.at_once.get(brain), seconds)

    def explain(self, brain: Brain[Agent]) -> str:
        agent, queue = brain.agent, self.queue.get(brain)
        slot = agent.beliefs.scalars.target[agent.row]
        if slot == NOBODY or agent.frozen:
            return "it is frozen" if agent.frozen else "it has no target"
        tokens = agent.agents.attack_tokens[queue, slot]
        held = f"others hold {len(tokens.holders.keys() - {agent.row})} of {self.at_once.get(brain)} '{queue}' tokens"
        if agent.row in tokens.waiting:
            return f"{held}, and it is number {list(tokens.waiting).index(agent.row) + 1} in the queue"
        return held if agent.row in tokens.holders else "its token has lapsed unused"

"""Questions that a tree can ask. They are answered from what the enemy believes."""

from game.ai.behavior import Brain, Condition, ports
from game.ai.senses import NOBODY
from game.ai.space import can_walk, direction, distance, line_clear, regions, unit_vector
from game.ai.space.geometry import dot
from game.ai.turns import AttackTokens
from game.sim.enemy import abilities as actions
from game.sim.enemy.agent import Agent
from game.sim.enemy.bodies import Entity
from game.sim.enemy.effects import ally_in_line
from game.sim.enemy.nodes.acting import known_action
from game.sim.routing import WALL_RADIUS
from game.sim.scene import WorldScene
from game.sim.shade import LIT


class Near(Condition[Agent]):
    """Succeeds if a point or an entity is within a straight distance. Fails if the key is unset."""

    to = ports.place(Entity, "What to measure to.").may_be_unset()
    within = ports.number("How near.", low=0, unit="tiles")

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        point = agent.where(self.to.get(brain))
        return point is not None and distance(agent.at, point) <= self.within.get(brain)


class CanReach(Condition[Agent]):
    """Succeeds if some walk, however long, leads to a point or an entity. Fails if the key is unset."""

    to = ports.place(Entity, "Where to.").may_be_unset()

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        point, grid = agent.where(self.to.get(brain)), agent.floor.grid
        return point is not None and bool(regions(grid)[grid.index(*point)] == regions(grid)[grid.index(*agent.at)])


class IsHeldUp(Condition[Agent]):
    """Succeeds if the enemy's move has got nowhere for half a second."""

    def holds(self, brain: Brain[Agent]) -> bool:
        bodies, row = brain.agent.bodies, brain.agent.row
        return bool(bodies.move_token[row] and bodies.stalls[row])


class ClearShot(Condition[Agent]):
    """Succeeds if nothing lies between the enemy and a point or an entity."""

    at = ports.place(Entity, "What to aim at.").may_be_unset()
    on_foot = ports.switch("For a charge: pits and low cover are in the way, and allies are not.", False)

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        point, grid = agent.where(self.at.get(brain)), agent.floor.grid
        if point is None or not line_clear(grid, agent.at, point):
            return False
        if self.on_foot.get(brain):
            return can_walk(grid, agent.at, point, WALL_RADIUS * 0.98)
        return not ally_in_line(agent, direction(agent.at, point), distance(agent.at, point))


class InViewOf(Condition[Agent]):
    """Succeeds if a player, as last seen, is looking this enemy's way with no wall between."""

    player = ports.entity(Entity, "Whose view.").may_be_unset()
    fov = ports.number("The full angle that counts as their view.", 140, low=0, high=360, unit="degrees")

    def holds(self, brain: Brain[Agent]) -> bool:
        agent, player = brain.agent, self.player.get(brain)
        if player is None or player.type != "player" or (point := agent.where(player)) is None:
            return False
        place = player.index, agent.row
        facing = agent.beliefs.facing_x.item(place), agent.beliefs.facing_y.item(place)
        ahead = dot(facing, direction(point, agent.at)) >= unit_vector(self.fov.get(brain) / 2)[0]
        return ahead and line_clear(agent.floor.grid, point, agent.at)


class IsLit(Condition[Agent]):
    """Succeeds if a place is lit."""

    at = ports.place(Entity, "Where. Left out, where the enemy stands.").optional()
    least = ports.number("The light that counts as lit.", LIT, low=0, high=1)

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        point = agent.where(self.at.get(brain)) or agent.at
        return bool(agent.floor.light()[agent.floor.grid.index(*point)] >= self.least.get(brain))


class IsReady(Condition[Agent]):
    """Succeeds if an action has cooled down and could begin."""

    action = ports.text("A name under `[actions]` in the kind's file.", catalogue="action")

    def holds(self, brain: Brain[Agent]) -> bool:
        return actions.is_ready(brain.agent, known_action(brain.agent, self.action.get(brain)))


class Exists(Condition[Agent]):
    """Succeeds if anything but this enemy, alive or whole, has a tag."""

    tag = ports.text("`ally`, a kind of enemy, or a type of prop such as `hive`.")

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        return WorldScene(agent.world, agent.rules).has_other(self.tag.get(brain), agent.row)


class MyTurn(Condition[Agent]):
    """Joins a queue to attack the target, and succeeds once it is this enemy's turn. Keep asking, or lose the place.

    The turn ends with its next attack.
    """

    queue = ports.text("Enemies that name the same queue and target take turns together.", "melee")
    at_once = ports.integer("How many may have a turn together.", 2, low=1, high=1000)
    msec = ports.number("How long an unused turn lasts.", 3000, low=100, unit="ms")

    def holds(self, brain: Brain[Agent]) -> bool:
        agent = brain.agent
        slot = agent.beliefs.target.item(agent.row)
        if slot == NOBODY or agent.frozen:
            return False
        turns = agent.floor.turns.setdefault((self.queue.get(brain), slot), AttackTokens())
        return turns.ask(agent.row, brain.now, self.at_once.get(brain), self.msec.get(brain) / 1000)

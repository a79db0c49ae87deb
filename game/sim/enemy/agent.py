"""One enemy, as its tree's nodes see it. Nodes write intents here, and array code carries them out."""

from game.ai.senses import NOBODY
from game.ai.space import direction
from game.records.thoughts import ThoughtType
from game.records.units import Point
from game.sim.enemy.bodies import IDLE, Entity
from game.sim.enemy.kinds import EnemyKind
from game.sim.rules import Rules
from game.sim.world import World

Note = tuple[ThoughtType, str, str, Point | None, int]


class Agent:
    """`brain.agent` in this game's nodes, a plugin's included. It lives for one tick of the tree."""

    __slots__ = ("beliefs", "bodies", "carry_on", "floor", "mind", "notes", "row", "rules", "world")

    def __init__(self, world: World, rules: Rules, row: int) -> None:
        self.world, self.rules, self.row = world, rules, row
        self.floor = floor = world.floor
        self.bodies, self.beliefs, self.mind = floor.bodies, floor.perception.beliefs, floor.minds[row]
        self.notes: list[Note] = []
        self.carry_on = False  # Something has just ended, so the tree should not wait long for its next tick.

    @property
    def name(self) -> str:
        return self.floor.names[self.row]

    @property
    def kind(self) -> EnemyKind:
        return self.rules.kinds[self.floor.kinds[self.row]]

    @property
    def at(self) -> Point:
        return self.bodies.at(self.row)

    @property
    def frozen(self) -> bool:
        return bool(self.bodies.frozen[self.row])

    def where(self, place: Entity | Point | None) -> Point | None:
        """Where this enemy believes something to be. None if it is dead, gone or not known."""
        if not isinstance(place, Entity):
            spot = self.mind.spot
            return self._from_anchor(spot.follows, spot.offset) if spot and spot.at == place else place
        if place.type == "player":
            return self.beliefs.believed(self.row, place.index) if self.beliefs.known[place.index, self.row] else None
        if place.type == "enemy":
            return self.bodies.at(place.index) if self.bodies.alive[place.index] else None
        return next((prop.at for prop in self.floor.props if prop.id == place.index and prop.health > 0), None)

    def goal(self) -> Point:
        """Where its latest move leads now."""
        bodies, row = self.bodies, self.row
        return self._from_anchor(bodies.follows.item(row), (bodies.goal_x.item(row), bodies.goal_y.item(row)))

    def _from_anchor(self, slot: int, offset: Point) -> Point:
        if slot == NOBODY:
            return offset
        x, y = self.beliefs.believed(self.row, slot)
        return x + offset[0], y + offset[1]

    def look_at(self, point: Point) -> None:
        bodies, row = self.bodies, self.row
        bodies.look_x[row], bodies.look_y[row] = direction(self.at, point, bodies.facing(row))

    def hold_pose(self, pose: str, token: int) -> None:
        """Show an animation until `release_pose`, whatever the body does."""
        world, bodies = self.world, self.bodies
        if pose not in world.poses:
            world.poses += (pose,)
        bodies.pose[self.row], bodies.pose_since[self.row] = world.poses.index(pose), world.tick
        bodies.pose_token[self.row] = token

    def release_pose(self, token: int) -> None:
        if self.bodies.pose_token[self.row] == token:
            self.bodies.pose_token[self.row], self.bodies.pose[self.row] = 0, IDLE

    def note(self, what: ThoughtType, node: int, name: str, detail: str = "", at: Point | None = None) -> None:
        """Written to the journal after the tick, once the branch that it belongs to is known."""
        self.notes.append((what, name, detail, at, node))

    def halt(self) -> None:
        """Stop everything, and free its point and its turn."""
        self.mind.brain.halt(self, self.world.now)
        self.floor.drop_claim(self.row)
        self.floor.leave_queues(self.row)
        self.bodies.look_x[self.row], self.bodies.look_y[self.row] = self.bodies.facing(self.row)
        self.floor.halted.append(self.row)

"""An agent with what is particular to Outflank: its kind, its world and its poses."""

from game.ai.agents import Agent, Entity, Host
from game.sim.enemy.kinds import EnemyKind
from game.sim.rules import Rules
from game.sim.world import World


class EnemyAgent(Agent):
    """`brain.agent` in this game's nodes, a plugin's included."""

    __slots__ = ("floor", "rules", "world")

    def __init__(self, host: Host, row: int, world: World, rules: Rules) -> None:
        super().__init__(host, row)
        self.world = world
        self.rules = rules
        self.floor = world.floor

    @property
    def kind(self) -> EnemyKind:
        return self.rules.kinds[self.floor.kinds[self.row]]

    @property
    def entity(self) -> Entity:
        return self.agents.entity(self.row)

    def hold_pose(self, pose: str, token: int) -> None:
        """Show an animation until `release_pose`, whatever the body does."""
        world = self.world
        if pose not in world.poses:
            world.poses += (pose,)
        self.floor.animation.hold(self.row, world.poses.index(pose), world.tick, token)

    def release_pose(self, token: int) -> None:
        self.floor.animation.release(self.row, token)

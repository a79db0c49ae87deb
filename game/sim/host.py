"""Outflank as the agent layer sees it."""

from collections.abc import Hashable

import numpy as np

from game.ai.agents import Entity
from game.ai.agents.ground import Ground
from game.ai.behavior import Tree
from game.ai.problems import Problem
from game.ai.query import Entities
from game.ai.senses import COMBAT, SUSPICIOUS, Target
from game.ai.space import Floats, Ints
from game.ai.squad import SquadHost, Squads, SquadSettings
from game.records.input import SNEAK
from game.records.units import Point
from game.sim.enemy.agent import EnemyAgent
from game.sim.level.hazards import grounds_of, hazard_cells
from game.sim.player.move import PLAYER_RADIUS
from game.sim.rules import Rules
from game.sim.sentry.state import Sentry
from game.sim.world import Player, World


class GameHost(SquadHost):
    """Good for one tick of one floor."""

    __slots__ = ("agents", "queries", "rules", "seed", "tick", "world")

    def __init__(self, world: World, rules: Rules) -> None:
        self.world = world
        self.rules = rules
        self.agents = world.floor.agents
        self.queries = rules.queries
        self.tick = world.tick
        self.seed = world.seed

    def agent(self, row: int) -> EnemyAgent:
        return EnemyAgent(self, row, self.world, self.rules)

    def new_token(self) -> int:
        return self.world.new_id()

    def targets(self) -> list[Target]:
        return [_as_target(player) for player in self.world.players]

    def thing_targets(self) -> dict[Entity, Target]:
        found = {}
        for sentry in self.world.floor.sentries:
            light = self._light_on(sentry)
            found[sentry.entity] = Target(sentry.at, facing=sentry.facing, light=light, present=sentry.health > 0)
        return found

    def _light_on(self, sentry: Sentry) -> float:
        """Its muzzle flash lights it up."""
        is_firing = sentry.pose != "unfold" and self.tick <= sentry.shoot_at
        return 1.0 if is_firing else min(self.light().item(self.agents.grid.index(*sentry.at)), 1.0)

    def player_count(self) -> int:
        return len(self.world.players)

    def player_name(self, slot: int) -> str:
        return self.world.players[slot].name

    def target_radius(self, slot: int) -> float:
        return PLAYER_RADIUS

    def viewers(self) -> list[Point]:
        return [player.at for player in self.world.players if player.present]

    def light(self) -> Floats:
        return self.world.floor.light()

    def light_key(self) -> Hashable:
        return self.world.floor.lamps, self.world.floor.ambient_light

    def locate(self, thing: Entity) -> Point | None:
        props = self.world.floor.props if thing.type == "prop" else ()
        return next((prop.at for prop in props if prop.id == thing.index and prop.health > 0), None)

    def things(self, tag: str) -> Entities:
        """A tag is a type of prop, or a pickup's item."""
        whole = (prop for prop in self.world.floor.props if prop.health > 0)
        props = [prop for prop in whole if prop.type == tag or (prop.type == "pickup" and prop.state == tag)]
        x, y, health = np.array([(*prop.at, prop.health) for prop in props]).reshape(-1, 3).T
        return Entities([Entity("prop", prop.id, f"{prop.type} {prop.id}") for prop in props], x, y, {"health": health})

    def placed(self, tag: str) -> list[Point]:
        points = [thing.at for thing in self.world.floor.level.all("point") if thing.kind == tag]
        return points + hazard_cells(self.agents.grid, tag)

    def grounds(self) -> tuple[Ground, ...]:
        return grounds_of(self.agents.grid, self.rules)

    def rows_of_kind(self, kind: str) -> Ints | None:
        if kind not in self.rules.kinds:
            return None
        profile = list(self.rules.kinds).index(kind)
        return np.flatnonzero(self.agents.bodies.alive & (self.agents.beliefs.profile == profile))

    def query_for(self, row: int, name: str) -> str:
        return self.rules.kinds[self.world.floor.kinds[row]].query_for(name)

    @property
    def squads(self) -> Squads:
        return self.world.floor.squads

    def squad_settings(self, row: int) -> SquadSettings:
        return self.rules.kinds[self.world.floor.kinds[row]].squad

    def squad_tree(self, name: str) -> Tree:
        return self.rules.squad_trees[name]

    def on_callout(self, row: int, name: str, words: str, sound: str) -> None:
        self.world.emit("callout", self.agents.names[row], name=name, at=self.agents.bodies.at(row), text=words)
        self.world.sound(sound, self.agents.names[row], self.agents.bodies.at(row))

    def on_target_chosen(self, row: int, slot: int, detector: str) -> None:
        agents = self.agents
        self.world.emit("noticed", agents.names[row], self.target_entity(slot).name, detector, agents.bodies.at(row))

    def on_alert_changed(self, row: int, alert: int) -> None:
        enemy = self.agent(row)
        if alert == SUSPICIOUS and enemy.mind.brain.blackboard.get("alert") == "unaware":
            self.world.sound(enemy.kind.look.suspicious_sound, enemy.name, enemy.at)
        if alert == COMBAT:
            self.world.sound(enemy.kind.look.combat_sound, enemy.name, enemy.at)

    def on_body_reported(self, row: int, radius: float) -> None:
        enemy = self.agent(row)
        self.world.emit("alarm", enemy.name, name="body", at=enemy.at, radius=radius)
        self.world.sound(enemy.kind.look.combat_sound or "hiss", enemy.name, enemy.at)

    def on_fault(self, row: int, fault: Problem) -> None:
        if str(fault) not in self.world.reported:
            self.world.reported += (str(fault),)
            self.world.emit("fault", self.agents.names[row], name=str(fault))


def _as_target(player: Player) -> Target:
    motion, is_crouched = player.motion, player.gait == SNEAK
    conspicuous = player.perks.still if player.velocity == (0, 0) else 1.0
    return Target(motion.at, player.velocity, motion.facing, player.light, is_crouched, player.up, conspicuous)

"""The world as queries see it: each enemy gets its beliefs about the players, never the truth."""

import numpy as np

from game.ai.query import ContextItems, Entities, LinesOfFire
from game.ai.senses import COMBAT, NOBODY
from game.ai.senses.beliefs import NEVER
from game.ai.space import Floats, Ints
from game.records.snapshot import Prop
from game.records.units import Point
from game.sim.enemy.agent import Agent
from game.sim.enemy.bodies import Entity
from game.sim.routing import goals_of
from game.sim.rules import Rules
from game.sim.world import World


class WorldScene:
    """Implements `game.ai.query.Scene`. Askers are rows."""

    def __init__(self, world: World, rules: Rules) -> None:
        self.world, self.rules, self.floor = world, rules, world.floor
        self.grid, self.seed = world.floor.grid, world.seed

    def context(self, name: str, askers: Ints) -> ContextItems:
        bodies, beliefs = self.floor.bodies, self.floor.perception.beliefs
        match name:
            case "self":
                return ContextItems.each(
                    bodies.x[askers], bodies.y[askers], bodies.facing_x[askers], bodies.facing_y[askers]
                )
            case "target" | "last_known":
                slots = beliefs.target[askers]
                x, y, facing_x, facing_y = (part[np.arange(len(askers)), slots] for part in self._players(askers))
                return ContextItems.each(x, y, facing_x, facing_y, slots != NOBODY)
            case "players":
                return ContextItems(*self._players(askers), beliefs.known[:, askers].T)
            case "noise":
                heard = beliefs.noise_at[askers] != NEVER
                return ContextItems.each(beliefs.noise_x[askers], beliefs.noise_y[askers], present=heard)
            case "allies":
                rows = np.flatnonzero(bodies.alive)
                return ContextItems.shared(
                    bodies.x[rows], bodies.y[rows], bodies.facing_x[rows], bodies.facing_y[rows], rows
                )
            case "ally_goals":
                rows = np.flatnonzero(bodies.holding)
                return ContextItems.shared(*goals_of(self.floor, rows), ids=rows)
        found = [self._from_board(row, name[1:-1]) for row in askers.tolist()]
        x, y = zip(*(point or (0.0, 0.0) for point in found), strict=True)
        return ContextItems.each(x, y, present=[point is not None for point in found])

    def light(self) -> Floats:
        return self.floor.light()

    def entities(self, tag: str) -> Entities:
        """A tag is `ally`, a kind of enemy, a type of prop, or a pickup's item."""
        floor, bodies = self.floor, self.floor.bodies
        if (rows := self._enemies(tag)) is not None:
            alerted = (floor.perception.beliefs.target[rows] != NOBODY).astype(np.float64)
            handles = [Entity("enemy", row, floor.names[row]) for row in rows.tolist()]
            values = {"health": bodies.health[rows], "alerted": alerted}
            return Entities(handles, bodies.x[rows], bodies.y[rows], values, rows)
        props = self._props(tag)
        x, y, health = np.array([(*prop.at, prop.health) for prop in props]).reshape(-1, 3).T
        return Entities([Entity("prop", prop.id, f"{prop.type} {prop.id}") for prop in props], x, y, {"health": health})

    def has_other(self, tag: str, row: int) -> bool:
        rows = self._enemies(tag)
        return bool(self._props(tag) if rows is None else (rows != row).any())

    def placed(self, tag: str) -> ContextItems:
        points = [thing.at for thing in self.floor.level.all("point") if thing.kind == tag]
        return ContextItems.shared([at[0] for at in points], [at[1] for at in points])

    def lines_of_fire(self) -> LinesOfFire:
        bodies, beliefs = self.floor.bodies, self.floor.perception.beliefs
        rows = np.flatnonzero(bodies.shoots & (beliefs.alert == COMBAT))
        slots = beliefs.target[rows]
        return LinesOfFire(rows, bodies.x[rows], bodies.y[rows], beliefs.x[slots, rows], beliefs.y[slots, rows])

    def _enemies(self, tag: str) -> Ints | None:
        alive = self.floor.bodies.alive
        if tag in self.rules.kinds:
            return np.flatnonzero(alive & (self.floor.perception.beliefs.profile == list(self.rules.kinds).index(tag)))
        return np.flatnonzero(alive) if tag in ("ally", "allies") else None

    def _props(self, tag: str) -> list[Prop]:
        whole = (prop for prop in self.floor.props if prop.health > 0)
        return [prop for prop in whole if prop.type == tag or (prop.type == "pickup" and prop.state == tag)]

    def _players(self, askers: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        """Believed positions and facings, as [asker, player]."""
        beliefs = self.floor.perception.beliefs
        x, y, facing_x, facing_y = (
            part[:, askers].T for part in (beliefs.x, beliefs.y, beliefs.facing_x, beliefs.facing_y)
        )
        return x, y, facing_x, facing_y

    def _from_board(self, row: int, key: str) -> Point | None:
        value = self.floor.minds[row].brain.board.get(key.removeprefix("@"))
        if key == "home" and value is None:
            return self.floor.minds[row].home
        is_place = isinstance(value, Entity) or (type(value) is tuple and len(value) == 2)
        return Agent(self.world, self.rules, row).where(value) if is_place else None

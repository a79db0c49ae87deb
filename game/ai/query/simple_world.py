"""A ready-made QueryWorld of plain lists, for a small game or a test."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..space import Floats, Grid, Ints, Lamp, Point, light_map
from .world import ContextItems, Entities, LinesOfFire


@dataclass(slots=True)
class Actor:
    """A querier or a player. Positions are in tiles, and `facing` is a unit vector."""

    at: Point
    facing: Point = (1.0, 0.0)
    target: "Actor | None" = None
    goal: Point | None = None
    aim: Point | None = None  # The far end of its line of fire.
    knows: dict[str, Point] = field(default_factory=dict)  # Under "last_known", "noise", "{key}" or a keyword.


@dataclass(slots=True)
class TaggedEntity:
    handle: Hashable
    at: Point
    values: dict[str, float] = field(default_factory=dict)


@dataclass(slots=True)
class SimpleQueryWorld:
    """A querier's id is its index in `queriers`, and all queriers are allies."""

    grid: Grid
    queriers: list[Actor] = field(default_factory=list)
    players: list[Actor] = field(default_factory=list)
    tagged: dict[str, list[TaggedEntity]] = field(default_factory=dict)
    points: dict[str, list[Point]] = field(default_factory=dict)
    lamps: list[Lamp] = field(default_factory=list)
    ambient: float = 1.0
    seed: int = 0

    def context(self, name: str, queriers: Ints) -> ContextItems:
        if name == "players":
            return ContextItems.shared(*_columns(self.players))
        if name == "allies":
            x, y, facing_x, facing_y = _columns(self.queriers)
            return ContextItems.shared(x, y, facing_x, facing_y, range(len(self.queriers)))
        if name == "ally_goals":
            goals = {index: actor.goal for index, actor in enumerate(self.queriers) if actor.goal}
            return ContextItems.shared(*_xy(list(goals.values())), ids=list(goals))
        found: Sequence[Actor | None] = [self.queriers[index] for index in queriers.tolist()]
        if name == "target":
            found = [actor and actor.target for actor in found]
        elif name != "self":
            found = [Actor(actor.knows[name]) if actor and name in actor.knows else None for actor in found]
        x, y, facing_x, facing_y = _columns([actor or _NOBODY for actor in found])
        return ContextItems.each(x, y, facing_x, facing_y, [actor is not None for actor in found])

    def light(self) -> Floats:
        return light_map(self.grid, self.lamps, self.ambient)

    def entities(self, tag: str) -> Entities:
        found = self.tagged.get(tag, [])
        names = dict.fromkeys(name for entity in found for name in entity.values)
        values = {name: np.array([entity.values.get(name, np.nan) for entity in found], float) for name in names}
        return Entities([entity.handle for entity in found], *_xy([entity.at for entity in found]), values)

    def placed(self, tag: str) -> ContextItems:
        return ContextItems.shared(*_xy(self.points.get(tag, [])))

    def lines_of_fire(self) -> LinesOfFire:
        aims = {index: actor.aim for index, actor in enumerate(self.queriers) if actor.aim}
        starts = [self.queriers[index].at for index in aims]
        return LinesOfFire(np.array(list(aims), np.int64), *_xy(starts), *_xy(list(aims.values())))


_NOBODY = Actor((0.0, 0.0))


def _xy(points: Sequence[Point]) -> tuple[Floats, Floats]:
    return np.array([point[0] for point in points], float), np.array([point[1] for point in points], float)


def _columns(actors: Sequence[Actor]) -> tuple[Floats, Floats, Floats, Floats]:
    return *_xy([actor.at for actor in actors]), *_xy([actor.facing for actor in actors])

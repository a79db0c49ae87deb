"""The world as the agents' queries see it: each querier gets its beliefs about the targets, never the truth."""

from collections.abc import Sequence

import numpy as np

from ..query import ContextItems, Entities, LinesOfFire
from ..query.world import SidedWorld
from ..senses import COMBAT, NOBODY
from ..senses.beliefs import NEVER
from ..space import Bools, Floats, Ints, Point
from ..space.geometry import all_true
from ..space.occupancy import OccupancyMap
from .entity import Entity
from .entity_values import ALLY_TAGS, ENTITY_VALUES
from .host import Host
from .movement.goals import claimed_points
from .population import Agents
from .schedule import has_query_backlog, query_batches


def answer_queries(host: Host) -> None:
    """Run this step's share of the waiting queries."""
    agents = host.agents
    scheduler, budgets = agents.claims.scheduler, agents.budgets
    if scheduler.rests(host.tick):
        scheduler.tick = host.tick
        return
    world = AgentWorld(host)
    scheduler.advance(world, host.queries, host.tick)
    results = []
    if has_query_backlog(scheduler, budgets):
        for keys in query_batches(scheduler, agents.bodies, host.viewers, budgets):
            results += scheduler.answer(world, host.queries, keys, budgets.batch_points)
    elif scheduler.waiting or scheduler.waiting_low:
        results = scheduler.update(world, host.queries, host.tick, budgets.query_points)
    for result in results:
        if agents.claims.deliver(result):
            agents.schedule.wake(result.querier, host.tick)


class AgentWorld(SidedWorld):
    """Implements `QueryWorld`. Queriers are rows, and allies are those of `faction`, or all if it is None."""

    def __init__(self, host: Host, faction: int | None = None) -> None:
        self.host = host
        self.agents = host.agents
        self.grid = host.agents.grid
        self.seed = host.seed
        self.faction = faction
        self._sides: dict[int, AgentWorld] = {}

    def seen_by(self, querier: int) -> "AgentWorld":
        factions = self.agents.bodies.faction
        faction = factions.item(querier)
        if faction not in self._sides:
            self._sides[faction] = AgentWorld(self.host, None if all_true(factions == faction) else faction)
        return self._sides[faction]

    def are_allies(self, queriers: Ints) -> Bools | None:
        return None if self.faction is None else self.agents.bodies.faction[queriers] == self.faction

    def context(self, name: str, queriers: Ints) -> ContextItems:
        beliefs = self.agents.beliefs
        match name:
            case "self":
                return ContextItems(*self._poses(queriers[:, None]))
            case "target" | "last_known":
                slots = beliefs.target[queriers[:, None]]
                places = beliefs.places(slots, queriers[:, None])
                x, y, facing_x, facing_y = [part.take(places) for part in self._believed_poses()]
                return ContextItems(x, y, facing_x, facing_y, slots != NOBODY)
            case "players":
                x, y, facing_x, facing_y = (part[:, queriers].T for part in self._believed_poses())
                return ContextItems(x, y, facing_x, facing_y, beliefs.known[:, queriers].T)
            case "noise":
                heard = beliefs.noise_at[queriers] != NEVER
                return ContextItems.each(beliefs.noise_x[queriers], beliefs.noise_y[queriers], present=heard)
            case "allies":
                rows = self._allies(self.agents.bodies.alive)
                return ContextItems.shared(*self._poses(rows), rows)
            case "ally_goals":
                rows, x, y = claimed_points(self.agents)
                if (allied := self.are_allies(rows)) is not None:
                    rows, x, y = rows[allied], x[allied], y[allied]
                return ContextItems.shared(x, y, ids=rows)
        found = [self._from_blackboard(row, name[1:-1]) for row in queriers.tolist()]
        at = np.array([point or (0.0, 0.0) for point in found], np.float64)
        present = np.array([[point is not None] for point in found]) if None in found else None
        return ContextItems(at[:, :1], at[:, 1:], present=present)

    def occupancy(self, querier: int) -> OccupancyMap | None:
        return next((search.map for search in self.agents.searches if querier in search.members), None)

    def light(self) -> Floats:
        return self.host.light()

    def entities(self, tag: str) -> Entities:
        """A tag is `ally`, a kind of agent, or whatever the host calls its own things."""
        rows = self._agents_tagged(tag)
        if rows is None:
            return self.host.things(tag)
        bodies = self.agents.bodies
        handles = _EntitiesOf(self.agents, rows)
        values = {name: value.read(self.agents, rows) for name, value in ENTITY_VALUES.items()}
        return Entities(handles, bodies.x[rows], bodies.y[rows], values, rows)

    def has_other(self, tag: str, row: int) -> bool:
        rows = self.seen_by(row)._agents_tagged(tag)
        return bool(self.host.things(tag).handles if rows is None else (rows != row).any())

    def placed(self, tag: str) -> ContextItems:
        points = self.host.placed(tag)
        return ContextItems.shared([at[0] for at in points], [at[1] for at in points])

    def lines_of_fire(self) -> LinesOfFire:
        bodies, beliefs = self.agents.bodies, self.agents.beliefs
        rows = self._allies(bodies.shoots & (beliefs.alert == COMBAT))
        slots = beliefs.target[rows]
        return LinesOfFire(rows, bodies.x[rows], bodies.y[rows], beliefs.x[slots, rows], beliefs.y[slots, rows])

    def _agents_tagged(self, tag: str) -> Ints | None:
        rows = self.host.rows_of_kind(tag)
        return self._allies(self.agents.bodies.alive) if rows is None and tag in ALLY_TAGS else rows

    def _allies(self, among: Bools) -> Ints:
        return (among if self.faction is None else among & (self.agents.bodies.faction == self.faction)).nonzero()[0]

    def _poses(self, rows: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        bodies = self.agents.bodies
        return bodies.x[rows], bodies.y[rows], bodies.facing_x[rows], bodies.facing_y[rows]

    def _believed_poses(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Each as [target, row]."""
        beliefs = self.agents.beliefs
        return beliefs.x, beliefs.y, beliefs.facing_x, beliefs.facing_y

    def _from_blackboard(self, row: int, key: str) -> Point | None:
        mind = self.agents.minds[row]
        value = mind.brain.blackboard.get(key.removeprefix("@"))
        if key == "home" and value is None:
            return mind.home
        is_place = isinstance(value, Entity) or (type(value) is tuple and len(value) == 2)
        return self.host.agent(row).where(value) if is_place else None


class _EntitiesOf(Sequence[Entity]):
    """Of a crowd, a query names a handful, so each is made only when it is asked for."""

    def __init__(self, agents: Agents, rows: Ints) -> None:
        self._agents = agents
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> Entity:  # type: ignore[override]
        return self._agents.entity(self._rows.item(index))

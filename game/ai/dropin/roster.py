"""Gives each of a game's sprites a row or a slot, and keeps up as they come, move and go."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from ..agents.population import Mind
from ..agents.sensing import assign_lod, reconsider_targets
from ..behavior import Brain
from ..clock import TICKS_PER_SECOND
from ..rng import mix
from ..senses import Target
from ..space import BLOCKS_WALK, Point, direction, nearest_floor, unit_vector
from ..space.standing import open_point
from ..why import History
from .host import SpriteHost

_TURN = 540.0  # Degrees a second.
_REUSE_AFTER = TICKS_PER_SECOND  # Ticks for which a dead enemy's row rests, until everyone has let go of it.
_ABSENT = Target((0.0, 0.0), present=False)


def centre_of(sprite: Any) -> Sequence[float]:
    """Its `pos` or `position`, or else the centre of its `rect`."""
    for name in ("pos", "position"):
        if hasattr(sprite, name):
            place: Sequence[float] = getattr(sprite, name)
            return place
    if not hasattr(sprite, "rect"):
        raise ValueError(f"a {type(sprite).__name__} has no pos, position or rect; pass position= to EnemyAI")
    centre: Sequence[float] = sprite.rect.center
    return centre


class Roster:
    """Sprites go by identity, so they need not be hashable."""

    def __init__(
        self,
        host: SpriteHost,
        history: History,
        position: Callable[[Any], Sequence[float]],
        type_index: Callable[[Any], int],
    ) -> None:
        self.enemies: dict[int, Any] = {}  # By row.
        self.players: list[Any] = []  # By slot. None for a slot that is free.
        self._rows: dict[int, int] = {}  # By a sprite's id.
        self._resting: deque[tuple[int, int]] = deque()  # A row, and the tick from which it is free.
        self._added = 0
        self._host = host
        self._history = history
        self._position = position
        self._type_index = type_index

    def row_of(self, enemy: Any) -> int | None:
        return self._rows.get(id(enemy))

    def slot_of(self, player: Any) -> int:
        for slot, known in enumerate(self.players):
            if known is player:
                return slot
        raise ValueError(f"this {type(player).__name__} was not among the players in the last update()")

    def in_tiles(self, pixels: Sequence[float]) -> Point:
        x, y = pixels
        if not math.isfinite(x + y):
            raise ValueError(f"({x}, {y}) is not a position")
        return x / self._host.tile, y / self._host.tile

    def follow_players(self, players: Sequence[Any], seconds: float) -> None:
        host = self._host
        for slot, known in enumerate(self.players):
            if known is not None and not any(known is player for player in players):
                self.players[slot] = None
                host.players[slot] = _ABSENT
                reconsider_targets(host, slot)
        for player in players:
            slot = self._slot_for(player)
            at, old = self.in_tiles(self._position(player)), host.players[slot]
            moved = (at[0] - old.at[0], at[1] - old.at[1]) if old.present else (0.0, 0.0)
            velocity = (moved[0] / seconds, moved[1] / seconds) if seconds else old.velocity
            host.players[slot] = Target(at, velocity, direction((0.0, 0.0), moved, old.facing))

    def follow_enemies(self, enemies: Sequence[Any]) -> None:
        host, grid = self._host, self._host.agents.grid
        present = set(map(id, enemies))
        if len(present) < len(enemies):
            raise ValueError("an enemy is listed twice")
        for gone in [key for key in self._rows if key not in present]:
            self._remove(self._rows.pop(gone))
        before = self._added
        for enemy in enemies:
            at = self.in_tiles(self._position(enemy))
            row = self._rows.get(id(enemy))
            row = self._add(enemy) if row is None else row
            host.true_places[row] = at
            in_the_open = open_point(grid, at, BLOCKS_WALK)
            if grid.has(*in_the_open, BLOCKS_WALK):  # Deep in a wall, or off the map.
                in_the_open = nearest_floor(grid, at) or at
            host.agents.bodies.place(row, in_the_open)
        if self._added > before:
            assign_lod(host)

    def _slot_for(self, player: Any) -> int:
        if not any(known is player for known in self.players):
            if not any(known is None for known in self.players):
                if self.players:
                    self._host.agents.beliefs.add_target()
                self.players.append(None)
                self._host.players.append(_ABSENT)
            self.players[self.slot_of(None)] = player
        return self.slot_of(player)

    def _add(self, enemy: Any) -> int:
        host, agents = self._host, self._host.agents
        index = self._type_index(enemy)
        kind = host.types[index]
        self._added += 1
        name = f"{type(enemy).__name__.lower()}{self._added}"
        mind = Mind(Brain(host.trees[kind.tree], mix(host.seed, self._added)))
        if self._resting and self._resting[0][1] <= host.tick:
            row, _ = self._resting.popleft()
            agents.reuse_row(row, name, mind)
            self._history.forget(row)
        else:
            (row,) = agents.add_rows([name])
            agents.minds.append(mind)
        agents.beliefs.profile[row] = index
        run = kind.speed / host.tile
        agents.bodies.fit(row, radius=kind.radius / host.tile, mass=1, walk=run / 2, run=run, turn=_TURN, shoots=False)
        agents.bodies.set_facing(row, unit_vector(mix(host.seed, self._added) % 24 * 15))
        self.enemies[row] = enemy
        self._rows[id(enemy)] = row
        return row

    def _remove(self, row: int) -> None:
        host = self._host
        host.agent(row).die()
        host.squads.called_at = {
            key: tick for key, tick in host.squads.called_at.items() if key[0] != host.agents.names[row]
        }
        del self.enemies[row]
        del host.true_places[row]
        self._resting.append((row, host.tick + _REUSE_AFTER))

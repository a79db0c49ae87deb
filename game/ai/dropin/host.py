"""A game of sprites, as the agent layer sees it. Everything here is in tiles and ticks."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..agents import Agent, Agents, Entity
from ..behavior import Tree
from ..problems import Problem
from ..query import Entities
from ..senses import NOBODY, Perception, Profiles, Target
from ..space import BLOCKS_SIGHT, Floats, Ints, Point, distance, light_map, line_clear
from ..space.standing import open_point
from ..squad import SquadHost, Squads, SquadSettings
from .enemy_type import EnemyType
from .walls import Walls

_PLAYER_RADIUS = 0.3  # Tiles.
_NOTHING = Entities((), np.zeros(0), np.zeros(0), {})


class SpriteHost(SquadHost):
    def __init__(self, walls: Walls, types: Sequence[EnemyType], seed: int) -> None:
        self.agents = Agents(walls.grid, Perception(Profiles([each.profile for each in types])))
        self.queries = {}
        self.tick = 0
        self.seed = seed
        self.tile = walls.tile
        self.types = tuple(types)
        self.trees: dict[str, Tree] = {}
        self.players: list[Target] = []
        self.true_places: dict[int, Point] = {}  # By row. A body in `agents` keeps to wholly open cells.
        self.lunging: dict[int, int] = {}  # By row: the Attack node that is winding up.

        # What the game is to be told after this frame's steps.
        self.blows: list[tuple[int, int]] = []  # A row and a player's slot.
        self.callouts: list[tuple[int, str]] = []
        self.faults: list[Problem] = []

        self._squads = Squads()
        self._settings = [SquadSettings(tree=each.squad_tree) for each in types]
        self._last_token = 0

    def type_of(self, row: int) -> EnemyType:
        return self.types[int(self.agents.beliefs.profile[row])]

    def strike(self, row: int) -> None:
        """A blow lands if the target really is there, whatever the agent believes."""
        slot = self.agents.beliefs.target.item(row)
        if slot != NOBODY and self.players[slot].present:
            at, there = self.true_places[row], self.players[slot].at
            within = distance(at, there) * self.tile <= self.type_of(row).reach
            grid = self.agents.grid
            if within and line_clear(grid, self.agents.bodies.at(row), open_point(grid, there, BLOCKS_SIGHT)):
                self.blows.append((row, slot))

    def agent(self, row: int) -> Agent:
        return Agent(self, row)

    def new_token(self) -> int:
        self._last_token += 1
        return self._last_token

    def targets(self) -> list[Target]:
        return self.players

    def target_radius(self, slot: int) -> float:
        return _PLAYER_RADIUS

    def viewers(self) -> list[Point]:
        return [player.at for player in self.players if player.present]

    def light(self) -> Floats:
        return light_map(self.agents.grid, (), 1.0)

    def light_key(self) -> Hashable:
        return None

    def locate(self, thing: Entity) -> Point | None:
        return None

    def things(self, tag: str) -> Entities:
        return _NOTHING

    def placed(self, tag: str) -> Sequence[Point]:
        return ()

    def rows_of_kind(self, kind: str) -> Ints | None:
        return None

    @property
    def squads(self) -> Squads:
        return self._squads

    def squad_settings(self, row: int) -> SquadSettings:
        return self._settings[int(self.agents.beliefs.profile[row])]

    def squad_tree(self, name: str) -> Tree:
        return self.trees[name]

    def on_callout(self, row: int, name: str, words: str, sound: str) -> None:
        self.callouts.append((row, words))

    def on_fault(self, row: int, fault: Problem) -> None:
        self.faults.append(fault)

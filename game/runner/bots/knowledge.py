"""What a person at the screen could know: the map under fog of war, and enemies seen or heard."""

import dataclasses

import numpy as np
from msgspec.structs import replace

from game.ai.space import (
    BLOCKS_SIGHT,
    BLOCKS_WALK,
    WALL,
    Bools,
    Floats,
    Grid,
    distance,
    length,
    lines_clear,
    walk_distances,
)
from game.records import snapshot as seen
from game.records.snapshot import Snapshot, Stage
from game.records.units import MILLI, Point
from game.runner.bots.survey import Foe, Survey

_HALF_WIDTH = 16  # Tiles from the middle of the screen to its side.
_HALF_HEIGHT = 9  # Tiles.
_SPREAD = 3  # Steps past what is in sight by which the screen lifts its fog.
_EARSHOT = 12.0  # Tiles within which a sound is loud enough to place.
_ON_THE_MINIMAP = ("ward",)  # Props that are shown before they are found.
_PULL = 1.5  # How much a tile nearer to a ward is worth, in tiles of walking.
_MEANT_FOR_IT = 4.0  # Tiles from it at which a lob is to land.
_UNKNOWN = -1  # The health of an enemy whose place it does not know.


class Knowledge(Survey):
    """A Survey of what has been perceived. Unexplored cells are wall, and enemies stay where they were last noticed."""

    def __init__(self, stage: Stage, snapshot: Snapshot, slot: int) -> None:
        super().__init__(stage, snapshot, slot)
        self._truth = Survey(stage, snapshot, slot)
        self._explored = np.zeros(self.grid.flags.shape, np.bool_)
        self._searched = self._explored.copy()  # Explored since it last began to search afresh.
        self._looked_from = (-1, -1)  # A cell, and the version of the grid.
        self._memory = np.zeros((seen.CROWD_COLUMNS, 0), np.int32)
        self._in_sight = np.zeros(0, np.bool_)
        self._heard: dict[str, Point] = {}
        self.last_sound: tuple[int, Point] | None = None  # When and where it last heard an enemy that it cannot see.
        self.is_shelled = False
        self.update(stage, snapshot, slot)

    def listen(self, snapshot: Snapshot) -> None:
        blasts = [event.at for event in snapshot.events if event.type == "blast"]  # The thrower is elsewhere.
        for event in snapshot.events:
            is_voice = event.type == "sound" and event.at not in blasts
            if is_voice and event.by and event.at and distance(event.at, self.me.at) < _EARSHOT:
                self._heard[event.by] = int(event.at[0]) + 0.5, int(event.at[1]) + 0.5

    def update(self, stage: Stage, snapshot: Snapshot, slot: int) -> None:
        self._truth.update(stage, snapshot, slot)
        self.stage = stage
        self.me = snapshot.players[slot]
        self._explore()
        self._notice(snapshot)
        marks = (shot.lands_at for shot in snapshot.shots if shot.lands_at)
        self.is_shelled = any(distance(mark, self.me.at) < _MEANT_FOR_IT for mark in marks)
        props = tuple(prop for prop in snapshot.props if prop.type in _ON_THE_MINIMAP or self._has_explored(prop.at))
        enemies = dataclasses.replace(snapshot.enemies, columns=self._memory)
        self.snapshot = replace(snapshot, enemies=enemies, props=props, shots=(), events=(), edits=())

    def foes(self, within: float) -> list[Foe]:
        return self._nearest(np.flatnonzero(self._in_sight & (self._memory[seen.HEALTH] > 0)), within)

    def frontier(self, heading_for: Point | None) -> Point | None:
        """Floor at the edge of what it has searched: near, and toward a ward. It keeps to `heading_for` if it can."""
        edge = self._searched & (self.grid.flags & BLOCKS_WALK == 0) & _grown(~self._searched)
        if heading_for and edge[int(heading_for[1]), int(heading_for[0])] and self.can_reach(heading_for):
            return heading_for
        y, x = np.argwhere(edge).T + 0.5
        walks = walk_distances(self.grid, self.me.at, x, y)
        if not np.isfinite(walks).any():
            return None
        if wards := self.lit_wards():
            walks += _PULL * np.min([length(x - ward.at[0], y - ward.at[1]) for ward in wards], axis=0)
        return x.item(walks.argmin()), y.item(walks.argmin())

    def search_afresh(self) -> None:
        """Enemies move, so a floor with nothing left to explore is worth walking again."""
        self._searched[:] = False
        self._looked_from = (-1, -1)
        self._explore()

    def _has_explored(self, at: Point) -> bool:
        inside = 0 <= at[0] < self.grid.width and 0 <= at[1] < self.grid.height
        return inside and self._explored.item(int(at[1]), int(at[0]))

    def _explore(self) -> None:
        real = self._truth.grid
        viewpoint = real.index(*self.me.at), real.version
        if viewpoint == self._looked_from:
            return
        self._looked_from = viewpoint
        column, row = int(self.me.at[0]), int(self.me.at[1])
        top = max(row - _HALF_HEIGHT, 0)
        left = max(column - _HALF_WIDTH, 0)
        screen = slice(top, row + _HALF_HEIGHT + 1), slice(left, column + _HALF_WIDTH + 1)
        clear = real.flags[screen] & BLOCKS_SIGHT == 0
        # Only cells that could show something new are worth a ray.
        shown = clear & _grown(_grown(~self._searched[screen]))
        rows, columns = np.nonzero(shown)
        shown[rows, columns] = lines_clear(real, *self.me.at, columns + (left + 0.5), rows + (top + 0.5))
        shown[row - top, column - left] = True
        for _ in range(_SPREAD):
            shown |= _grown(shown) & clear
        shown |= _grown(shown)
        self._searched[screen] |= shown
        self._explored[screen] |= shown
        known = np.where(self._explored, real.flags, WALL)
        if (known != self.grid.flags).any():
            self.grid = Grid(known)

    def _notice(self, snapshot: Snapshot) -> None:
        crowd = snapshot.enemies
        memory = np.full_like(crowd.columns, _UNKNOWN)
        kept = min(self._memory.shape[1], memory.shape[1])
        memory[:, :kept] = self._memory[:, :kept]
        self._in_sight = self._sees(*crowd.columns[seen.X : seen.Y + 1] / MILLI)
        missing = np.flatnonzero((memory[seen.HEALTH] > 0) & ~self._in_sight)
        gone = self._sees(*memory[seen.X : seen.Y + 1, missing] / MILLI)
        memory[seen.HEALTH, missing[gone]] = _UNKNOWN
        memory[:, self._in_sight] = crowd.columns[:, self._in_sight]
        for name, at in self._heard.items():
            if name in crowd.names and not self._in_sight[row := crowd.names.index(name)]:
                memory[:, row] = 0
                memory[[seen.X, seen.Y, seen.HEALTH], row] = at[0] * MILLI, at[1] * MILLI, MILLI
                self.last_sound = snapshot.tick, at
        self._heard = {}
        self._memory = memory

    def _sees(self, x: Floats, y: Floats) -> Bools:
        my_x, my_y = self.me.at
        sees: Bools = (np.abs(x - my_x) < _HALF_WIDTH) & (np.abs(y - my_y) < _HALF_HEIGHT)
        if sees.any():
            sees[sees] = lines_clear(self._truth.grid, my_x, my_y, x[sees], y[sees])
        return sees


def _grown(cells: Bools) -> Bools:
    """With the four neighbours of each."""
    grown = cells.copy()
    grown[1:] |= cells[:-1]
    grown[:-1] |= cells[1:]
    grown[:, 1:] |= cells[:, :-1]
    grown[:, :-1] |= cells[:, 1:]
    return grown

"""The bot that tries to make them come to it, one at a time."""

import numpy as np

from game.ai.space import BLOCKS_WALK, DOOR, Floats, Grid, distance, length, walk_distances
from game.records.input import RUN, SHOOT
from game.records.snapshot import HEALTH
from game.records.units import Point, tick_at
from game.runner.bots.base import Intent
from game.runner.bots.errands import step_to
from game.runner.bots.hand import HandAimed
from game.runner.bots.survey import Foe, Survey

_LURES_FROM = 9.0  # Tiles of walking, which a pistol's noise carries with some to spare.
_FURTHEST_CAMP = 12.0  # Tiles of walking.
_CORNER_COST = 4.0  # Tiles further that it would go for a doorway, which is open on fewer sides.
_WARY = 12.0  # Tiles within which an alerted enemy means that all is not quiet.
_SETTLED = 0.25  # Tiles from its camp.
_LURE = tick_at(0.5)
_QUIET = tick_at(3)
_PATIENCE = tick_at(12)  # With nothing to shoot, after which it stops waiting for those that will not come.
_LONGEST_CAMP = tick_at(45)
_SORTIE = tick_at(6)  # After an idle camp, it presses on for this long before it makes another.
_MOST_FRUITLESS = 4  # Camps in a row with no kill. It then goes on as a fighter until it has one.


class Camper(HandAimed):
    """Fires a shot when enemies are near, backs into a doorway or a corner, and shoots from there until it is quiet."""

    def arrive(self) -> None:
        super().arrive()
        self._camp: Point | None = None
        self._watching: Point = (0.0, 0.0)
        self._camped_at = self._alarmed_at = self._fought_at = self._sortie_until = 0
        self._dead = self._fruitless = 0

    def think(self, survey: Survey) -> Intent:
        tick = survey.snapshot.tick
        foes = self.targets(survey)
        near = survey.foes(_WARY)
        if (dead := np.count_nonzero(survey.snapshot.enemies.columns[HEALTH] == 0)) != self._dead:
            self._dead, self._fruitless = int(dead), 0
        may_camp = self._camp is None and tick >= self._sortie_until and self._fruitless < _MOST_FRUITLESS
        if may_camp and (threat := _threat(survey, foes, near)):
            self._fruitless += 1
            self._camp = _best_camp(survey, threat.at)
            self._watching = threat.at
            self._camped_at = self._alarmed_at = self._fought_at = tick
        if self._camp is None:
            return self.fight(survey, foes) if foes else self.travel(survey)
        intent = self._hold(survey, self._camp, foes, near)
        all_quiet = tick > self._alarmed_at + _QUIET
        if all_quiet or tick > self._fought_at + _PATIENCE or tick > self._camped_at + _LONGEST_CAMP:
            was_worth_it = all_quiet and self._fought_at > self._camped_at
            self._camp = None
            self._sortie_until = tick if was_worth_it else tick + _SORTIE
        return intent

    def _hold(self, survey: Survey, camp: Point, foes: list[Foe], near: list[Foe]) -> Intent:
        tick = survey.snapshot.tick
        if alerted := foes or [foe for foe in near if foe.alert != "unaware"]:
            self._alarmed_at = tick
            self._watching = alerted[0].at
        if foes:
            self._fought_at = tick
            intent = self.fight(survey, foes)
        else:
            intent = Intent(aim=self._watching, buttons=SHOOT * (tick < self._camped_at + _LURE))
        gap = distance(survey.me.at, camp)
        intent.to = step_to(survey, camp) if gap > _SETTLED else None
        if gap > 1:
            intent.gait = RUN
        return intent


def _threat(survey: Survey, foes: list[Foe], near: list[Foe]) -> Foe | None:
    """One that it can shoot, or that would hear a shot and could walk here."""
    if foes or not near:
        return foes[0] if foes else None
    x, y = np.array([foe.at for foe in near]).T
    walks = walk_distances(survey.grid, survey.me.at, x, y, _LURES_FROM)
    return near[int(walks.argmin())] if np.isfinite(walks).any() else None


def _best_camp(survey: Survey, threat: Point) -> Point:
    """The nearest doorway or corner, counting double any ground that it would give up to the threat to get there."""
    me, grid = survey.me.at, survey.grid
    x, y, costs = grid.cached(BLOCKS_WALK | DOOR, "nooks", lambda: _nooks(grid))
    nearer = np.maximum(distance(me, threat) - length(x - threat[0], y - threat[1]), 0)
    costs = costs + walk_distances(grid, me, x, y, _FURTHEST_CAMP) + 2 * nearer
    return (x.item(costs.argmin()), y.item(costs.argmin())) if np.isfinite(costs).any() else me


def _nooks(grid: Grid) -> tuple[Floats, Floats, Floats]:
    """The x, y and cost of each doorway and corner."""
    solid = grid.flat.reshape(-1, grid.stride) & BLOCKS_WALK != 0
    north, south = solid[:-2, 1:-1], solid[2:, 1:-1]
    west, east = solid[1:-1, :-2], solid[1:-1, 2:]
    doorway = (north & south) | (west & east) | (grid.flags & DOOR != 0)
    corner = (north | south) & (west | east)
    nook = (doorway | corner) & ~solid[1:-1, 1:-1]
    y, x = np.argwhere(nook).T + 0.5
    return x, y, np.where(doorway[nook], 0.0, _CORNER_COST)

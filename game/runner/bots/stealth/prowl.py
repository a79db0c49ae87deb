"""Getting to one place unseen: how much risk to take, when to plan again, and at what gait to go."""

import math

import numpy as np

from game.ai.space import BLOCKS_WALK, DOOR, Floats, can_walk, distance, line_clear, walk_distances
from game.records.input import SNEAK, WALK
from game.records.snapshot import Prop
from game.records.units import TICKS_PER_SECOND, Point
from game.runner.bots.base import THINK_EVERY, Intent
from game.runner.bots.errands import BODY
from game.runner.bots.stealth.routing import HORIZON, STEP, Goal, centre, cost_map, next_steps, step_costs, way_down
from game.runner.bots.stealth.shadows import Shadows, centres, earshot, floor_around
from game.runner.bots.survey import Foe, Survey

_CAUTION = 60.0  # Seconds that it would give to spare itself one full meter of awareness.
_PATIENCE = 25.0  # Seconds of waiting after which it is half as cautious.
_HEADWAY = 0.7  # Seconds of waiting that each new cell makes up for.
_REPLAN = 12  # Ticks.
_REPLAN_WAITING = 24
_CLEAR_AHEAD = 6  # Cells.
_FAR_OFF = 9.0  # Tiles.
_MARGIN = 10.0  # Seconds. The cost map covers the cells that are at most this much worse than its own.
_WARD_TIME = 3.0  # Seconds.
_WARD_SPARE = 0.2  # Tiles that it keeps inside a ward's edge.
_RINGING = 50.0  # Seconds. The cost of a step beside a ward while it is hunted, which sets off the alarm.
_FOOTSTEP = 2.0  # Tiles at which a walk is heard.
_FOOTSTEP_SPARE = 0.8
_BY_A_DOOR = 2  # Tiles. A door that is eased open at a sneak leaves no sign.
_THERE = 0.15  # Tiles.
_WAY_AHEAD = 20  # Cells.
_TIMES = (np.arange(HORIZON) + 0.5) * STEP


class Prowl:
    """The longer that it gets nowhere, the bolder it becomes, so no guard holds it up for ever."""

    def __init__(self, survey: Survey) -> None:
        self.shadows = Shadows(survey)
        self.waited = 0.0  # Seconds.
        self._visited: set[int] = set()
        self._goal = Goal([])
        self._costs = np.zeros(0)
        self._to_go = np.zeros(0)
        self._steps: list[int] = []
        self._waits = False
        self._plan_at = 0

    @property
    def has_way(self) -> bool:
        return bool(self._goal.cells)

    def note_headway(self, survey: Survey) -> None:
        cell = survey.grid.index(*survey.me.at)
        self.waited = max(self.waited + THINK_EVERY / TICKS_PER_SECOND - _HEADWAY * (cell not in self._visited), 0.0)
        self._visited.add(cell)

    def usual_costs(self, survey: Survey) -> Floats:
        """The price of a step onto each cell, whichever way the guards will be facing."""
        if not self.shadows.is_current(survey):
            self.shadows = Shadows(survey)
        return step_costs(self.shadows.grid, slice(None), self.shadows.usual(survey.foes(math.inf)), self._caution())

    def head_for(self, survey: Survey, costs: Floats, at: Point | None, ward: Prop | None) -> None:
        grid = self.shadows.grid
        self._costs = costs
        self._goal = Goal([])
        self._plan_at = 0
        if at is None or grid.has(*at, BLOCKS_WALK) or not survey.can_reach(at):
            return
        self._goal = Goal([grid.index(*at)])
        if ward:
            self._goal = Goal(self._beside(ward, -_WARD_SPARE) or self._goal.cells, round(_WARD_TIME / STEP))
        here = grid.index(*survey.me.at)
        starts = {cell: costs.item(cell) * self._goal.stay for cell in self._goal.cells}
        to_go = cost_map(grid, costs, starts, [here], _MARGIN)
        if to_go[here] == math.inf:  # On a huge map, the plain walk has to do until it is nearer.
            to_go = STEP * walk_distances(grid, at, *centres(grid, np.arange(len(to_go))))
        reached = np.isfinite(to_go)
        self._to_go = np.where(reached, to_go, to_go[reached].max() + _MARGIN)

    def way_ahead(self, survey: Survey) -> Floats:
        """The seconds that it would spend on each cell, if it went on now."""
        grid = self.shadows.grid
        cells = way_down(grid, self._costs, self._to_go, grid.index(*survey.me.at), _WAY_AHEAD)
        seconds = np.zeros(len(grid.cells))
        seconds[cells] = STEP
        if cells[-1] in self._goal.cells:
            seconds[cells[-1]] += self._goal.stay * STEP
        return seconds

    def step(self, survey: Survey, foes: list[Foe], ward: Prop | None, is_hunted: bool) -> Intent:
        grid, me = self.shadows.grid, survey.me.at
        here = grid.index(*me)
        if survey.snapshot.tick >= self._plan_at:
            self._steps = self._plan(survey, foes, ward, is_hunted)
            self._waits = self._steps[0] == here
            self._plan_at = survey.snapshot.tick + (_REPLAN_WAITING if self._waits else _REPLAN)
        if not self._waits and here in self._steps[:-1]:
            del self._steps[: self._steps.index(here) + 1]
        to = centre(grid, self._steps[0])
        if not can_walk(grid, me, to, BODY):
            to = centre(grid, here)
        if distance(me, to) < _THERE:
            return Intent(None, foes[0].at if foes else None, SNEAK)
        return Intent(to, gait=SNEAK if foes and self._should_sneak(me, to, foes) else WALK)

    def _caution(self) -> float:
        tired = self.waited * self.waited / (_PATIENCE * _PATIENCE)
        return _CAUTION / (1 + tired * tired)

    def _plan(self, survey: Survey, foes: list[Foe], ward: Prop | None, is_hunted: bool) -> list[int]:
        grid = self.shadows.grid
        here = grid.index(*survey.me.at)
        way = way_down(grid, self._costs, self._to_go, here, _CLEAR_AHEAD)
        # Most of a floor is out of everyone's sight, and needs no search.
        is_calm = not is_hunted and all(foe.pose == "idle" or foe.gap > _FAR_OFF for foe in foes)
        if is_calm and not self.shadows.usual(foes)[way].any():
            return way[1:] or way
        cells = floor_around(grid, survey.me.at, HORIZON)
        costs = step_costs(grid, cells, self.shadows.forecast(survey, foes, cells, _TIMES), self._caution())
        goal = self._goal
        if ward:
            goal = goal._replace(stay_left=math.ceil(goal.stay * ward.health))
            if is_hunted and self.waited < _PATIENCE:
                costs[:, np.isin(cells, self._beside(ward, _WARD_SPARE))] += _RINGING
        return next_steps(grid, cells, costs, self._to_go, goal, here)

    def _beside(self, ward: Prop, further: float) -> list[int]:
        grid = self.shadows.grid
        places = {cell: centre(grid, cell) for cell in floor_around(grid, ward.at, math.ceil(ward.radius)).tolist()}
        reach = ward.radius + further
        return [cell for cell, at in places.items() if distance(at, ward.at) < reach and line_clear(grid, at, ward.at)]

    def _should_sneak(self, me: Point, to: Point, foes: list[Foe]) -> bool:
        """Walking is over sooner and hardly easier to see, so it sneaks only for silence or for cover."""
        grid = self.shadows.grid
        if any(foe.gap < earshot(foe, _FOOTSTEP) + _FOOTSTEP_SPARE for foe in foes):
            return True
        if (grid.flat[floor_around(grid, me, _BY_A_DOOR)] & DOOR).any():
            return True
        return any(self.shadows.is_covered(foe, at) for foe in foes if foe.in_line for at in (me, to))

"""Where it would be seen or heard: an influence map of the guards' senses, now and a few seconds ahead.

Exposure is awareness gained in a second, as a player learns to judge it from the cones and the meters.
A guard's present facing says much about the next second and little about the tenth, so a forecast
fades from its cones into the usual exposure, in which it may face any way.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.space import (
    BLOCKS_SIGHT,
    BLOCKS_WALK,
    DOOR,
    LOW,
    MUFFLES,
    Bools,
    Floats,
    Grid,
    Ints,
    line_clear,
    lines_clear,
)
from game.ai.space.geometry import along, direction, directions, distance, unit_vector
from game.records.snapshot import AWARENESS, Look
from game.records.terrain import LOUD, lamps_among, light_on
from game.records.units import MILLI, Point
from game.runner.bots.survey import Foe, Survey

_NOTICES = 3.3  # The exposure of one who is close, lit and walking.
_SLOWEST = 0.25  # The share of that which is left at the edge of range, and in the dark.
_SPARE_TILES = 0.6
_SPARE_DEGREES = 10
_COVER_REACH = 1.3  # Tiles behind low cover within which it trusts it.
_BEHIND_COVER = 0.15  # The share of exposure that it still fears there.
_TOUCH = 1.4  # Tiles.
_STROLL = 2.5  # Tiles that a guard may soon have moved.
_FACES_ME = 0.3  # The share of its time that a guard looks any one way.
_CRUNCH = 7.0  # Tiles at which a step on loud floor is heard.
_SOFT_SOLES = 0.33
_CLOAK = 0.5
_KEEN_EARS = 1.8  # How much further the blind hear.
_HEARD = 1.5  # The exposure that being heard is worth.
_PACES = {"walk": 1.8, "run": 5.0}  # Tiles a second.
_LOOKS_AHEAD = (0.0, 0.8, 1.8)  # Seconds after which a moving guard's view is worked out afresh.
_HOLDS_MOVING = 2.0  # Seconds after which a facing is as likely to have changed as not.
_HOLDS_IDLE = 3.5
_HOLDS_STARING = 7.0
_MOST_VIEWS = 4000


class View(NamedTuple):
    """The cells round one guard, and what it would make of someone on each."""

    cells: Ints
    toward_x: Floats
    toward_y: Floats
    gaps: Floats
    seen: Floats  # Exposure, if it faces that way.
    sensed: Floats  # Exposure to its ears and its touch, whichever way it faces.
    usual: Floats  # Exposure, some time from now.

    def facing(self, foe: Foe, facing: Point | tuple[Floats, Floats]) -> Floats:
        """Exposure while it faces one way, or each of a column of ways."""
        ahead = self.toward_x * facing[0] + self.toward_y * facing[1]
        inside = np.zeros(ahead.shape, np.bool_)
        for reach, fov in foe.look.cones:
            inside |= (ahead >= unit_vector(min(fov / 2 + _SPARE_DEGREES, 180))[0]) & (self.gaps < reach + _SPARE_TILES)
        exposure: Floats = self.seen * inside + self.sensed
        return exposure

    def only(self, kept: Bools) -> "View":
        return View._make(part[kept] for part in self)

    def usual_along(self, way: Floats) -> float:
        """The awareness that it would gain of someone who spent so many seconds on each cell."""
        return float((self.usual * way[self.cells]).sum())


class Shadows:
    """One floor's exposure, by `grid.index`. Doors count as open, since they open for whoever comes near."""

    def __init__(self, survey: Survey) -> None:
        self.grid = Grid(_with_doors_open(survey.grid))
        self._upgrades = survey.me.upgrades
        light = light_on(self.grid, lamps_among(survey.snapshot.props), survey.stage.ambient_light)
        self._light = np.minimum(light * (_CLOAK if "Shadow cloak" in self._upgrades else 1.0), 1.0)
        self._crunch = _CRUNCH * (_SOFT_SOLES if "Soft soles" in self._upgrades else 1.0)
        self._views: dict[tuple[Point, Look], View] = {}

    def is_current(self, survey: Survey) -> bool:
        return self._upgrades == survey.me.upgrades and np.array_equal(self.grid.flags, _with_doors_open(survey.grid))

    def usual(self, foes: list[Foe]) -> Floats:
        exposure = np.zeros(len(self.grid.cells))
        for foe in foes:
            view = self.view(foe, foe.at, parts=1)
            exposure[view.cells] += view.usual
        return exposure

    def now(self, foes: list[Foe]) -> Floats:
        exposure = np.zeros(len(self.grid.cells))
        for foe in foes:
            view = self.view(foe, foe.at)
            exposure[view.cells] += view.facing(foe, foe.facing)
        return exposure

    def forecast(self, survey: Survey, foes: list[Foe], cells: Ints, times: Floats) -> Floats:
        """Exposure at some cells after so many seconds, with shape (times, cells)."""
        exposure = np.zeros((len(times), len(cells)))
        for foe in foes:
            pace = _PACES.get(foe.pose, 0.0)
            holds = _HOLDS_MOVING if pace else _HOLDS_STARING if foe.alert == "suspicious" else _HOLDS_IDLE
            trust = (holds * holds / (holds * holds + times * times))[:, None]
            places = self._way_ahead(foe, pace)
            views = [self.view(foe, foe.at), *(self.view(foe, at, parts=1) for at in places[1:])]
            cones = np.array([self._at(cells, view, view.facing(foe, foe.facing)) for view in views])
            stages = np.searchsorted(_LOOKS_AHEAD[: len(places)], times, side="right") - 1
            later = self.view(foe, places[-1], parts=1)
            # What is left of a meter that has begun to fill is worth more.
            worth = 1 + 2 * awareness_of(survey, foe)
            exposure += trust * worth * cones[stages] + (1 - trust) * self._at(cells, later, later.usual)
        return exposure

    def view(self, foe: Foe, at: Point, parts: int = 2) -> View:
        """What a guard would sense from a place, rounded to one of so many parts of a tile along each axis."""
        key = _snapped(at, parts), foe.look
        if key not in self._views:
            if len(self._views) > _MOST_VIEWS:
                self._views.clear()
            self._views[key] = self._view_from(foe, key[0])
        return self._views[key]

    def is_covered(self, foe: Foe, at: Point) -> bool:
        """Whether crouching there would put low cover in its way."""
        cover = along(at, direction(at, foe.at), min(distance(at, foe.at), _COVER_REACH))
        return not line_clear(self.grid, at, cover, LOW)

    def _at(self, cells: Ints, view: View, values: Floats) -> Floats:
        spread = np.zeros(len(self.grid.cells))
        spread[view.cells] = values
        return spread[cells]

    def _way_ahead(self, foe: Foe, pace: float) -> list[Point]:
        places = [foe.at]
        for seconds in _LOOKS_AHEAD[1:] if pace else ():
            at = along(foe.at, foe.facing, pace * seconds)
            if not line_clear(self.grid, foe.at, at, BLOCKS_WALK):
                break
            places.append(at)
        return places

    def _view_from(self, foe: Foe, at: Point) -> View:
        grid = self.grid
        furthest = max((reach for reach, _ in foe.look.cones), default=0.0)
        hearing = earshot(foe, self._crunch) + _SPARE_TILES
        cells = floor_around(grid, at, int(max(furthest + 1, hearing, _TOUCH + _STROLL)) + 1)
        x, y = centres(grid, cells)
        toward_x, toward_y, gaps = directions(x - at[0], y - at[1])
        light, dark_share = self._light[cells], foe.look.dark_share
        reach = furthest * (dark_share + (1 - dark_share) * light) + _SPARE_TILES
        near = gaps < reach + _STROLL
        in_line = np.zeros(len(cells), np.bool_)
        in_line[near] = lines_clear(grid, at[0], at[1], x[near], y[near])

        rate = _NOTICES * bool(furthest) * (_SLOWEST + (1 - _SLOWEST) * light) * in_line
        rate *= 1 - (1 - _SLOWEST) * np.minimum(gaps / reach, 1.0)
        covered = self._covered(x[in_line], y[in_line], toward_x[in_line], toward_y[in_line], gaps[in_line])
        rate[in_line] *= np.where(covered, _BEHIND_COVER, 1.0)
        heard = _HEARD * ((grid.flat[cells] & LOUD != 0) & (gaps < hearing))
        sensed = heard + _NOTICES * ((gaps < _TOUCH) & in_line)
        # A guard that strolls may come nearer, or round a corner.
        in_reach = np.clip((reach + _STROLL - gaps) / (2 * _STROLL), 0.0, 1.0)
        beside = np.maximum(1 - gaps / (_TOUCH + _STROLL), 0.0)
        usual = _FACES_ME * rate * in_reach + heard + beside * np.where(in_line, 1.0, 0.3)
        return View(cells, toward_x, toward_y, gaps, rate * (gaps < reach), sensed, usual).only(usual > 0)

    def _covered(self, x: Floats, y: Floats, toward_x: Floats, toward_y: Floats, gaps: Floats) -> Bools:
        back = np.minimum(gaps, _COVER_REACH) * np.array([[0.6], [1.0]])
        half_way, all_the_way = self.grid.has_many(x - toward_x * back, y - toward_y * back, LOW)
        covered: Bools = half_way | all_the_way
        return covered


def awareness_of(survey: Survey, foe: Foe) -> float:
    """How full the meter over its head is, from 0 to 1."""
    return float(survey.snapshot.enemies.columns.item(AWARENESS, foe.row)) / MILLI


def earshot(foe: Foe, noise: float) -> float:
    """Tiles at which it hears a noise that ordinary ears hear at `noise`."""
    return noise * (1.0 if foe.look.cones else _KEEN_EARS)


def centres(grid: Grid, cells: Ints) -> tuple[Floats, Floats]:
    rows, columns = np.divmod(cells, grid.stride)
    return columns - 0.5, rows - 0.5


def floor_around(grid: Grid, at: Point, reach: int) -> Ints:
    """The cells that can be walked on, in a square."""
    column, row = int(at[0]), int(at[1])
    columns = np.arange(max(column - reach, 0), min(column + reach + 1, grid.width)) + 1
    rows = np.arange(max(row - reach, 0), min(row + reach + 1, grid.height)) + 1
    cells = (rows[:, None] * grid.stride + columns).ravel()
    floor: Ints = cells[grid.flat[cells] & BLOCKS_WALK == 0]
    return floor


def _snapped(at: Point, parts: int) -> Point:
    """The middle of its square, where a tile has so many along each side."""
    return (int(at[0] * parts) + 0.5) / parts, (int(at[1] * parts) + 0.5) / parts


def _with_doors_open(grid: Grid) -> NDArray[np.uint8]:
    return np.where(grid.flags & DOOR, grid.flags & ~np.uint8(BLOCKS_SIGHT | MUFFLES), grid.flags)

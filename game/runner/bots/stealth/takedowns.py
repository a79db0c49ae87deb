"""What a sneak does about a guard that will not let it by: the knife, a silent shot, or a decoy."""

import numpy as np

from game.ai.rng import Rng
from game.ai.space import Floats, can_walk, direction, distance, lines_clear, reachable, sound_distances, unit_vector
from game.ai.space.geometry import along, directions, dot, turned
from game.records.input import SHOOT, SNEAK, STRIKE, THROW
from game.records.units import Point
from game.runner.bots.base import Intent
from game.runner.bots.errands import BODY
from game.runner.bots.reflexes import REACTION
from game.runner.bots.stealth.prowl import Prowl
from game.runner.bots.stealth.shadows import Shadows, awareness_of, earshot
from game.runner.bots.survey import Foe, Survey

SILENT_GUN = "crossbow"
_KNIFE = 1.1  # Tiles from its centre to an enemy's edge.
_BEHIND = unit_vector(105)[0]
_STALKS = 4.0  # Tiles.
_UNWATCHED = 0.15  # Exposure.
_SURVIVES_KNIFE = ("brute", "queen")
_SURVIVES_BOLT = (*_SURVIVES_KNIFE, "listener", "halberdier")
_SURE_SHOT = 9.0  # Tiles, at one that stands still.
_SURE_SHOT_MOVING = 5.0
_AIM_ERROR = 2  # Degrees either way, with time to aim.
_THROWS = (5.0, 7.0, 9.0)  # Tiles.
_THROW_WAYS = [unit_vector(degrees) for degrees in range(0, 360, 15)]
_THROW_SIDES = np.array([[-0.15], [0.15]])  # Tiles to either side of a throw that have to be clear.
_DECOY_HEARD = 8.5  # Tiles.
_SCOUTS = 2  # How many go to look at a noise. The others turn to it.
_WORTH_A_DECOY = 0.5  # The share of the exposure that may be left.
_BOLT_LEAD = 1 / 12  # Tiles that a walking guard covers while a bolt flies one.
_RELOAD = 54  # Ticks.
_WEIGH_EVERY = 48  # Ticks.
_DECOY_LASTS = 600  # Ticks.
_HELD_UP = 5.0  # Seconds of waiting, after which it spends bolts, and decoys more freely.
# Awareness, as a share of a full meter.
_ABOUT_TO_SEE = 0.3
_IN_THE_WAY = 0.15  # What one guard would gain of it along its way.
_RISKY = 0.4  # What all would.
_HOPELESS = 1.2


class Takedowns:
    def __init__(self, dice: Rng) -> None:
        self._dice = dice
        self._weigh_at = 0
        self._loaded_at = 0
        self._mark: int | None = None  # The row of the guard that it is taking aim at.
        self._fire_at = 0

    def attempt(self, survey: Survey, prowl: Prowl, foes: list[Foe]) -> Intent | None:
        """`foes` are nearest first."""
        if not foes:
            return None
        knife = stab(survey, foes[0]) or _stalk(survey, prowl.shadows, foes[0], foes[1:])
        return knife or self._shoot(survey, foes) or self._clear_the_way(survey, prowl, foes)

    def _shoot(self, survey: Survey, foes: list[Foe]) -> Intent | None:
        tick = survey.snapshot.tick
        marks = [foe for foe in foes if _can_snipe(survey, foe)]
        mark = next((foe for foe in marks if foe.row == self._mark), None)
        if mark is None:
            self._take_aim(tick, [foe for foe in marks if _is_about_to_see(survey, foe)])
        elif tick >= max(self._fire_at, self._loaded_at):
            self._mark = None
            self._loaded_at = tick + _RELOAD
            return _snipe(survey, mark, self._dice)
        return None

    def _take_aim(self, tick: int, marks: list[Foe]) -> None:
        self._mark = marks[0].row if marks else None
        self._fire_at = tick + REACTION

    def _clear_the_way(self, survey: Survey, prowl: Prowl, foes: list[Foe]) -> Intent | None:
        tick = survey.snapshot.tick
        if tick < self._weigh_at or not prowl.has_way or self._mark is not None:
            return None
        self._weigh_at = tick + _WEIGH_EVERY
        way = prowl.way_ahead(survey)
        threats = [_exposure_to(prowl.shadows, foe, way) for foe in foes]
        is_held_up = prowl.waited > _HELD_UP
        may_throw = survey.me.decoys and sum(threats) > (_RISKY if is_held_up else _HOPELESS)
        if may_throw and (spot := _decoy_spot(survey, prowl.shadows, foes, way, threats)):
            self._weigh_at = tick + _DECOY_LASTS
            return Intent(None, spot, SNEAK, THROW)
        if is_held_up:
            in_the_way = [foe for foe, threat in zip(foes, threats, strict=True) if threat > _IN_THE_WAY]
            self._take_aim(tick, [foe for foe in in_the_way if _can_snipe(survey, foe)])
        return None


def stab(survey: Survey, foe: Foe) -> Intent | None:
    """A blow, if it would kill. One that runs past is gone before a person could react."""
    is_in_reach = foe.in_line and foe.gap < _KNIFE + foe.look.radius
    if is_in_reach and foe.pose != "run" and _is_open_to_the_knife(survey, foe):
        return Intent(None, foe.at, SNEAK, STRIKE)
    return None


def _stalk(survey: Survey, shadows: Shadows, foe: Foe, others: list[Foe]) -> Intent | None:
    """A step toward its back, if nobody else is likely to see."""
    me, grid = survey.me.at, shadows.grid
    if foe.gap > _STALKS or foe.pose != "idle" or not _is_open_to_the_knife(survey, foe):
        return None
    if not can_walk(grid, me, foe.at, BODY):
        return None
    way = [grid.index(*along(me, direction(me, foe.at), foe.gap * share)) for share in (0.3, 0.6, 1.0)]
    if (shadows.usual(others) + shadows.now(others))[way].max() > _UNWATCHED:
        return None
    return Intent(foe.at, foe.at, SNEAK)


def _can_snipe(survey: Survey, foe: Foe) -> bool:
    """Whether one silent shot would surely kill it."""
    is_armed = survey.me.weapon == SILENT_GUN and survey.me.ammo != 0
    is_sure = foe.gap < (_SURE_SHOT if foe.pose == "idle" else _SURE_SHOT_MOVING)
    return is_armed and is_sure and foe.in_line and _kind(survey, foe) not in _SURVIVES_BOLT


def _snipe(survey: Survey, foe: Foe, dice: Rng) -> Intent:
    lead = 0.0 if foe.pose == "idle" else foe.gap * _BOLT_LEAD
    heading = direction(survey.me.at, along(foe.at, foe.facing, lead))
    error = dice.below(2 * _AIM_ERROR + 1) - _AIM_ERROR
    return Intent(None, along(survey.me.at, turned(heading, error), foe.gap), SNEAK, SHOOT)


def _is_about_to_see(survey: Survey, foe: Foe) -> bool:
    """One that fights a rival has a full meter too."""
    return foe.alert == "suspicious" and awareness_of(survey, foe) > _ABOUT_TO_SEE


def _decoy_spot(survey: Survey, shadows: Shadows, foes: list[Foe], way: Floats, threats: list[float]) -> Point | None:
    """Where a noise would turn the guards from its way. `way` holds the seconds that it will spend on each cell."""
    me, grid = survey.me.at, survey.grid
    x, y = np.array([along(me, heading, reach) for heading in _THROW_WAYS for reach in _THROWS]).T
    # A throw that grazes a corner would land at its feet.
    heading_x, heading_y, _ = directions(x - me[0], y - me[1])
    side_x, side_y = -heading_y * _THROW_SIDES, heading_x * _THROW_SIDES
    is_clear = lines_clear(grid, me[0] + side_x, me[1] + side_y, x + side_x, y + side_y).all(axis=0)
    can_land = is_clear & reachable(grid, me, x, y)
    x, y = x[can_land], y[can_land]
    if not len(x):
        return None
    # Each of these has shape (foes, spots).
    gone = np.array([sound_distances(grid, foe.at, x, y, earshot(foe, _DECOY_HEARD)) for foe in foes])
    turned_away = np.array([_exposure_facing(shadows, foe, way, x, y) for foe in foes])
    exposure = np.where(np.isfinite(gone), turned_away, np.array(threats)[:, None]).sum(axis=0)

    enough = sum(threats) * _WORTH_A_DECOY
    choices = []
    for index in np.flatnonzero(exposure < enough).tolist():
        spot = x.item(index), y.item(index)
        hearers = [foe for foe, way_there in zip(foes, gone[:, index], strict=True) if way_there < np.inf]
        hearers.sort(key=lambda foe: distance(foe.at, spot))
        scouts = [foe for rank, foe in enumerate(hearers) if rank < _SCOUTS or not foe.look.cones]
        # Scouts spend about half of the time at the spot, looking about.
        views = [shadows.view(foe, spot, parts=1) for foe in scouts]
        choices.append((exposure.item(index) + sum(view.usual_along(way) for view in views) / 2, spot))
    least, spot = min(choices, default=(enough, me))
    return spot if least < enough else None


def _exposure_facing(shadows: Shadows, foe: Foe, way: Floats, x: Floats, y: Floats) -> Floats:
    """The awareness that a guard would gain of someone who took a way, while it stared at each of some spots."""
    view = shadows.view(foe, foe.at)
    view = view.only(way[view.cells] > 0)
    facing_x, facing_y, _ = directions(x - foe.at[0], y - foe.at[1])
    exposure = view.facing(foe, (facing_x[:, None], facing_y[:, None]))
    gained: Floats = (exposure * way[view.cells]).sum(axis=1)
    return gained


def _exposure_to(shadows: Shadows, foe: Foe, way: Floats) -> float:
    """The awareness that one guard would gain of someone who took a way, whether it turns or not."""
    view = shadows.view(foe, foe.at)
    return (view.usual_along(way) + float((view.facing(foe, foe.facing) * way[view.cells]).sum())) / 2


def _is_open_to_the_knife(survey: Survey, foe: Foe) -> bool:
    is_behind = dot(foe.facing, direction(foe.at, survey.me.at)) < _BEHIND
    return is_behind and _kind(survey, foe) not in _SURVIVES_KNIFE


def _kind(survey: Survey, foe: Foe) -> str:
    return survey.snapshot.enemies.kinds[foe.row]

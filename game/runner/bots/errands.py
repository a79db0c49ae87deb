"""Where a bot goes when nothing is attacking it."""

from typing import NamedTuple

import numpy as np

from game.ai.space import (
    BLOCKS_WALK,
    distance,
    keep_off_walls,
    length,
    line_clear,
    lines_clear,
    reachable,
    walk_distances,
)
from game.records.input import RUN, SHOOT, USE
from game.records.snapshot import Prop
from game.records.units import Point
from game.runner.bots.base import Intent
from game.runner.bots.survey import Foe, Survey

BODY = 0.28  # A little under a player's radius, so that a wall at its side leaves the way clear.
_REVIVE_REACH = 1.0
_SHOOTS_PROPS_FROM = 5.0
_STANDING_ON = 0.15  # Tiles. A pickup that is still there is one that it has no room for.
_HARASSED_FROM = 12.0  # Tiles.
_PATIENCE = 1800  # Ticks spent on one pickup or hive before it is given up.


class Errand(NamedTuple):
    at: Point
    buttons: int = 0  # What to do there: USE or SHOOT.
    harasser: int | None = None  # The row of the enemy that it is to dig out.


class Errands:
    """`detour` is the longest walk that a pickup or a hive is worth."""

    def __init__(self, detour: float, wrecks_hives: bool) -> None:
        self._detour, self._wrecks_hives = detour, wrecks_hives
        self._given_up: set[int] = set()
        self._prop, self._since = 0, 0
        self._harasser: int | None = None

    def choose(self, survey: Survey) -> Errand | None:
        if errand := self.on_the_way(survey):
            return errand
        errand = self._keep_after_harasser(survey) or way_on(survey) or hunt(survey)
        self._harasser = errand.harasser if errand else None
        return errand

    def on_the_way(self, survey: Survey) -> Errand | None:
        """A friend to revive, or a prop that is worth the walk."""
        for friend in survey.snapshot.players:
            if friend.present and friend.health <= 0 and survey.can_reach(friend.at):
                return Errand(friend.at, USE)
        if prop := self._worth_a_detour(survey):
            return Errand(prop.at, SHOOT * (prop.type == "hive"))
        return None

    def _keep_after_harasser(self, survey: Survey) -> Errand | None:
        """However far from the ward that leads. To turn back each time would be to go to and fro for ever."""
        if self._harasser is None:
            return None
        return _dig_out(survey, [foe for foe in _fighting(survey, np.inf) if foe.row == self._harasser])

    def _worth_a_detour(self, survey: Survey) -> Prop | None:
        wanted = [prop for prop in survey.snapshot.props if self._wants(survey, prop)]
        tick = survey.snapshot.tick
        current = next((prop for prop in wanted if prop.id == self._prop), None)
        if current and survey.can_reach(current.at):  # A gate may have locked behind it.
            is_refused = current.type == "pickup" and distance(current.at, survey.me.at) < _STANDING_ON
            if is_refused or tick > self._since + _PATIENCE:
                self._given_up.add(current.id)
            return current
        if not wanted:
            return None
        x, y = np.array([prop.at for prop in wanted]).T
        walks = walk_distances(survey.grid, survey.me.at, x, y, self._detour)
        if not np.isfinite(walks).any():
            return None
        nearest = wanted[int(walks.argmin())]
        self._prop, self._since = nearest.id, tick
        return nearest

    def _wants(self, survey: Survey, prop: Prop) -> bool:
        if prop.type == "hive":
            return self._wrecks_hives and prop.health > 0 and prop.id not in self._given_up
        if prop.type != "pickup" or prop.id in self._given_up:
            return False
        return {"health": survey.me.health < 0.75, "ammo": len(survey.me.weapons) > 1}.get(prop.state, True)


def way_on(survey: Survey) -> Errand | None:
    """What the floor asks for next, if it can be walked to: the nearest lit ward to stand at, or the open stairs."""
    if wards := survey.lit_wards():
        x, y = np.array([ward.at for ward in wards]).T
        walks = walk_distances(survey.grid, survey.me.at, x, y)
        if np.isfinite(walks).any():
            return _harasser(survey, float(walks.min())) or Errand(wards[int(walks.argmin())].at)
    return next((Errand(at) for at in _open_exits(survey) if survey.can_reach(at)), None)


def _harasser(survey: Survey, walk_to_ward: float) -> Errand | None:
    """One that stays out of the line of fire near a ward would keep it ringing for ever, so it has to be dug out."""
    fighting = _fighting(survey, _HARASSED_FROM)
    if walk_to_ward > _HARASSED_FROM or any(foe.in_line or foe.pose == "run" for foe in fighting):
        return None
    return _dig_out(survey, fighting)


def _fighting(survey: Survey, within: float) -> list[Foe]:
    return [foe for foe in survey.foes(within) if foe.alert == "combat"]


def _dig_out(survey: Survey, foes: list[Foe]) -> Errand | None:
    return next((Errand(foe.at, harasser=foe.row) for foe in foes if survey.can_reach(foe.at)), None)


def hunt(survey: Survey) -> Errand | None:
    """With no way on, an enemy to kill or a crate to break may make one."""
    quarry = survey.quarry()
    if quarry and survey.can_reach(quarry.at):
        return Errand(quarry.at)
    if quarry and (spot := _overlook(survey, quarry.at)):
        return Errand(spot)
    return crate_in_the_way(survey) if quarry or _open_exits(survey) or survey.lit_wards() else None


def run_errand(survey: Survey, errand: Errand | None, gait: int = RUN) -> Intent:
    if errand is None:
        return Intent()
    me, gap = survey.me.at, distance(survey.me.at, errand.at)
    if errand.buttons == USE and gap < _REVIVE_REACH:
        return Intent(buttons=USE)
    if errand.buttons == SHOOT and gap < _SHOOTS_PROPS_FROM and _can_hit(survey, errand.at):
        # A shot passes through a hive that the gun is inside.
        away = keep_off_walls(survey.grid, (me[0] + 1, me[1] + 1), BODY) if gap < 0.7 else None
        return Intent(away, errand.at, buttons=SHOOT)
    return Intent(step_to(survey, _beside(survey, errand.at)), gait=gait)


def step_to(survey: Survey, goal: Point) -> Point | None:
    return survey.ways.waypoint(survey.grid, survey.me.at, keep_off_walls(survey.grid, goal, BODY + 0.02), BODY)


def _open_exits(survey: Survey) -> list[Point]:
    return [stairs.at for stairs in survey.props("exit") if stairs.state == "open"]


def _can_hit(survey: Survey, at: Point) -> bool:
    return line_clear(survey.grid, survey.me.at, _beside(survey, at))


def _beside(survey: Survey, at: Point) -> Point:
    """The place itself or, for a crate, the middle of a side that can be reached."""
    if not survey.grid.has(*at, BLOCKS_WALK):
        return at
    sides = [(at[0] + x, at[1] + y) for x, y in ((-0.55, 0), (0.55, 0), (0, -0.55), (0, 0.55))]
    return min(filter(survey.can_reach, sides), key=lambda side: distance(side, survey.me.at), default=at)


def crate_in_the_way(survey: Survey) -> Errand | None:
    crates = (crate.at for crate in survey.props("crate") if _beside(survey, crate.at) != crate.at)
    return next((Errand(at, SHOOT) for at in crates), None)


def _overlook(survey: Survey, at: Point) -> Point | None:
    """The nearest floor to an enemy out of reach that has a line to it."""
    y, x = np.indices(survey.grid.flags.shape).reshape(2, -1) + 0.5
    cells = np.flatnonzero(reachable(survey.grid, survey.me.at, x, y))
    cells = cells[np.argsort(length(x[cells] - at[0], y[cells] - at[1]), kind="stable")[:200]]
    cells = cells[lines_clear(survey.grid, x[cells], y[cells], at[0], at[1])]
    return (float(x[cells[0]]), float(y[cells[0]])) if len(cells) else None

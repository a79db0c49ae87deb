"""The bot that tries not to be seen."""

import math

import numpy as np

from game.ai.space import BLOCKS_WALK, can_walk, direction, distance, line_clear, unit_vector
from game.ai.space.geometry import along, dot, turned
from game.records.input import SNEAK, STRIKE, THROW, WALK
from game.records.units import Point
from game.runner.bots.base import Intent, Player
from game.runner.bots.combat import Combat
from game.runner.bots.errands import BODY, Errand, Errands, run_errand, step_to
from game.runner.bots.shadows import light_of, quiet_route, walks_to, watches
from game.runner.bots.survey import Foe, Survey

_WARY, _EARSHOT, _STALKS, _BOLTS = 14.0, 6.0, 3.5, 7.0  # Tiles.
_DETOUR = 8.0
_MOST_WATCHED = 6
_REPLAN, _THROWS_AFTER, _PATIENCE, _BOLD_FOR = 48, 150, 480, 180  # Ticks.
_DITHERING = 1800  # Ticks without getting nearer, after which it takes the shortest way.
_KNIFE = 1.05  # From its centre to an enemy's edge.
_BEHIND = unit_vector(115)[0]
_THROW = 7.0


class Sneaker(Player):
    """Goes round view cones and light, and waits for a gap. Found, it runs for a near exit or fights."""

    def arrive(self) -> None:
        self._combat, self._errands = Combat(self.dice), Errands(_DETOUR, wrecks_hives=False)
        self._errand: Errand | None = None
        self._route: list[Point] = []
        self._plan_at = self._bold_until = self._throw_at = self._moved_at = self._closer_at = 0
        self._closest = math.inf

    def think(self, survey: Survey) -> Intent:
        tick, foes = survey.snapshot.tick, survey.foes(_WARY)
        # A boss cannot be slipped past, nor an enemy that has to die and is out of the knife's reach.
        must_fight = [foe for foe in foes if foe.in_line and (foe.alert == "combat" or self._is_due(survey, foe))]
        if must_fight := self._combat.worth_fighting(survey, must_fight):
            self._plan_at, self._moved_at = 0, tick
            return self._found(survey, must_fight)
        foes = foes[:_MOST_WATCHED]
        if foes and (stab := self._stab(survey, foes[0])):
            self._plan_at = 0
            return stab
        if tick >= self._plan_at:
            self._plan(survey, foes)
        gait = SNEAK if foes and foes[0].gap < _EARSHOT else WALK
        errand = self._errand
        if errand is None or not self._route or distance(survey.me.at, errand.at) < 1.5:
            self._moved_at = tick
            return run_errand(survey, errand, gait)
        return self._creep(survey, foes, gait)

    def _is_due(self, survey: Survey, foe: Foe) -> bool:
        no_way_out = not any(stairs.state == "open" for stairs in survey.props("exit"))
        return no_way_out and not survey.lit_wards() and (foe.look.boss or not survey.can_reach(foe.at))

    def _found(self, survey: Survey, foes: list[Foe]) -> Intent:
        for stairs in survey.props("exit")[:1]:
            near = stairs.state == "open" and distance(stairs.at, survey.me.at) < _BOLTS
            if near and can_walk(survey.grid, survey.me.at, stairs.at, BODY):
                return run_errand(survey, Errand(stairs.at))
        return self._combat.fight(survey, foes)

    def _stab(self, survey: Survey, foe: Foe) -> Intent | None:
        behind = dot(foe.facing, direction(foe.at, survey.me.at)) < _BEHIND
        if foe.in_line and foe.gap < _KNIFE + foe.look.radius:
            return Intent(None, foe.at, SNEAK, STRIKE)
        if behind and foe.gap < _STALKS and foe.pose == "idle" and can_walk(survey.grid, survey.me.at, foe.at, BODY):
            return Intent(foe.at, foe.at, SNEAK)
        return None

    def _plan(self, survey: Survey, foes: list[Foe]) -> None:
        tick, before = survey.snapshot.tick, self._errand
        self._errand, self._plan_at = self._errands.choose(survey), tick + _REPLAN
        self._route = []
        if not self._errand or not foes or survey.grid.has(*self._errand.at, BLOCKS_WALK):
            return
        left = walks_to(survey.grid, self._errand.at)
        if (walk := left.item(survey.grid.index(*survey.me.at))) < self._closest or self._errand != before:
            self._closest, self._closer_at = walk, tick
        # Guards on the move could send it from one way round to the other for ever.
        if tick < self._closer_at + _DITHERING:
            self._route = quiet_route(survey.grid, light_of(survey), foes, survey.me.at, left)

    def _creep(self, survey: Survey, foes: list[Foe], gait: int) -> Intent:
        tick, me = survey.snapshot.tick, survey.me.at
        while len(self._route) > 1 and distance(me, self._route[0]) < 0.7:
            del self._route[0]
        x, y = np.array([me, *self._route[:2]]).T
        light = light_of(survey)
        views = [(foe, watches(survey.grid, light, foe, x, y)) for foe in foes if foe.look.cones]
        watcher = next((foe for foe, seen in views if seen.any()), None)
        if watcher and not any(seen[0] for _, seen in views) and tick >= self._bold_until:
            return self._wait(survey, watcher)
        self._moved_at = tick
        return Intent(step_to(survey, self._route[0]), gait=gait)

    def _wait(self, survey: Survey, watcher: Foe) -> Intent:
        tick = survey.snapshot.tick
        if tick > self._moved_at + _PATIENCE:
            self._bold_until = tick + _BOLD_FOR
        may_throw = survey.me.decoys and tick > max(self._moved_at + _THROWS_AFTER, self._throw_at)
        if may_throw and (spot := self._decoy_spot(survey, watcher)):
            self._throw_at = tick + _PATIENCE
            return Intent(None, spot, SNEAK, THROW)
        return Intent(None, watcher.at, SNEAK)

    def _decoy_spot(self, survey: Survey, watcher: Foe) -> Point | None:
        """Where the watcher will hear it, as far as can be from the route."""
        me, toward = survey.me.at, direction(survey.me.at, watcher.at)
        spots = [along(me, turned(toward, turn), _THROW) for turn in (0, 25, -25, 50, -50)]
        heard = [s for s in spots if line_clear(survey.grid, me, s) and distance(s, watcher.at) < _THROW]
        return max(heard, key=lambda spot: min(distance(spot, at) for at in self._route[:12]), default=None)

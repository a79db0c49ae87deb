"""The bot that shoots its way through."""

import math

from game.ai.space import distance
from game.records.input import PLACE, RUN, WALK
from game.runner.bots.base import Intent, Player
from game.runner.bots.combat import Combat
from game.runner.bots.errands import Errand, Errands, run_errand
from game.runner.bots.survey import Foe, Survey

_SIGHT, _PICKS_FIGHTS = 13.0, 9.0  # Tiles: about half of a screen's width, and of its height.
_DETOUR = 30.0
_REPLAN = 30  # Ticks.
_WORTH_A_SENTRY = 3  # Foes.
_SENTRY_GAP = 7.0  # Tiles to the nearest of them.
_SENTRY_REST = 900  # Ticks before it puts down another.


class Fighter(Player):
    """Fights whatever it has a line to. Otherwise it helps friends, loots, wrecks hives, and leaves or hunts."""

    reserve = 0.7  # The share of its stamina that it keeps for a fight.

    def arrive(self) -> None:
        self._combat = Combat(self.dice)
        self._errands = Errands(_DETOUR, wrecks_hives=True)
        self._errand: Errand | None = None
        self._plan_at = 0
        self._place_at = 0

    def think(self, survey: Survey) -> Intent:
        foes = self.targets(survey)
        may_place = survey.me.sentries and survey.snapshot.tick >= self._place_at
        if may_place and sum(foe.alert == "combat" for foe in foes) >= _WORTH_A_SENTRY and foes[0].gap < _SENTRY_GAP:
            self._place_at = survey.snapshot.tick + _SENTRY_REST
            return Intent(None, foes[0].at, WALK, PLACE)
        return self.fight(survey, foes) if foes else self.travel(survey)

    def targets(self, survey: Survey) -> list[Foe]:
        """Whom it would shoot now, nearest first."""
        arrived = self._errand is not None and distance(survey.me.at, self._errand.at) < 1
        in_line = (foe for foe in survey.foes(math.inf if arrived else _SIGHT) if foe.in_line)
        foes = [foe for foe in in_line if arrived or foe.gap < _PICKS_FIGHTS or foe.alert == "combat"]
        return self._combat.worth_fighting(survey, foes)

    def fight(self, survey: Survey, foes: list[Foe]) -> Intent:
        return self._combat.fight(survey, foes)

    def travel(self, survey: Survey) -> Intent:
        if survey.snapshot.tick >= self._plan_at:
            self._errand = self.next_errand(survey)
            self._plan_at = survey.snapshot.tick + _REPLAN
        return run_errand(survey, self._errand, RUN if survey.me.stamina >= self.reserve else WALK)

    def next_errand(self, survey: Survey) -> Errand | None:
        return self._errands.choose(survey)

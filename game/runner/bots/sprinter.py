"""The bot that tries to run past everything."""

from game.ai.space import can_walk, direction, distance
from game.ai.space.geometry import along
from game.records.input import DODGE
from game.runner.bots.base import Intent
from game.runner.bots.errands import BODY, Errand, hunt, way_on
from game.runner.bots.fighter import Fighter
from game.runner.bots.survey import Foe, Survey

_ROLL = 3.2  # Tiles that a dodge covers.


class Sprinter(Fighter):
    """Takes the shortest way on, and fights only when there is none, or when enemies keep it from a ward."""

    reserve = 0.0

    def arrive(self) -> None:
        super().arrive()
        self._way_on: Errand | None = None
        self._health = 0.0
        self._is_held_up = False

    def targets(self, survey: Survey) -> list[Foe]:
        was_hit = survey.me.health < self._health
        self._health = survey.me.health
        goals = [prop.at for prop in survey.snapshot.props]
        is_hunting = self._way_on is not None and self._way_on.at not in goals
        if self._is_held_up or is_hunting or _at_a_ward(survey):
            attackers = [foe for foe in super().targets(survey) if foe.alert == "combat"]
            self._is_held_up = bool(attackers) and (self._is_held_up or was_hit)
            return attackers
        self._way_on = self._way_on or way_on(survey)
        return [] if self._way_on else super().targets(survey)

    def fight(self, survey: Survey, foes: list[Foe]) -> Intent:
        """It stays at a ward while it fires, until a hit shows that it cannot."""
        intent = super().fight(survey, foes)
        if _at_a_ward(survey) and not self._is_held_up:
            intent.to = survey.lit_wards()[0].at
        return intent

    def next_errand(self, survey: Survey) -> Errand | None:
        self._way_on = way_on(survey)
        return self._way_on or hunt(survey)

    def travel(self, survey: Survey) -> Intent:
        """A dodge is faster than a run, and nothing hits during half of it, so it rolls down every straight."""
        intent, me = super().travel(survey), survey.me.at
        if intent.to and not intent.buttons and distance(me, intent.to) > _ROLL:
            landing = along(me, direction(me, intent.to), _ROLL)
            intent.buttons = DODGE * can_walk(survey.grid, me, landing, BODY)
        return intent


def _at_a_ward(survey: Survey) -> bool:
    return any(distance(ward.at, survey.me.at) < ward.radius for ward in survey.lit_wards())

"""A fighter whose aim turns no faster than a hand. The bots whose wins are compared all aim so."""

from game.ai.space import direction, distance, unit_vector
from game.ai.space.geometry import dot, turned
from game.records.input import SHOOT, Input, make_input
from game.records.units import Point
from game.runner.bots.base import Intent
from game.runner.bots.combat import Combat
from game.runner.bots.fighter import Fighter
from game.runner.bots.survey import Foe, Survey

TURN = 4.5  # Degrees a tick: two thirds of a second to face about.
_ON_TARGET = unit_vector(15)[0]  # It fires once its aim is this near to where it wants it.
_TURN_COST = 5.0  # Tiles that a stalker runs while it notices one behind and faces about.
_LINGERS = 30  # Ticks for which its aim stays on one who has gone out of line.


class HandAimed(Fighter):
    def arrive(self) -> None:
        super().arrive()
        assert self._survey
        self._combat = Combat(self.dice, _TURN_COST)
        # Its own, since a guest's snapshots show its facing late.
        self._hand = direction((0, 0), self._survey.me.facing, (1.0, 0.0))
        self._last_foe: tuple[int, Point] | None = None  # When and where.

    def fight(self, survey: Survey, foes: list[Foe]) -> Intent:
        self._last_foe = survey.snapshot.tick, foes[0].at
        return super().fight(survey, foes)

    def travel(self, survey: Survey) -> Intent:
        intent = super().travel(survey)
        if self._last_foe and survey.snapshot.tick < self._last_foe[0] + _LINGERS:
            intent.aim = intent.aim or self._last_foe[1]
        return intent

    def act(self, move: Point, aim: Point, gait: int, buttons: int) -> Input:
        wanted = direction((0, 0), aim, self._hand)
        self._hand = _turned_toward(self._hand, wanted)
        if dot(self._hand, wanted) < _ON_TARGET:
            buttons &= ~SHOOT
        reach = max(distance((0, 0), aim), 1.0)
        return make_input(move, (self._hand[0] * reach, self._hand[1] * reach), gait, buttons)


def _turned_toward(heading: Point, wanted: Point) -> Point:
    if dot(heading, wanted) >= unit_vector(TURN)[0]:
        return wanted
    return turned(heading, TURN if dot(turned(heading, 90), wanted) >= 0 else -TURN)

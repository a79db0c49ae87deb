"""The bot that stands in for a person."""

from game.ai.space import direction, distance, unit_vector
from game.ai.space.geometry import dot, turned
from game.records.input import SHOOT, Input, make_input
from game.records.units import Point
from game.runner.bots.base import Intent
from game.runner.bots.combat import Combat
from game.runner.bots.errands import Errand, crate_in_the_way, hunt, way_on
from game.runner.bots.fighter import Fighter
from game.runner.bots.knowledge import Knowledge
from game.runner.bots.survey import Survey

TURN = 6  # Degrees a tick: half a second to face about.
_ON_TARGET = unit_vector(15)[0]  # It fires once its aim is this near to where it wants it.
_TURN_COST = 5.0  # Tiles that a stalker runs while it notices one behind and faces about.
_GLANCE = 45  # Ticks for which it faces a sound.
_AT_A_WARD = 4.0  # Tiles.
_KEPT_WAITING = 480  # Ticks at a ward, after which it blames what it can hear.
_DIGS_FOR = 1200  # Ticks.


class Fair(Fighter):
    """A fighter that knows only what it has seen and heard, has to explore, and turns at the speed of a hand."""

    survey_type = Knowledge

    def arrive(self) -> None:
        super().arrive()
        self._combat = Combat(self.dice, _TURN_COST)
        self._hand: Point | None = None  # Its own, since a guest's snapshots show its facing late.
        self._frontier: Point | None = None
        self._came_to_ward = 0  # Tick.
        self._digs_until = 0  # Tick.

    def think(self, survey: Survey) -> Intent:
        self._hand = self._hand or direction((0, 0), survey.me.facing, (1.0, 0.0))
        return super().think(survey)

    def travel(self, survey: Survey) -> Intent:
        assert isinstance(survey, Knowledge)
        intent = super().travel(survey)
        if survey.last_sound and survey.snapshot.tick < survey.last_sound[0] + _GLANCE:
            intent.aim = intent.aim or survey.last_sound[1]
        return intent

    def next_errand(self, survey: Survey) -> Errand | None:
        assert isinstance(survey, Knowledge)
        if errand := self._errands.on_the_way(survey) or self._dig_out(survey) or way_on(survey):
            return errand
        quarry = survey.quarry()
        if quarry and quarry.look.boss and survey.can_reach(quarry.at):
            return Errand(quarry.at)
        self._frontier = survey.frontier(self._frontier)
        if self._frontier:
            return Errand(self._frontier)
        if errand := hunt(survey) or crate_in_the_way(survey):
            return errand
        survey.search_afresh()
        return None

    def _dig_out(self, survey: Knowledge) -> Errand | None:
        """One that attacks from out of sight would keep a ward ringing for ever, so it goes after the sound."""
        tick = survey.snapshot.tick
        if not any(distance(ward.at, survey.me.at) < _AT_A_WARD for ward in survey.lit_wards()):
            self._came_to_ward = tick
        if not survey.last_sound:
            return None
        heard_at, place = survey.last_sound
        if heard_at > self._came_to_ward + _KEPT_WAITING:
            self._came_to_ward = tick
            self._digs_until = tick + _DIGS_FOR
        if tick >= self._digs_until or distance(place, survey.me.at) < 1:
            self._digs_until = 0
            return None
        if survey.can_reach(place):
            return Errand(place)
        self._frontier = survey.frontier(self._frontier)
        return Errand(self._frontier) if self._frontier else None

    def act(self, move: Point, aim: Point, gait: int, buttons: int) -> Input:
        assert self._hand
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

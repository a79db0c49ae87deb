"""The bot that stands in for a person."""

from game.ai.space import distance
from game.records.units import Point
from game.runner.bots.base import Intent
from game.runner.bots.errands import Errand, crate_in_the_way, hunt, way_on
from game.runner.bots.hand import HandAimed
from game.runner.bots.knowledge import Knowledge
from game.runner.bots.survey import Survey

_GLANCE = 45  # Ticks for which it faces a sound.
_AT_A_WARD = 4.0  # Tiles.
_KEPT_WAITING = 480  # Ticks at a ward, after which it blames what it can hear.
_DIGS_FOR = 1200  # Ticks.


class Fair(HandAimed):
    """A fighter that knows only what it has seen and heard, has to explore, and turns at the speed of a hand."""

    survey_type = Knowledge

    def arrive(self) -> None:
        super().arrive()
        self._frontier: Point | None = None
        self._came_to_ward = 0  # Tick.
        self._digs_until = 0  # Tick.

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
        """One that attacks from out of sight would do so for ever, and keep a ward ringing. It goes after the sound."""
        tick = survey.snapshot.tick
        if not any(distance(ward.at, survey.me.at) < _AT_A_WARD for ward in survey.lit_wards()):
            self._came_to_ward = tick
        if not survey.last_sound:
            return None
        heard_at, place = survey.last_sound
        if survey.is_shelled or heard_at > self._came_to_ward + _KEPT_WAITING:
            self._came_to_ward = tick
            self._digs_until = tick + _DIGS_FOR
        if tick >= self._digs_until or distance(place, survey.me.at) < 1:
            self._digs_until = 0
            return None
        if survey.can_reach(place):
            return Errand(place)
        self._frontier = survey.frontier(self._frontier)
        return Errand(self._frontier) if self._frontier else None

import numpy as np
import pytest
from msgspec.structs import replace

from game.runner.bots.stealth.shadows import Shadows
from game.runner.bots.survey import Survey

ROOM = """
    ###############
    #.............#
    #.......#.....#
    #.....S.......#
    #.......=.....#
    #@............#
    ###############
"""


@pytest.fixture
def survey(staged):
    frame = staged(None, ROOM, enemy="frozen = true").advance()
    return Survey(frame.stage, frame.snapshot, 0)


def exposure(survey, *at):
    return Shadows(survey).now(survey.foes(99))[survey.grid.index(*at)]


def test_a_guard_watches_what_is_ahead_and_not_behind_a_wall(survey):
    assert exposure(survey, 8.5, 3.5) > exposure(survey, 12.5, 3.5) > 0
    assert exposure(survey, 3.5, 3.5) == exposure(survey, 10.5, 1.5) == 0


def test_low_cover_takes_most_of_the_exposure_away(survey):
    assert 0 < exposure(survey, 9.5, 4.5) < exposure(survey, 9.5, 3.5) / 4


def test_the_forecast_trusts_a_turned_back_less_and_less(survey):
    behind = np.array([survey.grid.index(3.5, 3.5)])
    now, soon, later = Shadows(survey).forecast(survey, survey.foes(99), behind, np.array([0.0, 1.0, 4.0]))[:, 0]
    assert 0 == now < soon < later


def test_it_counts_on_the_cloak_once_it_has_it(survey):
    before = exposure(survey, 8.5, 3.5)
    survey.me = replace(survey.me, upgrades=("Shadow cloak",))
    assert exposure(survey, 8.5, 3.5) < before

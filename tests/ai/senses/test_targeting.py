import numpy as np
import pytest

from game.ai.senses import (
    COMBAT,
    NOBODY,
    SEARCHING,
    UNAWARE,
    Target,
)
from tests.ai.senses.watchers import Watchers

ONE, OTHER = Target((20.5, 1.5)), Target((20.5, 3.5))  # Too far to see, so only hits count.


def test_a_challenger_has_to_win_by_the_margin():
    guard = Watchers(ONE, OTHER, commit=0)
    guard.hit(0, 0.1)
    guard.hit(1, 0.12)
    first, second = guard.perception.target_scores(np.array([0]))[:, 0]
    assert first < second < first + 0.6
    assert guard.beliefs.target[0] == 0
    guard.hit(1, 0.12)
    assert guard.beliefs.target[0] == 1


@pytest.mark.parametrize("commit", [0.5, 2.0])
def test_a_choice_stands_for_the_commit_time(commit):
    guard = Watchers(ONE, OTHER, commit=commit)
    guard.hit(0, 0.01)
    guard.hit(1, 0.9)
    guard.wait(commit - 0.1)
    assert guard.beliefs.target[0] == 0
    guard.wait(0.2)
    assert guard.beliefs.target[0] == 1


@pytest.mark.parametrize(("seconds", "chosen"), [(2, 0), (3, 1)])
def test_a_lost_target_gives_way_without_a_margin(seconds, chosen):
    guard = Watchers(ONE, OTHER, switch_margin=10, lose_after=2.5)
    guard.hit(0, 0.1)
    guard.wait(seconds)
    guard.hit(1, 0.2)
    assert guard.beliefs.target[0] == chosen


def test_a_dead_target_is_dropped_at_once_whatever_the_commit_time():
    guard = Watchers(ONE, OTHER, commit=10)
    guard.hit(0, 0.9)
    guard.hit(1, 0.01)
    guard.around.targets[0] = ONE._replace(present=False)
    guard.perception.reconsider(guard.now, guard.around, np.array([0]))
    assert guard.beliefs.target[0] == 1


def test_it_searches_and_then_gives_up_on_time():
    guard = Watchers(ONE, lose_after=1, give_up_after=3)
    guard.hit(0, 0.1)
    for seconds, alert in (0.9, COMBAT), (0.2, SEARCHING), (1.8, SEARCHING), (0.2, UNAWARE):
        guard.wait(seconds)
        assert guard.beliefs.alert[0] == alert
    assert guard.beliefs.target[0] == NOBODY

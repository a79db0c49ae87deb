import numpy as np
import pytest

from game.ai.senses import (
    COMBAT,
    SEARCHING,
    UNAWARE,
    Damage,
    Noise,
    Perception,
    Profile,
    Profiles,
    SenseInput,
    Stimulus,
    Target,
)
from tests.ai.senses.watchers import HALL, USUAL


def watchers(count, *targets, detectors=USUAL):
    ones = np.ones(count)
    around = SenseInput(HALL, ones * 0.5, ones * 2.5, ones, ones * 0, list(targets))
    return Perception(Profiles([Profile(detectors)]), count, len(targets)), around


def seconds_to_notice(target):
    perception, around = watchers(1, target)
    for tick in range(1, 1200):
        perception.update(tick / 60, around)
        if perception.beliefs.alert[0] == COMBAT:
            return tick / 60
    return np.inf


def test_close_lit_and_moving_targets_are_noticed_sooner():
    usual = seconds_to_notice(Target((4.5, 2.5)))
    assert seconds_to_notice(Target((1.5, 2.5))) < usual < seconds_to_notice(Target((9.5, 2.5))) < np.inf
    assert (
        seconds_to_notice(Target((4.5, 2.5), velocity=(0, 4)))
        < usual
        < seconds_to_notice(Target((4.5, 2.5), light=0.4))
    )


def test_checks_keep_to_the_budget_starve_nobody_and_their_age_is_known():
    perception, around = watchers(100, Target((4.5, 2.5)))
    checked = []
    for tick in range(1, 31):
        perception.update(tick / 60, around, budget=10)
        checked.append(np.count_nonzero(perception.beliefs.checked_at == tick / 60))
    assert checked == [10] * 30
    assert (0.5 - perception.beliefs.checked_at).max() <= 14 / 60


def test_values_add_up_by_weight_and_fade():
    detectors = Noise(weight=2), Damage(weight=3, half_at=0.25, sting=0.05)
    perception, around = watchers(1, Target((20.5, 2.5)), detectors=detectors)
    perception.report_stimulus(0, around, Stimulus("noise", (5.5, 2.5), source=0, radius=10))
    perception.report_stimulus(0, around, Stimulus("damage", (20.5, 2.5), source=0, to=np.array([0]), amount=0.2))
    rows = np.array([0])
    assert perception.target_scores(rows).item() == pytest.approx(2 * 0.5 + 3 * 0.5)
    for tick in range(1, 600):
        perception.update(tick / 60, around)
    assert perception.target_scores(rows).item() == pytest.approx(1.5 * np.exp(-10 / 15) + np.exp(-10 / 3), rel=0.1)


def test_old_news_does_not_keep_allies_alarmed():
    perception, around = watchers(1, Target((25.5, 2.5)))
    seen = []
    for tick in range(1, 1500):
        if tick % 60 == 0 and tick < 1000:
            news = Stimulus("alarm", (1, 1), 0, to=np.array([0]), where=(9.5, 0.5), age=tick / 60 - 1)
            perception.report_stimulus(tick / 60, around, news)
        perception.update(tick / 60, around)
        seen.append((perception.beliefs.alert[0], perception.beliefs.last_known(0)))
    assert list(dict.fromkeys(seen[60:])) == [(COMBAT, (9.5, 0.5)), (SEARCHING, (9.5, 0.5)), (UNAWARE, None)]

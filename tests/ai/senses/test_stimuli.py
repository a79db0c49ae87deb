import pytest

from game.ai.senses import (
    SUSPICIOUS,
    Damage,
    EventDetector,
    Noise,
    Target,
    Touch,
)
from game.ai.space import Grid
from tests.ai.senses.watchers import Watchers

FAR = Target((29.5, 2.5))
ROW = [(10.5 - 0.5 * place, 2.5) for place in range(10)]


class Tremor(Noise):
    listens_to = "tremor"


class Ears(EventDetector):
    """As a plugin would be written before a detector could say how its stimulus is treated."""

    listens_to = "noise"

    identifies: bool = False


class Nerves(EventDetector):
    listens_to = "damage"


class Burn(Damage):
    listens_to = "burn"


def leads(group):
    return [row for row in range(group.beliefs.count) if group.beliefs.lead(row)]


@pytest.mark.parametrize("detector", [Noise(), Tremor(), Ears()], ids=lambda detector: detector.name)
def test_all_remember_a_faint_sound_and_only_the_nearest_go_to_look(detector):
    group = Watchers(FAR, at=ROW, detectors=(detector,))
    group.deliver(detector.listens_to, (12.5, 2.5), source=0, radius=8)
    assert leads(group) == [0, 1]
    assert [group.beliefs.noise(row) for row in range(10)] == [(12.5, 2.5)] * 10
    assert (group.beliefs.alert == SUSPICIOUS).all()


def test_a_detector_can_opt_out_of_being_treated_as_hearing():
    class Keen(Noise):
        investigated = False

    group = Watchers(FAR, at=ROW, detectors=(Keen(),))
    group.deliver("noise", (12.5, 2.5), source=0, radius=8)
    assert (len(leads(group)), group.beliefs.noise(0)) == (10, None)


def test_all_go_to_a_loud_sound():
    group = Watchers(FAR, at=ROW)
    group.deliver("noise", (12.5, 2.5), source=0, radius=20)
    assert len(leads(group)) == 10


def test_a_delivery_says_who_sensed_a_noise_and_who_took_it_up():
    group = Watchers(FAR, at=[(0.5, 2.5), (12.5, 2.5), (28.5, 2.5)])
    group.deliver("noise", (2.5, 2.5), radius=14)
    second = group.deliver("noise", (10.5, 2.5), radius=11)
    assert (second.sensed.tolist(), second.attending.tolist()) == ([0, 1], [1])


def test_a_fighter_takes_up_a_noise_without_an_event():
    guard = Watchers(FAR)
    guard.hit(0, 0.1)
    delivery = guard.deliver("noise", (2.5, 2.5), radius=5)
    assert (delivery.events, delivery.attending.tolist()) == ([], [0])


@pytest.mark.parametrize(
    ("detector", "urgency"), [(Damage(), [True]), (Burn(), [True]), (Nerves(), [False]), (Touch(), [])]
)
def test_a_second_hit_is_news_and_a_second_touch_is_not(detector, urgency):
    guard = Watchers(FAR, detectors=(detector,))
    guard.hit(0, 0.1, detector.listens_to)
    events = guard.hit(0, 0.1, detector.listens_to).events
    assert [event.urgent for event in events] == urgency
    assert events == [(0, "sensed", detector.name, 0, FAR.at)] * len(urgency)


def test_one_who_stands_in_a_partly_blocked_cell_hears_its_own_side_only():
    guard = Watchers(FAR, at=[(5.3, 2.5)], grid=Grid.from_rects((30, 5), [(5.1, 0, 0.1, 5)]))
    assert [len(guard.deliver("noise", (x, 2.5), radius=6).sensed) for x in (2.5, 8.5)] == [0, 1]

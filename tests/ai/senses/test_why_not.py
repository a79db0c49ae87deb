import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.senses import (
    Damage,
    DistanceDetector,
    Noise,
    PolledDetector,
    Reading,
    Sight,
    Target,
)
from game.ai.space import Grid
from tests.ai.senses.watchers import Watchers

ROOM = Grid.from_text(
    ["." * 20, "........#...........", "." * 20, "." * 20, "." * 20, ".....=..............", *["." * 20] * 6]
)


class Smell(PolledDetector):
    def reach(self):
        return 3.0

    def look(self, watch):
        strength = np.maximum(1 - watch.distance / 3, 0.0)
        return Reading(strength, strength)


def guard(target, **more):
    return Watchers(target, at=[(5.5, 2.5)], grid=ROOM, **more)


@pytest.mark.parametrize(
    ("target", "reason", "text"),
    [
        (Target((17.5, 2.5), light=0.2), "range", "12.0 tiles away; it sees 10.0 in full light"),
        (Target((11.5, 2.5), light=0.2), "dark", "6.0 tiles away; in this light it sees 4.8"),
        (Target((3.0, 2.5)), "cone", "2.5 tiles away and 180° from straight ahead; it sees 65° to each side"),
        (Target((10.5, 7.5)), "cone", "45° from straight ahead; beyond 6.0 tiles it sees 36° to each side"),
        (Target((11.5, 0.5), light=0), "wall", "is in the way"),
        (Target((9.5, 2.5)), "noticing", "awareness is at 0% and will fill in 0.7 s"),
    ],
)
def test_each_reason_comes_with_its_numbers(target, reason, text):
    answer = guard(target).why_not_seen()
    assert answer.reason == reason
    assert answer.text.endswith(text)


def test_cover_hides_only_one_who_crouches():
    for crouched, reason in (True, "cover"), (False, "noticing"):
        watcher = Watchers(Target((6.5, 5.5), crouched=crouched), at=[(1.5, 5.5)], grid=ROOM)
        assert watcher.why_not_seen().reason == reason


@pytest.mark.parametrize("detectors", [(Noise(), DistanceDetector()), (Sight(enabled=False),), (Sight(range=0),)])
def test_one_without_working_eyes_is_blind(detectors):
    assert guard(Target((7.5, 2.5)), detectors=detectors).why_not_seen().reason == "blind"


def test_a_plugin_gives_a_reason_without_being_written_to():
    assert guard(Target((1.5, 2.5)), detectors=(Smell(),)).why_not_seen() == (
        "range",
        "4.0 tiles away; its smell reaches 3.0",
    )
    both = guard(Target((4.5, 2.5)), detectors=(Smell(), Sight()))
    both.wait(2)
    assert both.why_not_seen() == (None, "1.0 tiles away, and picked up by its smell")


@settings(max_examples=150)
@given(
    st.floats(0, 19.9), st.floats(0, 11.9), st.floats(0, 1), st.booleans(), st.booleans(), st.sampled_from([None, 4.0])
)
def test_the_answer_agrees_with_the_next_check_and_changes_nothing(x, y, light, crouched, known, walk_range):
    target = Target((x, y), light=light, crouched=crouched)
    watcher = Watchers(target, at=[(2.5, 4.5)], grid=ROOM, detectors=(Sight(walk_range=walk_range), Damage()))
    if known:
        watcher.hit(0, 0.1)
    before = watcher.beliefs.copy()
    reason, text = watcher.why_not_seen()
    assert all((column == before.arrays()[name]).all() for name, column in watcher.beliefs.arrays().items())
    assert "picks up nothing" not in text
    watcher.wait(1 / 60)
    assert watcher.beliefs.sensing.item() == (reason == (None if known else "noticing"))


@pytest.mark.parametrize(
    ("detectors", "at", "reason", "text"),
    [
        ((Noise(),), (3.5, 0.5), None, "3.0 tiles away, and picked up by its noise detector"),
        ((Noise(hearing=0.5),), (3.5, 0.5), "range", "3.0 tiles away; it hears this noise at up to 2.5"),
        (
            (Noise(),),
            (0.5, 2.5),
            "wall",
            "2.0 tiles away, but walls and doors make that 12.0; it hears this noise at up to 5.0",
        ),
        ((Noise(hearing=0),), (0.5, 0.5), "deaf", "its noise detector has a range of 0"),
        ((Sight(),), (0.5, 0.5), "deaf", "it has no detector for noise"),
    ],
)
def test_why_a_noise_is_not_heard(detectors, at, reason, text):
    grid = Grid.from_text(["......", "#####.", "......"])
    listener = Watchers(Target(at), at=[(0.5, 0.5)], grid=grid, detectors=detectors)
    assert listener.why_not_heard("noise", at, radius=5) == (reason, text)
    assert len(listener.deliver("noise", at, radius=5).sensed) == (reason is None)

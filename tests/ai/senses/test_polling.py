import pytest

from game.ai.senses import (
    COMBAT,
    Target,
)
from tests.ai.senses.watchers import Watchers


def test_a_stranger_is_stared_at_then_looked_into_then_fought():
    guard = Watchers(Target((8.5, 2.5)))
    assert [event.what for event in guard.wait(3)] == ["sensed", "alert", "lead", "alert", "target"]
    assert (guard.beliefs.alert[0], guard.beliefs.last_known(0)) == (COMBAT, (8.5, 2.5))


def test_awareness_of_a_glimpse_drains():
    guard = Watchers(Target((8.5, 2.5)), drain=2)
    guard.wait(0.4)
    glimpsed = guard.beliefs.awareness.item()
    guard.around.targets[0] = Target((28.5, 2.5))
    guard.wait(0.4)
    assert guard.beliefs.awareness.item() == pytest.approx(glimpsed - 0.2)


def test_it_believes_a_target_to_be_where_it_last_saw_it():
    guard = Watchers(Target((3.5, 2.5), velocity=(0, 2)))
    guard.wait(1)
    guard.around.targets[0] = Target((28.5, 2.5))
    assert guard.wait(1) == [(0, "lost", "", 0, (3.5, 2.5))]
    assert (guard.beliefs.last_known(0), guard.beliefs.heading_y.item()) == ((3.5, 2.5), 1)

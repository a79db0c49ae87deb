import pytest

from game.records.snapshot import Event
from game.view import Renderer
from tests.view.staging import art, changed_area, photo, snapshot, stage


def ring_after(*events):
    """What shows of a ring shortly after the last event. They come 70 ticks apart."""
    renderer = Renderer(stage(), art(), snapshot(0))
    renderer.reveal = True
    for number, event in enumerate(events):
        renderer.take(snapshot(1 + 70 * number, events=(event,)))
    renderer.take(snapshot(renderer.snapshot.tick + 4))
    with_ring = photo(renderer)
    renderer.reset(renderer.snapshot)
    return changed_area(photo(renderer), with_ring)


@pytest.mark.parametrize("type", ["noise", "alarm"])
def test_a_repeat_has_no_ring_unless_it_is_louder(type):
    loud, louder = (Event(type, "you", at=(3.5, 3.5), radius=radius) for radius in (12, 14))
    assert ring_after(loud)
    assert not ring_after(loud, loud)
    assert ring_after(loud, louder)


def test_every_footstep_has_a_ring_and_it_keeps_off_the_walls():
    step = Event("noise", "you", name="steps", at=(1.5, 1.5), radius=5)
    left, top, _, _ = ring_after(step, step)
    assert min(left, top) >= 1

import pytest

from game.app.playing.clock import Clock


@pytest.mark.parametrize("rate", [30, 60, 75, 144, 240])
def test_a_second_is_sixty_ticks_on_any_display(rate):
    clock = Clock()
    assert sum(clock.due(1 / rate) for _ in range(rate)) == 60


def test_drawn_time_moves_evenly_between_ticks():
    clock, ticks = Clock(), 0
    for frame in range(1, 145):
        ticks += clock.due(1 / 144)
        assert ticks + clock.alpha == pytest.approx(frame * 60 / 144, abs=1e-4)


def test_a_stall_is_not_made_up_for():
    clock = Clock()
    assert [clock.due(5.0), clock.due(1 / 60)] == [4, 1]


def test_speed_has_ends():
    clock = Clock()
    clock.faster(-99)
    assert sum(clock.due(1 / 60) for _ in range(60)) == 6
    clock.faster(99)
    assert clock.due(1 / 60) == 8

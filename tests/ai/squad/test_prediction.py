import math

import pytest

from game.ai.space import Grid
from game.ai.squad.prediction import forecast, intercept, tracked

OPEN = Grid.from_text(["." * 30] * 30)


def track_of(position, seconds=3.0):
    track = None
    for step in range(round(seconds / 0.31) + 1):
        track = tracked(track, position(step * 0.31), step * 0.31)
    return track


def test_a_circle_is_forecast_as_a_circle():
    def circling(time):
        return 15 + 5 * math.cos(time), 15 + 5 * math.sin(time)

    assert all(math.dist(at, circling(time)) < 0.6 for time, at in forecast(OPEN, track_of(circling)))


def test_a_forecast_slides_along_a_wall():
    *_, (_, end) = forecast(OPEN, track_of(lambda time: (19 + 3 * time, 2 + 3 * time)))
    assert 29 < end[0] < 30 and end[1] == pytest.approx(20.3, abs=0.1)


def test_a_jump_of_belief_is_not_speed():
    assert tracked(tracked(None, (0, 0), 0.0), (20, 0), 0.5).speed == 0


def test_an_interceptor_aims_ahead_and_a_slower_one_further_ahead():
    track = track_of(lambda time: (2 + 3 * time, 10))
    fast, slow = (intercept(OPEN, track, (16, 14), speed, track.time)[0] for speed in (8, 2))
    assert track.at[0] < fast < slow

import pytest

from game.runner.experiments.intervals import contrast, estimate


def test_intervals_are_paired():
    assert estimate([float(number) for number in range(11)]).margin == pytest.approx(2.228, abs=0.005)
    assert not contrast([(1, 2.1), (50, 51), (100, 100.9)]).within_noise
    assert contrast([(1, 3), (50, 49), (100, 101)]).within_noise
    assert contrast([(1, 9), (None, 4)]).within_noise

import numpy as np
import pytest
from hypothesis import given

from game.ai import space
from tests.ai.space.grids import seeds


@given(seeds)
def test_neighbour_pairs_miss_nobody_and_repeat_nobody(seed):
    x, y = np.random.default_rng(seed).random((2, 150)) * 9
    pairs = [tuple(sorted(pair)) for pair in zip(*space.neighbour_pairs(x, y, 0.8), strict=True)]
    near = {(a, b) for a, b in np.argwhere(np.hypot(x - x[:, None], y - y[:, None]) <= 0.8) if a < b}
    assert near <= set(pairs)
    assert len(pairs) == len(set(pairs))


def test_bodies_on_one_spot_part():
    x, y, still = np.full(6, 3.0), np.full(6, 3.0), np.zeros(6)
    for _ in range(60):
        dx, dy = space.separation(x, y, np.full(6, 0.35), np.ones(6), still, still)
        x, y = x + dx, y + dy
    assert np.hypot(x - x[:, None], y - y[:, None])[np.triu_indices(6, 1)].min() > 0.65


@pytest.mark.parametrize("count", [300, 5000])
def test_a_pile_gives_a_few_pairs_for_each_body_and_leaves_nobody_out(count):
    first, second = space.neighbour_pairs(np.full(count, 3.0), np.full(count, 3.0), 0.7)
    assert (first != second).all()
    assert len(np.unique(np.minimum(first, second) * count + np.maximum(first, second))) == len(first) <= 12 * count
    assert np.bincount(np.concatenate([first, second]), minlength=count).min() >= 1


def test_a_tightly_packed_crowd_is_no_pile():
    y, x = np.indices((70, 70)).reshape(2, -1) * 0.4
    first, second = space.neighbour_pairs(x, y, 0.7)
    near = np.hypot(x[first] - x[second], y[first] - y[second]) <= 0.7
    assert near.sum() == 2 * 70 * 69 + 2 * 69 * 69


def test_a_pile_spreads_out():
    count = 400
    x, y, still = np.full(count, 3.0), np.full(count, 3.0), np.zeros(count)
    for _ in range(300):
        step_x, step_y = space.separation(x, y, np.full(count, 0.3), np.ones(count), still, still)
        scale = 0.25 / np.maximum(np.hypot(step_x, step_y), 0.25)
        x, y = x + step_x * scale, y + step_y * scale
    assert np.hypot(x - x[:, None], y - y[:, None])[np.triu_indices(count, 1)].min() > 0.45

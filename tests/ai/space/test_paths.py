import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import space
from game.ai.space import BLOCKS_WALK, Grid, walk_distances
from game.ai.space.dijkstra import plain_dijkstra
from game.ai.space.paths import walk_distance, walk_distances_each
from tests.ai.space.grids import centres, one, rubble, seeds, snake


@given(seeds, st.sampled_from([3.0, 9.0, math.inf]))
def test_walking_distances_match_plain_dijkstra_whatever_is_cached(seed, limit):
    grid, _ = rubble(seed)
    start = space.nearest_floor(grid, (10.5, 7.5))
    costs = plain_dijkstra(grid, start, BLOCKS_WALK)
    x, y = centres(grid)
    expected = np.array([costs.get((int(a), int(b)), math.inf) / 5 for a, b in zip(x, y, strict=True)])
    for bound in (limit, math.inf, limit):
        assert (
            space.walk_distances(grid, start, x, y, bound).tolist()
            == np.where(expected <= bound, expected, np.inf).tolist()
        )
    assert space.reachable(grid, start, x, y).tolist() == np.isfinite(expected).tolist()


def test_a_long_way_is_found_whole():
    grid = snake(41)
    assert len(space.path_cells(grid, (0.5, 0.5), (40.5, 40.5))) == 21 * 41 + 20 - 1
    assert space.walk_distances(grid, (0.5, 0.5), *one(40.5, 40.5)).item() == 21 * 41 + 20 - 1


@pytest.mark.parametrize("limit", [3.0, 11.5, 30.0, 200.0])
def test_walks_from_many_starts_and_to_one_point_equal_those_from_one_to_many(limit):
    dice = np.random.default_rng(1)
    grid = Grid((dice.random((40, 40)) < 0.3) * BLOCKS_WALK)
    starts = [(x, y) for x, y in (dice.random((12, 2)) * 40).tolist()]
    x, y = dice.random((2, 12, 30)) * 42 - 1
    together = walk_distances_each(grid.copy(), starts, x, y, limit)
    assert np.isfinite(together).any()
    for start, xs, ys, found in zip(starts, x, y, together, strict=True):
        assert found.tolist() == walk_distances(grid, start, xs, ys, limit).tolist()
        assert found.tolist() == [walk_distance(grid.copy(), start, end, limit) for end in zip(xs, ys, strict=True)]

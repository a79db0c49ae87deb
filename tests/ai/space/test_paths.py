import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.ai import space
from game.ai.space import BLOCKS_WALK
from game.ai.space.dijkstra import plain_dijkstra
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

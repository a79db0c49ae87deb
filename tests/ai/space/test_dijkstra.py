import math

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.space import BLOCKS_WALK, Grid
from game.ai.space.dijkstra import DijkstraMap, GrowingMap, plain_dijkstra
from tests.ai.space.grids import centres, rubble, seeds


def test_the_plain_one_goes_round_a_wall_and_cuts_no_corner():
    grid = Grid.from_text([".#.", "...", "..#"])
    costs = {(0, 0): 0, (0, 1): 5, (1, 1): 10, (0, 2): 10, (1, 2): 12, (2, 1): 15, (2, 0): 20}
    assert plain_dijkstra(grid, (0.5, 0.5), BLOCKS_WALK) == costs


@settings(max_examples=25)
@given(seeds, st.sampled_from([0.0, 0.1, 0.3]), st.lists(st.integers(0, 40), min_size=1, max_size=3))
def test_the_wavefront_and_the_rings_give_the_plain_costs(seed, share, reaches):
    grid, rng = rubble(seed, 30, 24, share)
    source = tuple(rng.random(2) * 24)  # It may be in a wall, as a noise may.
    plain = plain_dijkstra(grid, source, BLOCKS_WALK)
    x, y = centres(grid)
    exact = np.array([plain.get((int(a), int(b)), math.inf) / 5 for a, b in zip(x, y, strict=True)])
    grown = GrowingMap(grid, source, BLOCKS_WALK)
    for reach in sorted(reaches):
        expected = np.where(exact <= reach, exact, np.inf).tolist()
        grown.extend(reach)
        assert DijkstraMap(grid, source, reach, BLOCKS_WALK).distances(x, y).tolist() == expected
        assert grown.distances(x, y).tolist() == expected

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.ai import space
from game.ai.space import BLOCKS_WALK
from game.ai.space.dijkstra import plain_dijkstra
from tests.ai.space.grids import rubble, seeds


@given(seeds, st.sampled_from([0.3, 0.45, 1.0]))
def test_two_cells_share_a_label_just_when_a_walk_joins_them(seed, share):
    grid, _ = rubble(seed, share=share)
    labels = space.regions(grid).reshape(-1, grid.stride)[1:-1, 1:-1]
    assert ((labels == 0) == (grid.flags != 0)).all()
    for label in np.unique(labels[labels > 0]):
        cells = [(column, row) for row, column in np.argwhere(labels == label).tolist()]
        assert set(plain_dijkstra(grid, cells[0], BLOCKS_WALK)) == set(cells)

import numpy as np
import pytest

from game.ai.query.arrays import boxes_around, extent

ROWS = [[3.0, -1.0, 2.0], [np.nan, 4.0, 5.0], [np.inf, 1.0, 0.0], [np.nan] * 3]


@pytest.mark.parametrize("counted", [[True] * 3, [False, True, True], [False] * 3])
def test_one_row_alone_has_the_extent_and_the_box_that_it_has_among_others(counted):
    x, counted = np.array(ROWS), np.array([counted])
    for row in range(len(ROWS)):
        own = x[row : row + 1]
        assert [end.tolist() for end in extent(own, counted)] == [[end[row].tolist()] for end in extent(x, counted)]
        assert boxes_around(own, -own, counted) == [boxes_around(x, -x, counted)[row]]
    assert boxes_around(x, -x, np.array([[True] * 3]))[0] == [-1, 3, -3, 1]

import math

import numpy as np
import pytest
from hypothesis import given

from game.ai import space
from game.ai.space import Grid
from tests.ai.space.grids import one, rubble, seeds


@given(seeds)
def test_lines_are_symmetric_and_arrays_agree_with_scalars(seed):
    grid, rng = rubble(seed, share=0.08)
    # Quarter tiles put many lines exactly through corners and along edges.
    x0, y0, x1, y1 = rng.integers(-2, 60, (4, 200)) / 4
    forward = space.lines_clear(grid, x0, y0, x1, y1)
    assert forward.tolist() == space.lines_clear(grid, x1, y1, x0, y0).tolist()
    assert forward.tolist() == [
        space.line_clear(grid, (a, b), (c, d)) for a, b, c, d in zip(x0, y0, x1, y1, strict=True)
    ]


@given(seeds)
def test_lines_match_dense_sampling(seed):
    grid, rng = rubble(seed, share=0.08)
    x0, y0, x1, y1 = rng.random((4, 60, 1)) * 14
    share = np.linspace(0, 1, 3000)
    sampled = ~grid.has_many(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, space.BLOCKS_SIGHT).any(axis=1)
    clear = space.lines_clear(grid, x0, y0, x1, y1).ravel()
    assert not (clear & ~sampled).any()
    assert (sampled & ~clear).sum() <= 1  # Sampling can step over the tip of a corner.


@pytest.mark.parametrize(
    ("rows", "a", "b"), [([".#", "#."], (0.5, 0.5), (1.5, 1.5)), (["#.", ".#"], (0.5, 1.5), (1.5, 0.5))]
)
def test_a_diagonal_gap_is_closed(rows, a, b):
    grid = Grid.from_text(rows)
    assert not space.line_clear(grid, a, b)
    assert space.path_cells(grid, a, b) is None
    assert space.sound_distances(grid, a, *one(*b), 8)[0] == math.inf


def test_an_outline_stops_at_walls():
    outline = space.visible_outline(Grid.from_text(["...#", "....", "....", "...."]), (0.5, 0.5), (1, 1), 3, 90, 2)
    assert outline == pytest.approx(np.array([[3, 0.5], [0.5, 3.5]]))


@pytest.mark.parametrize("count", [1, 20])
def test_a_line_through_a_corner_into_a_wall_is_stopped_both_ways(count):
    grid = Grid.from_text(["#.", ".."])
    inside, outside = np.full(count, 0.5), np.full(count, 1.5)
    assert not space.lines_clear(grid, outside, outside, inside, inside).any()
    assert not space.lines_clear(grid, inside, inside, outside, outside).any()


@pytest.mark.parametrize("flags", [space.BLOCKS_SIGHT, space.LOW])
def test_arrays_agree_with_scalars_on_a_long_map_and_for_a_flag_that_its_border_lacks(flags):
    dice = np.random.default_rng(2)
    grid = Grid((dice.random((6, 50)) < 0.03) * flags)
    for margin in (0, 1):
        ends = dice.random((300, 4)) * (np.array([50, 6, 50, 6]) + 2 * margin) - margin
        expected = [space.line_clear(grid, (a, b), (c, d), flags) for a, b, c, d in ends.tolist()]
        assert space.lines_clear(grid, *ends.T, flags).tolist() == expected
        assert any(expected) and not all(expected)

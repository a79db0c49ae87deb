import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.ai.space import Grid, lines_clear
from game.view.world.sight import Sight


@given(st.integers(0, 10_000), st.sampled_from([0.05, 0.2]), st.sampled_from([12, 40]))
def test_whoever_has_a_line_to_a_player_is_shown(seed, density, side):
    chance = np.random.default_rng(seed)
    walls = chance.random((side, side)) < density
    walls[side // 2, side // 2] = False
    grid, eye = Grid(walls * 7), tuple(side // 2 + 0.1 + 0.8 * chance.random(2))
    x, y = chance.integers(side // 2 - 6, side // 2 + 6, (2, 100)) + 0.5
    sight = Sight(side, side)
    sight.look(grid, [eye])
    clear = lines_clear(grid, *eye, x, y)
    assert (clear & ~sight.sees(x, y)).sum() <= 1  # A gap narrower than a sample can be missed.


def test_the_gap_between_diagonal_walls_is_closed():
    sight = Sight(4, 4)
    sight.look(Grid.from_text(["...#", "..#.", ".#..", "#..."]), [(0.5, 0.5)])
    assert sight.sees(np.array([1.5, 2.5, 3.5]), np.array([1.5, 2.5, 3.5])).tolist() == [True, False, False]


def test_the_floor_behind_a_pillar_counts_as_explored_but_not_as_seen():
    sight = Sight(6, 3)
    sight.look(Grid.from_text(["......", "..#...", "......"]), [(0.5, 1.5)])
    assert sight.has_explored((4.5, 1.5))
    assert not sight.sees(np.array([4.5]), np.array([1.5]))[0]


def test_a_room_is_explored_with_its_walls_and_nothing_behind_them():
    sight = Sight(7, 3)
    sight.look(Grid.from_text(["#######", "#..#..#", "#######"]), [(1.5, 1.5)])
    assert sight.explored.tolist() == [[True] * 4 + [False] * 3] * 3

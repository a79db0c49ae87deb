import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai import space
from game.ai.space import BLOCKS_SIGHT, BLOCKS_WALK, Grid, PathSearch
from game.ai.space.dijkstra import UNREACHED, growing_map
from tests.ai.space.grids import centres, rubble, seeds, snake


@settings(max_examples=25)
@given(seeds, st.integers(1, 150), st.sampled_from([0.0, 0.3]))
def test_it_carries_on_alike_with_no_cache_its_own_and_one_that_knows_everything(seed, budget, share):
    grid, rng = rubble(seed, share=share)
    goal, start = (space.nearest_floor(grid, tuple(rng.random(2) * 14)) for _ in range(2))
    warm = grid.copy()
    PathSearch(warm, goal).advance(10_000)

    def steps(grid_now):
        told, progress = [], (0, 0)
        while True:
            search = PathSearch(grid_now(), goal, progress)
            cells = search.advance(budget, until=start)
            progress = list(search.progress)
            known = search.distances(*centres(grid)).tolist()
            told.append((cells, progress, search.finished, search.waypoint(start, 0.3), known))
            if not cells:
                return told

    told = steps(lambda: grid)
    assert told == steps(grid.copy) == steps(lambda: warm)
    _, _, finished, waypoint, known = told[-1]
    assert waypoint == space.paths.waypoint_around(grid, start, goal, 0.3)
    assert waypoint or finished
    assert sum(cells for cells, *_ in told) + 1 == np.isfinite(known).sum()


def test_it_is_charged_for_the_cells_that_it_visits_and_visits_no_others():
    for grid, ring in (snake(101), 1), (Grid(np.zeros((101, 101))), 200):
        search = PathSearch(grid, (0.5, 0.5))
        total = 1
        for _ in range(4):
            cells = search.advance(1000, until=(100.5, 100.5))
            total += cells
            assert 1000 <= cells < 1000 + ring
            assert np.count_nonzero(growing_map(grid, (0.5, 0.5), BLOCKS_WALK).costs != UNREACHED) == total
        assert search.waypoint((100.5, 100.5), 0.3) is None


def test_it_starts_again_when_a_wall_or_the_goal_changes_and_not_for_a_door():
    grid = snake(21)
    search = PathSearch(grid, (0.5, 0.5))
    search.advance(50)
    grid.set(5, 0, space.DOOR | BLOCKS_SIGHT)
    assert PathSearch(grid, (0.9, 0.1), search.progress).progress.reach == 50
    assert PathSearch(grid, (1.5, 0.5), search.progress).progress.reach == 0
    grid.set(5, 1, 0)
    assert PathSearch(grid, (0.5, 0.5), search.progress).progress.reach == 0


@pytest.mark.parametrize("goal", [(1.5, 1.5), (-3.0, 0.5)])
def test_there_is_no_way_to_a_goal_in_a_wall_or_off_the_map(goal):
    search = PathSearch(snake(9), goal)
    assert (search.advance(100), search.finished, search.waypoint((1.5, 0.5), 0.3)) == (0, True, None)

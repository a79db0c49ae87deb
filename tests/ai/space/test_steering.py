import numpy as np
from hypothesis import given

from game.ai import space
from tests.ai.space.grids import rubble, seeds


@given(seeds)
def test_a_body_walks_to_any_reachable_goal_without_entering_a_wall(seed):
    grid, rng = rubble(seed)
    at = space.nearest_floor(grid, (10.5, 7.5))
    goal = space.nearest_floor(grid, tuple(rng.random(2) * 14), joined_to=at)
    for _ in range(400):
        at = space.step_toward(grid, at, goal, 0.2, 0.3)
        assert not grid.has(*at, space.BLOCKS_WALK)
    assert space.distance(at, goal) < 0.43


@given(seeds)
def test_keeping_off_walls_is_the_same_for_arrays_and_scalars(seed):
    grid, rng = rubble(seed)
    x, y = rng.random((2, 100)) * 14
    many = np.transpose(space.keep_many_off_walls(grid, x, y, 0.3)).tolist()
    assert many == [list(space.keep_off_walls(grid, at, 0.3)) for at in zip(x, y, strict=True)]

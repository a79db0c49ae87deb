import numpy as np

from game.ai.space import Grid
from game.runner.bots.stealth.routing import HORIZON, STEP, Goal, centre, cost_map, next_steps, way_down
from game.runner.bots.stealth.shadows import floor_around

CORRIDOR = Grid.from_text(["########", "#......#", "########"])


def columns_walked(watched_at, watched_for, stay=0):
    """Along the corridor from its first cell to its last, with one column watched for the first few steps."""
    start, end = CORRIDOR.index(1.5, 1.5), CORRIDOR.index(6.5, 1.5)
    to_go = cost_map(CORRIDOR, np.full(len(CORRIDOR.cells), STEP), {end: stay * STEP}, [start], 10)
    cells = floor_around(CORRIDOR, (1.5, 1.5), HORIZON)
    costs = np.full((HORIZON, len(cells)), STEP)
    costs[:watched_for, watched_at - 1] = 20
    steps = next_steps(CORRIDOR, cells, costs, to_go, Goal([end], stay, stay), start)
    return [int(centre(CORRIDOR, cell)[0]) for cell in steps]


def test_with_nobody_watching_it_goes_straight_there():
    assert columns_walked(4, 0) == [2, 3, 4, 5, 6]


def test_it_goes_up_to_a_watched_cell_and_waits_there_for_the_gap():
    assert columns_walked(4, 5) == [2, 3, 3, 3, 3, 4, 5, 6]


def test_it_does_not_begin_a_stay_while_the_goal_is_watched():
    assert columns_walked(6, 7, stay=3) == [2, 3, 4, 5, 5, 5, 5, 6]


def test_the_cheapest_way_goes_round_a_dear_cell_and_cuts_no_corner():
    grid = Grid.from_text(["#####", "#...#", "#.#.#", "#...#", "#####"])
    start, end = grid.index(1.5, 1.5), grid.index(3.5, 1.5)
    costs = np.ones(len(grid.cells))
    costs[grid.index(2.5, 1.5)] = 9
    way = way_down(grid, costs, cost_map(grid, costs, {end: 0.0}, [start], 10), start, 20)
    assert [centre(grid, cell) for cell in way[1:4]] == [(1.5, 2.5), (1.5, 3.5), (2.5, 3.5)]
    assert way[-1] == end

import numpy as np

from game.ai.space import Grid, OccupancyMap, walk_distances


def cells(occupancy):
    return set(zip(*(part.tolist() for part in occupancy.places()), strict=True))


def test_its_edge_moves_at_a_walkers_pace_in_every_direction():
    grid = Grid(np.zeros((41, 41)))
    x, y = np.meshgrid(np.arange(41) + 0.5, np.arange(41) + 0.5)
    walks = walk_distances(grid, (20.5, 20.5), x, y)
    covered = OccupancyMap.at(grid, (20.5, 20.5)).spread(grid, 12).likelihood(x, y) > 0
    assert covered[walks <= 12].all() and not covered[walks > 15].any()


def test_it_crosses_no_pit_and_no_diagonal_wall():
    grid = Grid.from_text(["..#.", ".#..", "~..."])
    assert cells(OccupancyMap.at(grid, (0.5, 0.5)).spread(grid, 9)) == {(0.5, 0.5), (1.5, 0.5), (0.5, 1.5)}


def test_a_cleared_cell_fills_again_but_is_less_likely():
    grid = Grid.from_text(["....."])
    before = OccupancyMap.at(grid, (0.5, 0.5)).spread(grid, 4)
    at = np.array([0.5]), np.array([0.5])
    cleared = before.cleared(*at)
    assert cleared.likelihood(*at) == 0 < cleared.spread(grid).likelihood(*at) < before.likelihood(*at)


def test_a_huge_map_costs_only_a_window():
    grid = Grid(np.zeros((512, 512)))
    occupancy = OccupancyMap.at(grid, (300.5, 300.5)).spread(grid, 40)
    assert len(occupancy.cells) < 4000
    assert occupancy.likelihood(np.array([300.5, 10.5]), np.array([300.5, 300.5])).tolist() == [1, 0]

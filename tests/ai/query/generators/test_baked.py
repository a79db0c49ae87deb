from game.ai.query import baked_points
from game.ai.space import BLOCKS_WALK, DOOR, LOW, WALL, Grid


def test_baked_points_follow_the_map():
    grid = Grid.from_text(["#########", "#...#...#", "#.......#", "#...#...#", "#...#...#", "#########"])
    assert baked_points(grid, "doorway") == [(4.5, 2.5)]
    assert baked_points(grid, "corner") == [(3.5, 2.5), (5.5, 2.5)]
    assert (1.5, 3.5) not in baked_points(grid, "cover")
    grid.set(2, 3, BLOCKS_WALK | LOW)
    assert (1.5, 3.5) in baked_points(grid, "cover")
    grid.set(2, 3, 0)
    assert (1.5, 3.5) not in baked_points(grid, "cover")
    grid.set(4, 2, WALL | DOOR)
    assert baked_points(grid, "doorway") == []
    grid.set(4, 2, DOOR)
    assert baked_points(grid, "doorway") == [(4.5, 2.5)]

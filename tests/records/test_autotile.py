import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.records import tileset
from game.records.autotile import marks_of, obstacles, terrain_scenery
from game.records.level import TERRAIN
from game.records.tileset import BLOB_MASKS, SIDE_MASKS, E, W

maps = st.integers(1, 7).flatmap(lambda n: st.lists(st.text(TERRAIN, min_size=n, max_size=n), min_size=1, max_size=7))


def stacked(rows, seed=0):
    scenery = terrain_scenery(rows, seed)
    return np.array([scenery.cells(layer) for layer in scenery.layers])


@given(maps)
def test_each_cell_looks_like_what_it_is(rows):
    looks = {"#": [*tileset.WALLS, *tileset.PILLARS], "~": tileset.PITS, "=": tileset.COVER, ".": []}
    every_obstacle = {tile for tiles in looks.values() for tile in tiles}
    layers = stacked(rows).astype(int) - 1
    for (y, x), mark in np.ndenumerate(marks_of(rows)):
        drawn = every_obstacle.intersection(layers[:, y, x].tolist())
        assert layers[0, y, x] in tileset.FLOORS["flagstone"]
        assert len(drawn) == (mark != ".") and drawn <= set(looks[mark])


def test_neighbours_join_and_a_lone_wall_is_a_pillar():
    tiles = obstacles(marks_of([".......", ".###.#.", ".......", ".==...."]), 0)
    assert [BLOB_MASKS[tileset.WALLS.index(tile)] for tile in tiles[1, 1:4]] == [E, E | W, W]
    assert [SIDE_MASKS[tileset.COVER.index(tile)] for tile in tiles[3, 1:3]] == [E, W]
    assert tiles[1, 5] in tileset.PILLARS


def test_painting_a_wall_changes_nothing_far_from_it():
    rows = ["." * 30] * 30
    painted = [*rows[:10], "." * 12 + "#" + "." * 17, *rows[11:]]
    _, ys, xs = np.nonzero(stacked(rows) != stacked(painted))
    assert len(xs) and abs(xs - 12).max() <= 1 and abs(ys - 10).max() <= 1
    assert (stacked(rows, 1) != stacked(rows, 2)).any()

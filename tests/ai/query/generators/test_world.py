from tests.ai.query.stage import drawn, scores, spots


def test_the_reachable_grid_goes_by_walking_distance():
    assert spots(drawn("a#. .#. ..."), {"generator": "reachable", "radius": 3}) == [
        *((0.5, 0.5), (0.5, 1.5), (0.5, 2.5), (1.5, 2.5))
    ]


def test_placed_points_join_the_baked_ones():
    world = drawn("a.=..")
    world.points |= {"cover": [(4.2, 0.5)], "perch": [(0.7, 0.7)]}
    assert spots(world, {"generator": "baked"}) == [(1.5, 0.5), (3.5, 0.5), (4.2, 0.5)]
    assert spots(world, {"generator": "baked", "tag": "Perch"}) == [(0.7, 0.7)]
    assert scores(world, {"test": "tag", "tag": "perch"}) == {(0.5, 0.5): 1, (1.5, 0.5): 0}

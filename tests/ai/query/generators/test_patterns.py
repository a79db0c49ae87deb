import math

from tests.ai.query.stage import RINGS, field, spots


def test_an_arc_keeps_the_part_of_the_ring_that_faces_the_querier():
    arc = spots(field((30.5, 20.5)), RINGS | {"rings": 1, "arc": 90})
    assert [round(math.degrees(math.atan2(y - 20.5, x - 20.5))) for x, y in arc] == [45, 0, -45]


def test_a_cone_can_point_away_from_the_target():
    cone = {"generator": "cone", "heading": "away", "rays": 3, "arc": 180, "range": 2, "ray_points": 1}
    assert spots(field((20.5, 22.5)), cone) == [(22.5, 22.5), (20.5, 24.5), (18.5, 22.5)]

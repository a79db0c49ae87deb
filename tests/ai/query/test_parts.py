import math

import pytest

from game.ai.query import Actor, TaggedEntity, baked_points, explain
from game.ai.space import BLOCKS_WALK, DOOR, LOW, WALL, Grid, Lamp
from tests.ai.query.stage import CELLS, RINGS, drawn, field, query, scores


def spots(scene, points):
    return [point.at for point in explain(query(points), scene, 0).points]


def test_an_arc_keeps_the_part_of_the_ring_that_faces_the_asker():
    arc = spots(field((30.5, 20.5)), RINGS | {"rings": 1, "arc": 90})
    assert [round(math.degrees(math.atan2(y - 20.5, x - 20.5))) for x, y in arc] == [45, 0, -45]


def test_a_cone_can_point_away_from_the_target():
    cone = {"generator": "cone", "heading": "away", "rays": 3, "arc": 180, "range": 2, "ray_points": 1}
    assert spots(field((20.5, 22.5)), cone) == [(22.5, 22.5), (20.5, 24.5), (18.5, 22.5)]


def test_the_reachable_grid_goes_by_walking_distance():
    assert spots(drawn("a#. .#. ..."), {"generator": "reachable", "radius": 3}) == [
        *((0.5, 0.5), (0.5, 1.5), (0.5, 2.5), (1.5, 2.5))
    ]


def test_generators_combine_and_take_any_context():
    scene = field((3, 3))
    scene.players.append(Actor((9, 9)))
    scene.askers[0].knows |= {"{home}": (5, 6), "noise": (7, 7)}
    contexts = ["self", "{ home }", "Last Known", "noise", "players"]
    found = spots(scene, [{"generator": "current", "around": context} for context in contexts])
    assert found == [(3, 3), (5, 6), (7, 7), (20.5, 20.5), (9, 9)]


def test_entities_are_scored_by_their_values():
    scene = field((3, 3))
    scene.tagged["hive"] = [
        TaggedEntity("far", (30, 3), {"health": 0.9}),
        TaggedEntity("near", (5, 3), {"health": 0.2}),
    ]
    seen = explain(
        query([{"generator": "current"}, {"generator": "entities", "tag": "hive"}], {"test": "value"}), scene, 0
    )
    assert [(point.entity, point.total) for point in seen.points] == [(None, 0), ("near", 0.2), ("far", 0.9)]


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


def test_placed_points_join_the_baked_ones():
    scene = drawn("a.=..")
    scene.points |= {"cover": [(4.2, 0.5)], "perch": [(0.7, 0.7)]}
    assert spots(scene, {"generator": "baked"}) == [(1.5, 0.5), (3.5, 0.5), (4.2, 0.5)]
    assert spots(scene, {"generator": "baked", "tag": "Perch"}) == [(0.7, 0.7)]
    assert scores(scene, {"test": "tag", "tag": "perch"}) == {(0.5, 0.5): 1, (1.5, 0.5): 0}


def test_facing_tells_front_from_back_and_filters_in_degrees():
    found = scores(field((3, 3)), {"test": "facing", "invert": True, "min": 90}, RINGS | {"rings": 1})
    assert (len(found), found[19.0, 20.5], found[20.5, 22.0]) == (5, 1, 0.5)


def test_sight_cover_and_light():
    scene = drawn("P.=..#. a......")
    scene.ambient, scene.lamps = 0.0, [Lamp((0.5, 0.5), 4)]
    top = [(1.5, 0.5), (3.5, 0.5), (4.5, 0.5), (6.5, 0.5)]
    assert [scores(scene, {"test": "line_of_sight"})[at] for at in top] == [1, 1, 1, 0]
    assert [scores(scene, {"test": "cover", "depth": 1})[at] for at in top] == [0, 1, 0, 1]
    assert [scores(scene, {"test": "light"})[at] for at in top] == [0.75, 0.25, 0, 0]


def test_walking_distance_and_directness_go_round_walls():
    scene = drawn("a#. .#. ...")
    assert scores(scene, {"test": "walking_distance", "range": 10})[2.5, 0.5] == 0.4
    direct = scores(scene, {"test": "directness"})
    assert (direct[2.5, 0.5], direct[0.5, 2.5], direct[0.5, 0.5]) == (pytest.approx(1 / 3), 1, 1)


def test_before_target_refuses_routes_that_pass_it():
    assert list(scores(drawn("..a...P.."), {"test": "before_target", "use": "filter"})) == [
        (x + 0.5, 0.5) for x in range(4)
    ]


def test_a_way_out_beats_a_nearer_dead_end():
    scene = drawn("""
        ###.################
        ###.################
        ###.################
        P..a################
        ###.################
        ###.................""")
    found = scores(scene, {"test": "way_out"})
    assert [found[3.5, y + 0.5] for y in range(6)] == [0, 0, 0, 1, 1, 1]


def test_openness_is_least_in_a_nook():
    found = scores(drawn("#.# ... .a. ..."), {"test": "openness", "radius": 1})
    assert (found[1.5, 0.5], found[1.5, 2.5]) == (3 / 8, 1)


@pytest.mark.parametrize("others", [0, 30])
def test_lines_of_fire_leave_out_the_askers_own(others):
    scene = field((20.5, 15.5), (10.5, 20.5), *[(40, n) for n in range(others)])
    for asker in scene.askers:
        asker.aim = (20.5, 20.5) if asker.at[0] < 40 else (41, 0)
    places = [(15.5, 20.5), (20.5, 18.5), (12.5, 23.5), (22.5, 23.5)]
    assert [scores(scene, {"test": "line_of_fire"})[at] for at in places] == [0, 1, 1, 1]
    assert [scores(scene, {"test": "line_of_fire", "crossing": True})[at] for at in places] == [0, 1, 0, 1]


@pytest.mark.parametrize(("combine", "expected"), [("min", 0.8), ("mean", 0.6), ("max", 0.4)])
def test_several_members_combine_without_the_asker(combine, expected):
    test = {"test": "distance", "context": "allies", "combine": combine, "tiles": 0, "falloff": 10}
    assert scores(drawn("b.a.....c"), test)[2.5, 0.5] == pytest.approx(expected)


def test_filters_can_want_all_members_or_any():
    test = {"test": "distance", "context": "allies", "max": 2}
    assert len(scores(drawn("b.a.c..."), test)) == 1
    assert len(scores(drawn("b.a.c..."), test | {"require": "any"})) == 7


def test_of_a_crowd_only_the_nearest_count():
    scene = field((5.5, 5.5), *[(30 + n / 1000, 30) for n in range(5000)], (7.5, 5.5))
    test = {"test": "distance", "context": "allies", "tiles": 0, "falloff": 10}
    assert scores(scene, test, {"generator": "current"}) == {(5.5, 5.5): 0.8}


def test_jitter_is_even_and_follows_the_seed():
    scene = field((20.5, 20.5))
    first = scores(scene, {"test": "jitter"}, CELLS)
    assert first == scores(scene, {"test": "jitter"}, CELLS)
    assert 0.45 < sum(first.values()) / len(first) < 0.55
    assert len(set(first.values())) > 950
    scene.seed = 1
    assert first != scores(scene, {"test": "jitter"}, CELLS)

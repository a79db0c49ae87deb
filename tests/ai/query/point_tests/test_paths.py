import pytest

from tests.ai.query.stage import drawn, scores


def test_walking_distance_and_directness_go_round_walls():
    world = drawn("a#. .#. ...")
    assert scores(world, {"test": "walking_distance", "range": 10})[2.5, 0.5] == 0.4
    direct = scores(world, {"test": "directness"})
    assert (direct[2.5, 0.5], direct[0.5, 2.5], direct[0.5, 0.5]) == (pytest.approx(1 / 3), 1, 1)


def test_before_target_refuses_routes_that_pass_it():
    assert list(scores(drawn("..a...P.."), {"test": "before_target", "use": "filter"})) == [
        (x + 0.5, 0.5) for x in range(4)
    ]


def test_a_way_out_beats_a_nearer_dead_end():
    world = drawn("""
        ###.################
        ###.################
        ###.################
        P..a################
        ###.################
        ###.................""")
    found = scores(world, {"test": "way_out"})
    assert [found[3.5, y + 0.5] for y in range(6)] == [0, 0, 0, 1, 1, 1]


def test_openness_is_least_in_a_nook():
    found = scores(drawn("#.# ... .a. ..."), {"test": "openness", "radius": 1})
    assert (found[1.5, 0.5], found[1.5, 2.5]) == (3 / 8, 1)

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai.query import QueryRegistry, explain
from tests.ai.query.stage import RINGS, drawn, field, query, scores

share = st.integers(0, 100).map(lambda n: n / 100)
spot = st.tuples(st.floats(1, 40), st.floats(1, 40)).filter(lambda at: math.dist(at, (20.5, 20.5)) > 0.01)


def clamp(value):
    return max(0, min(1, value))


@given(st.integers(1, 6), st.integers(1, 9), share, share, share, st.booleans(), st.floats(-3, 3), spot)
def test_rings_distance_and_angle_follow_their_formulas(rings, first, offset, preferred, tolerance, invert, weight, at):
    asked = query(
        RINGS | {"rings": rings, "first_ring_points": first, "ring_gap": 1.5, "radius_offset": offset},
        {"test": "distance", "preferred": preferred, "weight": weight},
        {"test": "angle", "invert": invert, "tolerance": tolerance - 0.5},
    )
    seen = explain(asked, field(at), 0)
    spokes = [(i * 1.5 + offset, math.tau * j / (i * first)) for i in range(1, rings + 1) for j in range(i * first)]
    span, bearing = (rings - 1) * 1.5, math.atan2(at[0] - 20.5, at[1] - 20.5)
    for point, (radius, turn) in zip(seen.points, spokes, strict=True):
        distance = clamp(1 - abs(radius - (1.5 + offset + preferred * span)) / span) if span else 1
        angle = clamp((1 + math.cos(turn - bearing) * (-1 if invert else 1)) / 2 + tolerance - 0.5)
        assert point.at == pytest.approx((20.5 + radius * math.sin(turn), 20.5 + radius * math.cos(turn)))
        assert point.scores == pytest.approx({"distance": distance, "angle": angle}, abs=1e-7)
        assert abs(point.total - (distance * weight + angle)) <= 0.005 + 1e-6
    order = [(-point.total, round(math.dist(point.at, at), 6)) for point in seen.points]
    assert order[seen.best] == min(order)


def test_halves_round_up_on_every_point_of_a_ring():
    seen = explain(query(RINGS, {"test": "distance", "weight": 0.5}), field((30, 20)), 0)
    assert {point.total for point in seen.points[8:24]} == {0.38}


def test_ties_go_to_the_nearest_point_and_then_the_first():
    assert explain(query(), field((40.5, 20.5)), 0).best == 90
    assert explain(query(), field((20.5, 20.5)), 0).best == 0


def test_an_asker_on_its_target_has_a_cosine_of_zero():
    assert set(scores(field((20.5, 20.5)), {"test": "angle", "invert": True}, RINGS).values()) == {0.5}


def test_disabled_tests_are_left_out():
    seen = explain(query(RINGS, {"test": "angle", "enabled": False, "max": 1}), field((3, 3)), 0)
    assert {(point.total, point.rejected, len(point.scores)) for point in seen.points} == {(0, None, 0)}


def test_each_rejected_point_keeps_its_first_reason():
    scene = drawn("aP..~.#")
    tests = {"test": "line_of_sight", "use": "filter", "invert": True}, {"test": "distance", "min": 1}
    seen = explain(query({"generator": "grid", "radius": 6}, *tests), scene, 0)
    reasons = [point.rejected for point in seen.points if point.at[1] == 0.5 and point.at[0] > 1]
    assert reasons == ["distance", *["line_of_sight"] * 2, "blocked", "unreachable", "blocked", "off the map"]
    assert seen.best is None
    assert all(point.total is None for point in seen.points)


@pytest.mark.parametrize(
    ("curve", "expected"), [("linear", 0.25), ("square", 0.0625), ("root", 0.5), ("smooth", 0.15625), ("step", 0)]
)
def test_curves(curve, expected):
    assert scores(field((3, 3)), {"test": "distance", "curve": curve}, RINGS)[20.5, 25.0] == pytest.approx(expected)


def test_relative_scores_span_the_points_that_pass():
    found = scores(field((3, 3)), {"test": "distance", "normalise": "relative", "max": 3.5}, RINGS)
    assert sorted({round(score, 6) for score in found.values()}) == [0, 0.5, 1]


@pytest.mark.parametrize("generator", QueryRegistry().generators)
@pytest.mark.parametrize("text", ["a", "aP", "#a# .P. b=c"])
def test_no_test_gives_nan_on_a_bare_scene(generator, text):
    for normalise in ("fixed", "relative"):
        tests = [{"test": test, "weight": -1, "normalise": normalise} for test in QueryRegistry().tests]
        for point in explain(query({"generator": generator}, *tests), drawn(text), 0).points:
            assert all(0 <= score <= 1 for score in point.scores.values())

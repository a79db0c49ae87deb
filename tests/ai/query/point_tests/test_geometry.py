import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai.query import explain
from tests.ai.query.stage import RINGS, field, query, scores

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


def test_a_querier_on_its_target_has_a_cosine_of_zero():
    assert set(scores(field((20.5, 20.5)), {"test": "angle", "invert": True}, RINGS).values()) == {0.5}


def test_facing_tells_front_from_back_and_filters_in_degrees():
    found = scores(field((3, 3)), {"test": "facing", "invert": True, "min": 90}, RINGS | {"rings": 1})
    assert (len(found), found[19.0, 20.5], found[20.5, 22.0]) == (5, 1, 0.5)

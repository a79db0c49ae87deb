import pytest

from game.ai.query import QueryRegistry, explain
from tests.ai.query.stage import RINGS, drawn, field, query


def test_disabled_tests_are_left_out():
    seen = explain(query(RINGS, {"test": "angle", "enabled": False, "max": 1}), field((3, 3)), 0)
    assert {(point.total, point.rejected, len(point.scores)) for point in seen.points} == {(0, None, 0)}


def test_each_rejected_point_keeps_its_first_reason():
    world = drawn("aP..~.#")
    tests = {"test": "line_of_sight", "use": "filter", "invert": True}, {"test": "distance", "min": 1}
    seen = explain(query({"generator": "grid", "radius": 6}, *tests), world, 0)
    reasons = [point.rejected for point in seen.points if point.at[1] == 0.5 and point.at[0] > 1]
    assert reasons == ["distance", *["line_of_sight"] * 2, "blocked", "unreachable", "blocked", "off the map"]
    assert seen.best is None
    assert all(point.total is None for point in seen.points)


@pytest.mark.parametrize("generator", QueryRegistry().generators)
@pytest.mark.parametrize("text", ["a", "aP", "#a# .P. b=c"])
def test_no_test_gives_nan_on_a_bare_world(generator, text):
    for normalise in ("fixed", "relative"):
        tests = [{"test": test, "weight": -1, "normalise": normalise} for test in QueryRegistry().tests]
        for point in explain(query({"generator": generator}, *tests), drawn(text), 0).points:
            assert all(0 <= score <= 1 for score in point.scores.values())

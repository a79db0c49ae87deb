import pytest

from tests.ai.query.stage import RINGS, drawn, field, scores


@pytest.mark.parametrize(
    ("curve", "expected"), [("linear", 0.25), ("square", 0.0625), ("root", 0.5), ("smooth", 0.15625), ("step", 0)]
)
def test_curves(curve, expected):
    assert scores(field((3, 3)), {"test": "distance", "curve": curve}, RINGS)[20.5, 25.0] == pytest.approx(expected)


def test_relative_scores_span_the_points_that_pass():
    found = scores(field((3, 3)), {"test": "distance", "normalise": "relative", "max": 3.5}, RINGS)
    assert sorted({round(score, 6) for score in found.values()}) == [0, 0.5, 1]


@pytest.mark.parametrize(("combine", "expected"), [("min", 0.8), ("mean", 0.6), ("max", 0.4)])
def test_several_members_combine_without_the_querier(combine, expected):
    test = {"test": "distance", "context": "allies", "combine": combine, "tiles": 0, "falloff": 10}
    assert scores(drawn("b.a.....c"), test)[2.5, 0.5] == pytest.approx(expected)


def test_filters_can_want_all_members_or_any():
    test = {"test": "distance", "context": "allies", "max": 2}
    assert len(scores(drawn("b.a.c..."), test)) == 1
    assert len(scores(drawn("b.a.c..."), test | {"require": "any"})) == 7

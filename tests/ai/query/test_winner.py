import numpy as np
import pytest

from game.ai.query import explain
from game.ai.query.winner import OUT, WinnerRule
from tests.ai.query.stage import RINGS, field, query


def test_halves_round_up_on_every_point_of_a_ring():
    seen = explain(query(RINGS, {"test": "distance", "weight": 0.5}), field((30, 20)), 0)
    assert {point.total for point in seen.points[8:24]} == {0.38}


def test_ties_go_to_the_nearest_point_and_then_the_first():
    seen = explain(query(), field((40.5, 20.5)), 0)
    assert seen.points[seen.best].at == pytest.approx((26.0, 20.5))
    assert explain(query(), field((20.5, 20.5)), 0).best == 0


@pytest.mark.parametrize(
    ("totals", "options", "expected"),
    [
        ([OUT, OUT, OUT], {}, (-1, "none free")),
        ([50, 70, 60], {}, (1, "highest")),
        ([70, 70, 60], {}, (1, "nearest")),
        ([60, 70, 70], {}, (1, "first")),
        ([60, 70, 50], {"held": 0}, (0, "held")),
        ([59, 70, 50], {"held": 0}, (1, "highest")),
        ([90, 70, 50], {"held": 0, "leaving": True}, (1, "highest")),
        ([90, OUT, OUT], {"held": 0, "leaving": True}, (0, "held")),
    ],
)
def test_the_rule_gives_the_winner_and_its_reason(totals, options, expected):
    rule = WinnerRule(margin=10, near_best=None)
    assert rule.pick(np.array(totals, float), np.array([9.0, 4.0, 4.0]), **options) == expected

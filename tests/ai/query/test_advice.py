from itertools import product

import numpy as np
import pytest

from game.ai.params import describe
from game.ai.query import QueryScheduler, explain, sections, weights_to_win, why_not, winner_thresholds, with_values
from game.ai.space import WALL
from tests.ai.query.stage import RINGS, field, query, run

TESTS = {"test": "distance", "preferred": 0.25}, {"test": "angle"}, {"test": "facing", "weight": 0.3}


def test_why_not_names_the_filter_the_holder_or_the_costliest_test():
    scene, desk = field((30.5, 20.5), (30.5, 20.5)), QueryScheduler()
    scene.grid.set(20, 19, WALL)
    asked = query(RINGS, {"test": "distance", "max": 5}, {"test": "angle"})
    desk.request(1, "q", 1)
    run(desk, scene, {"q": asked})
    seen = explain(asked, scene, 0, desk)
    assert [why_not(seen, index, "stalker{}".format) for index in (1, 2, 3, 4, 6, 119)] == [
        "This is the winner.",
        "It is taken by stalker1.",
        "It ties with the winner, which comes first.",
        "It is inside a wall or another obstacle.",
        "It loses by 0.85; angle cost it the most (0.85).",
        "The distance filter rejected it.",
    ]


@pytest.mark.parametrize("holding", [False, True])
def test_offered_weights_make_the_point_win(holding):
    scene, desk = field((27, 29)), QueryScheduler()
    asked = query(RINGS | {"rings": 3}, *TESTS, switch_margin=0.1)
    if holding:
        desk.request(0, "q", 1)
        run(desk, scene, {"q": asked})
    seen = explain(asked, scene, 0, desk)
    offers = {index: weights_to_win(seen, index) for index in range(len(seen.points))}
    assert offers[seen.best] == {}
    assert 20 < sum(offer is not None for offer in offers.values()) < len(offers)
    for index, offer in offers.items():
        if offer:
            changed = with_values(asked, {f"{name}.weight": weight for name, weight in offer.items()})
            assert explain(changed, scene, 0, desk).best == index


def test_no_smaller_change_of_weights_wins_without_shrinking_them_all():
    seen = explain(query(RINGS | {"rings": 3}, *TESTS[:2]), field((27, 29)), 0)
    weights = np.array(list(product(np.arange(-100, 301, 2) / 100, repeat=2)))
    weights = weights[np.abs(weights).max(axis=1) >= 0.5]
    totals = np.floor(weights @ np.array([list(point.scores.values()) for point in seen.points]).T * 100 + 0.500001)
    winners = (totals - [np.hypot(point.at[0] - 27, point.at[1] - 29) / 100 for point in seen.points]).argmax(axis=1)
    for index in set(winners.tolist()):
        least = np.abs(weights[winners == index] - 1).sum(axis=1).min()
        offer = {"distance": 1, "angle": 1} | weights_to_win(seen, index)
        assert sum(abs(weight - 1) for weight in offer.values()) <= least + 0.021
        assert max(map(abs, offer.values())) >= 0.5


def test_tipping_marks():
    scene, asked = field((30.5, 20.5)), query(RINGS, *TESTS[:2])
    marks = winner_thresholds(asked, scene, 0, "distance.preferred", runs=40)
    assert [mark.winner[0] for mark in marks] == [23, 24, 25, 26]
    assert [mark.value for mark in marks] == pytest.approx([0.125, 0.375, 0.625, 0.875], abs=0.02)
    assert winner_thresholds(asked, scene, 0, "angle.invert")[0].winner[0] < 20
    assert winner_thresholds(asked, scene, 0, "switch_margin") == []
    assert winner_thresholds(asked, scene, 0, "distance.min")
    marks = winner_thresholds(asked, scene, 0, "angle.weight")
    assert marks
    for value, winner in marks:
        before, after = (explain(with_values(asked, {"angle.weight": at}), scene, 0) for at in (value - 0.05, value))
        assert before.points[before.best].at != after.points[after.best].at == winner


@pytest.mark.parametrize("spot", [(27, 29), (20.5, 20.5)])
def test_every_mark_of_every_key_names_the_true_winner(spot):
    scene, desk = field(spot, (25, 25)), QueryScheduler()
    asked = query(RINGS | {"rings": 3}, *TESTS[:2], {"test": "spacing"})
    for asker in (1, 0):
        desk.request(asker, "q", 1)
    run(desk, scene, {"q": asked})
    keys = [prefix + param.name for prefix, _, params in sections(asked) for param in describe(type(params))]
    marks = [(key, *mark) for key in keys for mark in winner_thresholds(asked, scene, 0, key, desk, "q", runs=6)]
    assert len(marks) > 30
    for key, value, winner in marks:
        seen = explain(with_values(asked, {key: value}), scene, 0, desk, "q")
        assert winner == (None if seen.best is None else seen.points[seen.best].at), key

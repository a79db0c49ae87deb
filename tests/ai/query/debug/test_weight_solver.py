from itertools import product

import numpy as np
import pytest

from game.ai.query import QueryScheduler, explain, weights_to_win, with_values
from tests.ai.query.stage import RINGS, TESTS, field, query, run


@pytest.mark.parametrize("holding", [False, True])
def test_offered_weights_make_the_point_win(holding):
    world, scheduler = field((27, 29)), QueryScheduler()
    asked = query(RINGS | {"rings": 3}, *TESTS, switch_margin=0.1)
    if holding:
        scheduler.request(0, "q", 1)
        run(scheduler, world, {"q": asked})
    seen = explain(asked, world, 0, scheduler)
    offers = {index: weights_to_win(seen, index) for index in range(len(seen.points))}
    assert offers[seen.best] == {}
    assert 20 < sum(offer is not None for offer in offers.values()) < len(offers)
    for index, offer in offers.items():
        if offer:
            changed = with_values(asked, {f"{name}.weight": weight for name, weight in offer.items()})
            assert explain(changed, world, 0, scheduler).best == index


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

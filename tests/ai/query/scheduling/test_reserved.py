import dataclasses

import pytest

from game.ai.query import QueryScheduler
from game.ai.rng import Rng
from tests.ai.query.stage import NEAR, RINGS, field, query, run


def rows(scheduler):
    return list(zip(*(column.tolist() for column in scheduler.reserved()), strict=True))


@pytest.mark.parametrize("seed", range(5))
def test_the_arrays_always_say_what_the_requests_hold(seed):
    dice, world, scheduler = Rng(seed), field(*[(30, 10 + n) for n in range(12)]), QueryScheduler()
    queries = {"near": NEAR, "own": query(RINGS | {"around": "self"}, claim_spacing=2)}
    for _ in range(60):
        querier = dice.below(12)
        if dice.below(4):
            scheduler.request(querier, dice.pick(["near", "own", "unknown"]), 0, claim=dice.below(5) > 0)
        else:
            scheduler.release_all(querier)
        if dice.below(2):
            run(scheduler, world, queries)
        held = [(each, found) for each in range(12) if (found := scheduler.reservation(each))]
        assert rows(scheduler) == [
            (each, *found.offset, found.query == "near", queries[found.query].settings.claim_spacing)
            for each, found in held
        ]
    assert held
    state = {part.name: getattr(scheduler, part.name) for part in dataclasses.fields(scheduler) if part.init}
    assert rows(QueryScheduler(**state)) == rows(scheduler)

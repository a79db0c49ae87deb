import pytest

from game.ai.params import describe
from game.ai.query import QueryScheduler, explain, sections, winner_thresholds, with_values
from tests.ai.query.stage import RINGS, TESTS, field, query, run


def test_thresholds_of_numbers_switches_and_weights():
    world, asked = field((30.5, 20.5)), query(RINGS, *TESTS[:2])
    marks = winner_thresholds(asked, world, 0, "distance.preferred", runs=40)
    assert [mark.winner[0] for mark in marks] == [23, 24, 25, 26]
    assert [mark.value for mark in marks] == pytest.approx([0.125, 0.375, 0.625, 0.875], abs=0.02)
    assert winner_thresholds(asked, world, 0, "angle.invert")[0].winner[0] < 20
    assert winner_thresholds(asked, world, 0, "switch_margin") == []
    assert winner_thresholds(asked, world, 0, "distance.min")
    marks = winner_thresholds(asked, world, 0, "angle.weight")
    assert marks
    for value, winner in marks:
        before, after = (explain(with_values(asked, {"angle.weight": at}), world, 0) for at in (value - 0.05, value))
        assert before.points[before.best].at != after.points[after.best].at == winner


@pytest.mark.parametrize("spot", [(27, 29), (20.5, 20.5)])
def test_every_mark_of_every_key_names_the_true_winner(spot):
    world, scheduler = field(spot, (25, 25)), QueryScheduler()
    asked = query(RINGS | {"rings": 3}, *TESTS[:2], {"test": "spacing"})
    for querier in (1, 0):
        scheduler.request(querier, "q", 1)
    run(scheduler, world, {"q": asked})
    keys = [prefix + param.name for prefix, _, params in sections(asked) for param in describe(type(params))]
    marks = [(key, *mark) for key in keys for mark in winner_thresholds(asked, world, 0, key, scheduler, "q", runs=6)]
    assert len(marks) > 30
    for key, value, winner in marks:
        seen = explain(with_values(asked, {key: value}), world, 0, scheduler, "q")
        assert winner == (None if seen.best is None else seen.points[seen.best].at), key

import pytest

from game.ai.space import Lamp
from tests.ai.query.stage import drawn, field, scores


def test_sight_cover_and_light():
    world = drawn("P.=..#. a......")
    world.ambient, world.lamps = 0.0, [Lamp((0.5, 0.5), 4)]
    top = [(1.5, 0.5), (3.5, 0.5), (4.5, 0.5), (6.5, 0.5)]
    assert [scores(world, {"test": "line_of_sight"})[at] for at in top] == [1, 1, 1, 0]
    assert [scores(world, {"test": "cover", "depth": 1})[at] for at in top] == [0, 1, 0, 1]
    assert [scores(world, {"test": "light"})[at] for at in top] == [0.75, 0.25, 0, 0]


@pytest.mark.parametrize("others", [0, 30])
def test_lines_of_fire_leave_out_the_queriers_own(others):
    world = field((20.5, 15.5), (10.5, 20.5), *[(40, n) for n in range(others)])
    for querier in world.queriers:
        querier.aim = (20.5, 20.5) if querier.at[0] < 40 else (41, 0)
    places = [(15.5, 20.5), (20.5, 18.5), (12.5, 23.5), (22.5, 23.5)]
    assert [scores(world, {"test": "line_of_fire"})[at] for at in places] == [0, 1, 1, 1]
    assert [scores(world, {"test": "line_of_fire", "crossing": True})[at] for at in places] == [0, 1, 0, 1]

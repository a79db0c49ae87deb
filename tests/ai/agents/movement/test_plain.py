import pytest

from game.ai.agents.movement import goals, navigation, plain
from game.bench.worlds import circling, hunt
from game.records.terrain import WATER


def test_arrays_move_everyone_just_as_the_plain_version_does(monkeypatch):
    start = hunt(14, side=24, spread=24)
    bodies = start.world.agents.bodies
    for column in range(5, 11):
        start.world.agents.grid.set(column, 9, WATER)
    bodies.frozen[0] = True
    bodies.radius[1] = 0.9
    for row in range(2, 6):
        bodies.place(row, bodies.at(0))
        bodies.knock_back(row, 0.1 * row, -0.2)
    hashes = []
    for few in (1000, 0):
        monkeypatch.setattr(plain, "FEW", few)
        monkeypatch.setattr(navigation, "_FEW", few)
        game = start.copy()
        for _ in range(300):
            game.step(circling(game))
        hashes.append(game.hash())
    assert hashes[0] == hashes[1] != start.hash()


def test_a_crowd_is_shown_the_same_goals_where_none_is_out_of_reach(monkeypatch):
    game = hunt(14, side=24, spread=24)
    for _ in range(40):
        game.step()
    monkeypatch.setattr(goals, "_bring_within_reach", lambda agents, goals: None)
    few = goals.shown_goals(game.world.agents)
    rows, x, y = goals.crowd_goals(game.world.agents)
    assert len(few) > 5
    assert list(few) == rows.tolist()
    assert [x for x, _ in few.values()] == pytest.approx(x)
    assert [y for _, y in few.values()] == pytest.approx(y)

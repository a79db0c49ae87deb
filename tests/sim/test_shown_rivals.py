from game.bench.worlds import battle
from game.records.thoughts import FIRST_RIVAL
from game.sim import shown_rivals
from game.sim.shown_minds import thoughts_of


def test_arrays_show_the_same_rivals_as_the_plain_version(monkeypatch):
    game = battle(6)
    for row in range(12):
        game.world.agents.bodies.place(row, (45.5 + row % 4 * 1.5, 45.5 + row // 4 * 1.5))
    for _ in range(90):
        game.step_unseen()
    shown = []
    for few in (1000, 0):
        monkeypatch.setattr(shown_rivals, "_FEW", few)
        thoughts = thoughts_of(game.world)
        shown.append((thoughts.columns.tolist(), thoughts.values.tolist()))
    assert shown[0] == shown[1]
    assert thoughts.columns[FIRST_RIVAL + 1].any()

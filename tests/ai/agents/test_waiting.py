from dataclasses import replace

import numpy as np
import pytest
from msgspec.structs import replace as changed

from game.ai.agents.waiting import longest_wait, ticks_waited
from game.ai.budgets import Budgets
from game.bench.waits import Waits
from game.replay import Replay
from game.runner.replaying import Resimulation
from game.runner.session import Session
from tests.replay.games import hall_session, record
from tests.staging import hunter, room, staged, tree

ASKING = '<Repeat num_cycles="-1"><ForceSuccess><RunQuery query="surround" claim="false"/></ForceSuccess></Repeat>'


def waits(budgets, body):
    """As (tick, enemy), for thirty in a row that leads away from the player. The first five are close."""
    enemies = [hunter(f"e{n}", (3.0 + n, 1.5)) for n in range(30)]
    game = staged(*enemies, rows=room(40, 3), at=(1.5, 1.5), files=tree(body))
    agents = game.world.agents
    agents.budgets = budgets
    found = []
    for _ in range(90):
        game.step()
        found.append(ticks_waited(agents, game.world.tick))
        assert longest_wait(agents, game.world.tick) == found[-1].max()
    return np.array(found)


def test_a_tight_budget_stretches_to_keep_every_deadline():
    budgets = Budgets(close_wait=2, wait=20, reactions=1, trees=1, query_points=1, batch_points=15_000)
    for body in ('<Sleep msec="50"/>', ASKING):
        waited = waits(budgets, body)
        assert waited[:, :5].max() <= 2 and 5 < waited.max() <= 20


def test_a_wait_that_the_most_cannot_keep_is_reported():
    assert waits(Budgets(wait=5, trees=1, most_trees=1), "<AlwaysSuccess/>").max() >= 25


def test_nobody_waits_while_there_is_room():
    assert not waits(Budgets(trees=30), "<AlwaysSuccess/>").any()


def test_a_replay_is_simulated_with_the_budgets_that_it_was_recorded_with(tmp_path):
    launch = hall_session(tmp_path, seconds=1).launch
    budgets = Budgets(reactions=1, trees=1, most_trees=1)
    frames = record(Session(replace(launch, setup=changed(launch.setup, budgets=budgets))), tmp_path / "r", {})
    game = Resimulation(Replay(tmp_path / "r")).game_at(0)
    assert game.setup.budgets == game.world.agents.budgets == budgets != launch.setup.budgets
    assert len(frames) > 1


def test_only_the_front_rank_thinks_at_the_rate_of_close_quarters():
    enemies = [hunter(f"e{n}", (x, 1.5), frozen=True) for n, x in enumerate((5.5, 2.5, 4.5, 3.5, 9.5))]
    game = staged(*enemies, rows=room(20, 3), at=(1.5, 1.5), files=tree("<AlwaysSuccess/>"))
    game.world.agents.budgets = Budgets(front_rank=2)
    measured = Waits(game)

    def ticks_in_a_second():
        times = []
        for _ in range(90):
            game.step()
            measured()
            times.append([mind.brain.now for mind in game.world.agents.minds])
        return (np.diff(times[29:], axis=0) > 0).sum(axis=0).tolist()

    assert ticks_in_a_second() == [4, 12, 4, 12, 4]
    game.world.agents.bodies.kill(1)
    assert ticks_in_a_second() == [4, 0, 12, 12, 4]
    assert (measured.longest_close, measured.longest_gap_close) == (0, 14 / 60)


@pytest.mark.parametrize(("crowds", "ticks"), [((3, 4), 4), ((2, 3), 8), ((1, 2), 12)])
def test_the_more_are_fighting_the_less_often_they_sense(monkeypatch, crowds, ticks):
    monkeypatch.setattr("game.ai.agents.schedule._FIGHTING_CROWDS", crowds)
    enemies = [hunter(f"e{n}", (3.5 + n, 1.5), frozen=True) for n in range(3)]
    game = staged(*enemies, rows=room(20, 3), at=(1.5, 1.5), files=tree("<AlwaysSuccess/>"))
    checked = []
    for _ in range(73):
        game.step()
        checked.append(game.world.agents.beliefs.checked_at[0])
    assert np.count_nonzero(np.diff(checked[24:])) == 48 / ticks

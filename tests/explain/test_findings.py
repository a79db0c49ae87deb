import dataclasses

import numpy as np
import pytest
from msgspec.structs import replace

from game.records.snapshot import POSE, X
from game.records.thoughts import GOAL_X, GOAL_Y, Thought
from game.replay import FaultFinder


@pytest.fixture
def findings(recorded):
    def find(thoughts=None, pose="idle", speed=0, ticks=420):
        """Enemy `a`, with a goal far off, and the thought `thoughts[tick]`."""
        finder, first = FaultFinder(), recorded[1][0]
        for tick in range(1, ticks + 1):
            crowd, minds = np.array(first.snapshot.enemies.columns), np.array(first.thoughts.columns)
            crowd[POSE], minds[GOAL_X, 0], minds[GOAL_Y, 0] = 0, 90_000, 0
            crowd[POSE, 0], crowd[X, 0] = first.snapshot.enemies.poses.index(pose), tick * speed
            changes = (Thought(tick, 0, **thoughts[tick]),) if tick in (thoughts or {}) else ()
            seen = replace(
                first.snapshot, tick=tick, enemies=dataclasses.replace(first.snapshot.enemies, columns=crowd)
            )
            felt = dataclasses.replace(first.thoughts, columns=minds, changes=changes)
            finder.take(dataclasses.replace(first, snapshot=seen, thoughts=felt))
        return [(found.fault, found.enemy, found.start, found.end) for found in finder.findings]

    return find


def query(at):
    return {"what": "query", "name": "surround", "at": at, "nodes": (4,)}


def test_running_on_the_spot_is_stuck_but_waiting_and_running_are_not(findings):
    assert findings(pose="run") == [("stuck", "a", 15, 420)]
    assert findings(pose="run", speed=20) == findings(pose="idle") == []


def test_being_blocked_again_and_again_is_stuck(findings):
    blocked = {"what": "goal", "detail": "blocked", "at": (1.0, 1.0)}
    assert findings({10: blocked}) == []
    assert findings({10: blocked, 100: blocked, 190: blocked}) == [("stuck", "a", 10, 190)]


def test_going_back_and_forth_is_dithering_but_moving_on_is_not(findings):
    assert findings({20 * n: query((n % 2 * 3.0, 1.0)) for n in range(1, 8)}) == [("dithering", "a", 60, 140)]
    assert findings({20 * n: query((n * 3.0, 1.0)) for n in range(1, 8)}) == []
    assert findings({20 * n: {"what": "target", "name": "xy"[n % 2]} for n in range(1, 6)}) == [
        ("dithering", "a", 60, 100)
    ]
    assert findings({20 * n: {"what": "target", "name": "xy"[n % 2]} for n in range(1, 4)}) == []


def test_a_query_that_keeps_finding_nothing(findings):
    assert findings({10 * n: query(None) for n in range(1, 6)}, ticks=100) == [("no point", "a", 10, 50)]
    assert findings({15: query(None)}) == [("no point", "a", 15, 420)]
    assert findings({15: query(None), 16: {"what": "branch", "nodes": (9,)}}) == []
    assert findings({10 * n: query((1.0, 1.0) if n % 3 == 0 else None) for n in range(1, 10)}) == []

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from game.records.input import SHOOT, make_input
from game.records.setup import EnemyStart
from game.records.trace import trace_line
from tests.staging import hunter, play, staged

ROOT = Path(__file__).resolve().parents[2]
FIRING = make_input((0.3, 0.2), (3, 1), buttons=SHOOT)


def test_the_same_seed_gives_the_same_hash_in_every_process():
    def run(seed, **env):
        command = [sys.executable, "run.py", "sim", "--level", "levels/outpost.tmx", "--enemies", "60", "--json"]
        command += ["--bot", "fighter", "--seconds", "5", "--seed", seed]
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | env))["hash"]

    simd = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    first = run("3", PYTHONHASHSEED="1")
    assert run("3", PYTHONHASHSEED="2", NPY_DISABLE_CPU_FEATURES=simd) == first
    assert run("4", PYTHONHASHSEED="1") != first


@settings(max_examples=4)
@given(st.integers(0, 150))
def test_a_copy_plays_on_exactly_as_the_original_and_shares_nothing_with_it(ticks):
    game = staged(*[EnemyStart(hunts="p")] * 14)
    play(game, ticks, FIRING)
    twin, before = game.copy(), game.hash()
    ahead = [trace_line(frame) for frame in play(game, 90, FIRING)]
    assert twin.hash() == before != game.hash()
    assert [trace_line(frame) for frame in play(twin, 90, FIRING)] == ahead
    assert twin.hash() == game.hash()


def test_explaining_and_peeking_change_nothing():
    watched, alone = (staged(hunter(), hunter("b", hunts=None, at=(1.5, 1.5), facing=(-1, 0))) for _ in range(2))
    for _ in range(40):
        watched.step(), alone.step(), watched.peek()
        for row in (0, 1):
            assert watched.explain(row, "surround").best is not None
    assert watched.hash() == alone.hash()


def test_whole_numbers_hash_alike_as_integers_and_as_floats():
    assert staged(hunter(at=(4, 5)), at=(9, 7)).hash() == staged(hunter(at=(4.0, 5.0)), at=(9.0, 7.0)).hash()

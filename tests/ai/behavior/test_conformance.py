"""`cases.jsonl` records what BehaviorTree.CPP 4.10.0 did with small trees: on each of 8 ticks, the top node's status,
what the scripted leaves logged, and the main blackboard."""

import doctest
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import game.ai.behavior
from game.ai.behavior import Brain, DryRun, TreeFile
from game.bench.trees import SENTRY, as_py_trees
from tests.ai.behavior.helpers import NODES

ROOT = Path(__file__).resolve().parents[3]


def test_every_recorded_case():
    cases = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]
    assert len(cases) >= 328
    for case in cases:
        file = TreeFile.from_text(case["xml"])
        brain = Brain(file.build(NODES))
        for expected in case["ticks"]:
            agent = DryRun()
            status = brain.tick(agent, 0.0)
            board = {key: value for key, value in brain.blackboard.items() if "/" not in key}
            got = {"status": status.name, "events": agent.events, "blackboard": board}
            assert got == {"blackboard": {}} | expected, case["id"]
        assert brain.take_faults() == (), case["id"]
        # Some cases switch on a key that nothing writes, on purpose.
        assert all(problem.message.startswith("Switch") for problem in file.check(NODES)), case["id"]


def test_the_benchmark_gives_py_trees_the_same_work():
    pytest.importorskip("py_trees")
    tree = TreeFile.from_text(SENTRY).build(NODES)
    brain, rival = Brain(tree), as_py_trees(tree)
    for _ in range(500):
        rival.tick_once()
        assert brain.tick(DryRun(), 0.0).name == rival.status.name
        leaves = [node.name for node in rival.iterate() if not node.children and node.status.name == "RUNNING"]
        assert [tree.outline[index].name for index in brain.running()] == leaves


def test_the_package_docstring_runs():
    failed, attempted = doctest.testmod(game.ai.behavior)
    assert attempted and not failed


def test_the_documented_example_runs_on_a_copy_of_the_library(tmp_path):
    example = (ROOT / "docs/examples/custom_node.py").read_text(encoding="utf-8")
    assert example in (ROOT / "docs/trees.md").read_text(encoding="utf-8")
    shutil.copytree(ROOT / "game/ai", tmp_path / "lifted", ignore=shutil.ignore_patterns("senses", "query", "space"))
    barred = "import sys; sys.modules.update(game=None, pygame=None)\n"
    (tmp_path / "example.py").write_text(barred + example.replace("game.ai", "lifted"))
    done = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "..***..***..*..."

import json

import pytest

from game.cli import main
from tests.replay.games import write_hall


@pytest.fixture
def run(capsys):
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


def test_compare_tells_a_real_change_from_none(run, tmp_path):
    blind = ("--set", "enemies.stalker.sight.enabled=false")
    code, out, _ = run("compare", write_hall(tmp_path, seconds=1.4), *blind, "--seeds", 3, "--json")
    metrics = json.loads(out)["metrics"]
    detection = metrics["time_to_detection"]
    assert code == 0 and detection["changed"]["mean"] == 1.4 and detection["difference"]["interval"][0] > 0
    assert not detection["within_noise"] and metrics["target_switches"]["within_noise"]
    assert run("compare", tmp_path / "hall.toml", "--seeds", 3)[0] == 2
    assert run("compare", tmp_path / "hall.toml", *blind, "--seeds", 0)[0] == 2

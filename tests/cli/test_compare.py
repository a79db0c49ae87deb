import json

import pytest
from PIL import Image

from game.cli import main
from game.runner.experiments.workers import Workers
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


def test_changed_files_win_over_a_scenarios_own(run, tmp_path):
    for folder, sight in (("own", "range = 10"), ("mended", "enabled = false")):
        (tmp_path / folder / "enemies").mkdir(parents=True)
        (tmp_path / folder / "trees").mkdir()
        (tmp_path / folder / "enemies/stalker.toml").write_text(f'tree = "still.xml"\n[sight]\n{sight}')
        still = '<root BTCPP_format="4"><BehaviorTree ID="T"><Sleep msec="9000"/></BehaviorTree></root>'
        (tmp_path / folder / "trees/still.xml").write_text(still)
    hall = write_hall(tmp_path, seconds=1.4)
    hall.write_text('assets = "own"' + hall.read_text())
    _, out, _ = run("compare", hall, "--changed-assets", tmp_path / "mended", "--seeds", 1, "--json", "--processes", 1)
    detection = json.loads(out)["metrics"]["time_to_detection"]
    assert detection["baseline"]["mean"] < detection["changed"]["mean"] == 1.4


def test_a_sweep_measures_each_step_and_draws_them(run, tmp_path):
    sweep = "--sweep enemies.stalker.sight.range=1..13 --steps 3 --seeds 2 --processes 1 --measure time_to_detection"
    _, out, _ = run("compare", write_hall(tmp_path, 1.4), *sweep.split(), "--json", "--plot", tmp_path / "plot.png")
    steps = json.loads(out)["steps"]
    times = [step["metrics"]["time_to_detection"]["mean"] for step in steps]
    assert [step["value"] for step in steps] == [1, 7, 13] and times[0] == 1.4 > times[2]
    with Image.open(tmp_path / "plot.png") as plot:
        assert len(plot.getcolors(1 << 16)) > 20


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--sweep enemies.stalker.body.run=4..4", "is empty"),
        ("--sweep enemies.stalker.body.run=1..2 --steps 1", "use 2 up to"),
        ("--sweep enemies.stalker.body.run=1..2 --plot plot.svg", "ends in .png"),
        ("--sweep enemies.stalker.body.run=1..2 --measure pincer", "did you mean 'pincers'"),
        ("--set enemies.stalker.body.run=1 --plot plot.png", "goes with --sweep"),
        ("--set enemies.stalker.body.run=1 --kind stalkers", "did you mean 'stalker'"),
        ("--changed-assets nowhere", "nowhere"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(run, tmp_path, monkeypatch, words, message):
    monkeypatch.delattr(Workers, "submit")
    code, out, err = run("compare", write_hall(tmp_path), *words.split())
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err

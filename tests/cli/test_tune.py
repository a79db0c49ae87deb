import json
import shutil
from concurrent.futures import Future

import pytest

from game.cli import main, tune
from game.content.disk import DATA_ROOT
from game.runner.experiments.workers import Workers
from tests.replay.games import write_hall

BLIND = "enemies.stalker.sight.enabled"


def play_here(_workers, function, *arguments):
    game = Future()
    game.set_result(function(*arguments))
    return game


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """In a hall where a stalker sees the player within 1.4 s. Its file is a copy, so that it can be saved."""
    monkeypatch.setattr(Workers, "submit", play_here)  # Starting a process takes longer than these games.
    (tmp_path / "own/enemies").mkdir(parents=True)
    shutil.copy(DATA_ROOT / "assets/enemies/stalker.toml", tmp_path / "own/enemies")

    def command(words, more=""):
        hall = write_hall(tmp_path, seconds=1.4, more=more)
        code = main(["tune", str(hall), "--assets", str(tmp_path / "own"), *words.split()])
        return code, *capsys.readouterr()

    return command


def test_met_goals_are_saved_in_the_file_that_holds_the_key(run, tmp_path):
    code, out, _ = run(f"--vary {BLIND} --goal time_to_detection>=1.4 --games 10 --save --json")
    answer = json.loads(out)
    assert (code, answer["met"], answer["set"]) == (0, True, {BLIND: False})
    assert answer["metrics"]["time_to_detection"]["baseline"]["mean"] < 1.4
    assert "enabled = false" in (tmp_path / "own/enemies/stalker.toml").read_text(encoding="utf-8")


def test_a_key_that_the_scenario_sets_is_saved_there(run, tmp_path):
    run(f"--vary {BLIND} --goal time_to_detection>=1.4 --games 10 --save", more=f'\n[set]\n"{BLIND}" = true\n')
    assert f'"{BLIND}" = false' in (tmp_path / "hall.toml").read_text()


def test_missed_goals_are_said_plainly_and_save_nothing(run, tmp_path):
    code, out, err = run(f"--vary {BLIND} --goal time_to_detection>=9 --games 10 --save")
    assert code == 1 and "NOT met" in out and f"--set {BLIND}=false" in out and "Nothing was saved" in err
    assert "enabled = false" not in (tmp_path / "own/enemies/stalker.toml").read_text(encoding="utf-8")


def test_an_interrupt_gives_the_best_so_far(run, monkeypatch):
    def until_the_confirmation(workers, worlds, *rest):
        if len(worlds) == 2:
            raise KeyboardInterrupt
        return play_worlds(workers, worlds, *rest)

    play_worlds = tune.play_worlds
    monkeypatch.setattr(tune, "play_worlds", until_the_confirmation)
    code, out, _ = run(f"--vary {BLIND} --goal time_to_detection>=1.4 --games 10 --json")
    answer = json.loads(out)
    assert (code, answer["met"], answer["interrupted"], answer["set"]) == (130, False, True, {BLIND: False})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--goal pincer>=1", "did you mean 'pincers'"),
        ("--goal pincers=1", "a goal is"),
        ("--goal pincers>=nan", "a number or 'baseline'"),
        ("--vary enemies.stalker.body.run=8..2", "is empty"),
        ("--vary queries.surround.points.rings=1.2..1.8", "two whole numbers"),
        ("--vary enemies.stalker.body.run=1..99", "past its limits"),
        ("--vary enemies.stalker.body.run=fast", "two numbers"),
        ("--vary enemies.stalker.body.rnu", "did you mean 'run'"),
        ("--vary enemies.stalker.look.colour", "cannot be varied"),
        ("--vary enemies.stalker.body", "cannot be varied"),
        ("--vary queries.surround.fallback", "cannot be varied"),
        ("--vary queries.surround.angle.invert=0..1", "takes no range"),
        (f"--vary {BLIND.upper()}", "given twice"),
        ("--games 3", "use 8 up to"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(run, monkeypatch, words, message):
    monkeypatch.delattr(Workers, "submit")
    code, out, err = run(f"--vary {BLIND} --goal pincers>=1 {words}")
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err

import json
import shutil

import pytest

from game.cli import main
from tests.replay.games import rewrite, without_keyframes, write_hall


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    scenario = write_hall(folder, seconds=3)
    assert main(["sim", str(scenario), "--record", f"{folder}/r", "--trace", f"{folder}/live.jsonl"]) == 0
    return folder / "r"


@pytest.fixture
def run(run_command):
    return run_command


def test_the_trace_is_the_live_one_byte_for_byte(game, run, tmp_path):
    assert run("replay", game, "--trace", tmp_path / "t", "--verify")[0] == 0
    assert (tmp_path / "t").read_bytes() == game.with_name("live.jsonl").read_bytes()


def test_forks(game, run, tmp_path):
    assert run("replay", game, "--fork", 1, "--json", "--trace", tmp_path / "t")[:2] == (0, '{"first_change": null}\n')
    assert (tmp_path / "t").read_bytes() == game.with_name("live.jsonl").read_bytes()
    change = ("--set", "queries.surround.angle.invert=true")
    found = json.loads(run("replay", game, "--fork", 0.1, *change, "--record", tmp_path / "f", "--json")[1])
    assert set(found["first_change"]) == {"tick", "enemy", "was", "now"} and found["first_change"]["tick"] > 6
    assert run("replay", tmp_path / "f", "--verify")[0] == 0


def test_after_the_rules_change_it_can_be_read_but_says_why_it_cannot_be_simulated(game, run, tmp_path):
    def outdate(head):
        head["files"]["enemies/stalker.toml"] = b"wings = 2\n" + head["files"]["enemies/stalker.toml"]

    old = rewrite(game, tmp_path / "old", b"HEAD", outdate)
    code, out, _ = run("replay", old, "--trace", tmp_path / "t", "--why", "A", "--at", 2, "--findings")
    assert code == 0 and "saw hero" in out and "no likely faults" in out
    assert run("replay", old, "--scenario", tmp_path / "s.toml", "--at", 1)[0] == 0
    code, _, err = run("replay", old, "--fork", 1)
    assert code == 0 and "this version's own take their place" in err
    for action in (["--verify"], ["--fork", 1]):
        code, _, err = run("replay", without_keyframes(old), *action)
        assert code == 2 and "do not load any more" in err and "wings" in err

    different = rewrite(game, tmp_path / "old", b"HEAD", lambda head: head["setup"]["enemies"][1].update(health=0.5))
    code, _, err = run("replay", different, "--verify")
    assert code == 1 and "tick 1 " in err and "health of b" in err
    assert run("replay", without_keyframes(different), "--fork", 1)[0] == 2


def test_a_plugin_is_named_and_never_loaded(run, tmp_path):
    plugin = shutil.copy("docs/examples/custom_test.py", tmp_path / "mine.py")
    run("sim", write_hall(tmp_path, seconds=0.2), "--plugin", plugin, "--record", tmp_path / "r")
    code, _, err = run("replay", tmp_path / "r", "--verify")
    assert code == 2 and "needs --plugin mine.py" in err
    assert run("replay", tmp_path / "r", "--verify", "--plugin", plugin)[0] == 0


def test_a_moment_becomes_a_scenario_with_everyone_in_place(game, run, tmp_path):
    assert run("replay", game, "--scenario", tmp_path / "s.toml", "--at", 2)[0] == 0
    staged = json.loads(run("sim", tmp_path / "s.toml", "--seconds", 0, "--json")[1])["final"]
    then = json.loads(game.with_name("live.jsonl").read_text().splitlines()[119])
    for group in ("players", "enemies"):
        assert [body["at"] for body in staged[group]] == [pytest.approx(body["at"], abs=0.05) for body in then[group]]


def test_bookmarks_and_a_cut_short_note(game, run, tmp_path):
    (tmp_path / "r").write_bytes(game.read_bytes()[:-400])
    code, _, err = run("replay", tmp_path / "r", "--bookmark", "look here", "--at", 1.5)
    assert code == 0 and "cut short at 1.67 s" in err
    code, out, _ = run("replay", tmp_path / "r", "--info", "--verify")
    assert code == 0 and "bookmark at 1.50 s: look here" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--why nobody --at 1", "no enemy called 'nobody'"),
        ("--why a --at 99", "after the end, at 3.00 s"),
        ("--fork 99", "after the end"),
        ("--fork 1 --set enemies.stalker.sight.rnage=1 --record SELF.new", "did you mean 'range'"),
        ("--verify --set a=1", "--set goes with --fork"),
        ("--bookmark hello", "needs --at"),
        ("--trace SELF", "the replay itself"),
        ("--fork 1 --record SELF", "the replay itself"),
    ],
)
def test_bad_requests_get_one_message_and_write_nothing(game, run, words, message):
    before = game.read_bytes(), set(game.parent.iterdir())
    code, out, err = run("replay", game, *words.replace("SELF", str(game)).split())
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err
    assert (game.read_bytes(), set(game.parent.iterdir())) == before


def test_why_not_see_and_hear(run, game):
    def asked(*words):
        return json.loads(run("replay", game, "--why-not", *words, "--json")[1])

    assert [asked("A", "--see", "Hero", "--at", at)["reason"] for at in (0.1, 0.9)] == ["noticing", None]
    assert asked("b", "--see", "a", "--at", 0.1)["reason"] == "range"
    assert "did not hear hero's steps" in asked("b", "--hear", "--at", 2)["text"]


def test_why_not_do_counts_alike_from_the_track_alone(run, game, monkeypatch):
    questions = ("b", "--do", "bite", "--from", 0.5, "--to", 1.5), ("a", "--see", "hero", "--at", 1)
    simulated, seen = (json.loads(run("replay", game, "--why-not", *words, "--json")[1]) for words in questions)
    monkeypatch.setattr("game.runner.game.step", lambda world, *_: setattr(world, "tick", world.tick + 1))
    read, guessed = (json.loads(run("replay", game, "--why-not", *words, "--json")[1]) for words in questions)

    (blocker,) = simulated["blocked_by"]
    assert (blocker["node"], blocker["file"], blocker["times"]) == ("ScriptCondition", "trees/stalker.xml", 61)
    assert "alert is '" in blocker["values"]
    assert read["blocked_by"] == [blocker]
    assert "cannot be simulated" in read["text"]
    assert guessed == seen


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--why-not", "a"], "needs one of --see"),
        (["--do", "bite"], "--do goes with --why-not"),
        (["--why-not", "a", "--do", "bitte"], "did you mean 'bite'"),
        (["--why-not", "a", "--see", "hiro"], "did you mean 'hero'"),
        (["--why-not", "z", "--do", "bite"], "no enemy called 'z'"),
        (["--why-not", "a", "--do", "bite", "--at", 1], "give --from and --to"),
        (["--why-not", "a", "--do", "bite", "--from", 2, "--to", 1], "before --from"),
    ],
)
def test_a_bad_question_is_refused(run, game, words, message):
    code, _, error = run("replay", game, *words)
    assert (code, message in error) == (2, True), error

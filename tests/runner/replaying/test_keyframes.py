import json
import math
import os
import random
from pathlib import Path

import msgspec
import numpy as np
import pytest

from game.ai.problems import BadInput
from game.cli import main
from game.records.commands import SetValue
from game.records.trace import trace_line
from game.replay import Replay
from game.runner.replaying import Fork, Recording, Resimulation, stretch, verify
from game.sim import state
from tests.replay.games import hall_session, plain, record, rewrite, without
from tests.replay.sample import TRACED

SAMPLE = Path(__file__).parents[2] / "replay" / "version-2.replay"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    """Keyframes after ticks 1 and 200, with a value changed between them."""
    folder = tmp_path_factory.mktemp("keyframes")
    record(hall_session(folder, seconds=4.5), folder / "r", {30: [SetValue("enemies.stalker.body.run", 3.5)]})
    return folder / "r"


@pytest.fixture
def later_release(monkeypatch):
    """Code that plays any fight differently."""
    monkeypatch.setattr("game.ai.agents.schedule._SENSE_EVERY", np.array([3, 11, 31]))


def spoilt(path, target, change):
    """With its last keyframe changed, and no hash to give that away."""
    return without(rewrite(path, target, b"WRLD", change, -1), target, lambda block: block.kind == b"HASH")


def agents(keyframe):
    return keyframe["state"]["floor"]["agents"]


def test_a_tick_is_reached_from_the_keyframe_before_it(path, monkeypatch):
    played, play = [], stretch.play
    monkeypatch.setattr(stretch, "play", lambda game, frame: played.append(frame.tick) or play(game, frame))
    again = Resimulation(Replay(path))
    game = again.game_at(270)
    assert played == list(range(201, 271)) and not again.warnings
    assert game.hash() == again.replay.hashes[270] and game.overrides == {"enemies.stalker.body.run": 3.5}


def test_a_fork_from_a_keyframe_has_the_same_frames_and_thoughts(path):
    fork = Fork(Resimulation(Replay(path)), 200)
    while not fork.finished:
        assert plain(fork.step())[:5] == plain(fork.original)[:5]


def column(owner, name, *values):
    return lambda keyframe: owner(keyframe)["arrays"].update({name: np.array(values).tobytes()})


BAD = {
    "is too large": lambda keyframe: agents(keyframe)["bodies"].update(count=1 << 23),
    "disagree on the number": lambda keyframe: agents(keyframe)["names"].append("ghost"),
    "Bodies.x is out of range": column(lambda keyframe: agents(keyframe)["bodies"], "x", 1e300, 2.0),
    "target is out of range": column(lambda keyframe: agents(keyframe)["perception"]["beliefs"], "target", 7, 0),
    "not in its tree": lambda keyframe: agents(keyframe)["minds"]["items"][0]["brain"].update(leaves=[-1]),
    "not the level's size": lambda keyframe: agents(keyframe)["grid"].update(width=11),
    "not of that moment": lambda keyframe: keyframe["state"].update(tick=7),
    "of version 99": lambda keyframe: keyframe.update(version=99),
    "larger than the limit": lambda keyframe: keyframe.update(padding=bytes(3 << 20)),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_keyframe_is_passed_over(path, tmp_path, cause):
    again = Resimulation(Replay(spoilt(path, tmp_path / "r", BAD[cause])))
    again.reach(200, 0)
    assert again.start_before(200) == 1
    assert "keyframe at 3.33 s is passed over" in again.warnings[0] and cause in again.warnings[0]


def test_a_keyframe_that_lies_is_caught_by_its_hash_and_by_verify(path, tmp_path):
    def lie(keyframe):
        keyframe["state"]["rng"]["state"] = 1

    again = Resimulation(Replay(rewrite(path, tmp_path / "r", b"WRLD", lie, -1)))
    assert again.game_at(200).hash() == again.replay.hashes[200] and "its hash" in again.warnings[0]
    assert verify(Replay(spoilt(path, tmp_path / "r", lie))) == (
        200,
        "its keyframe: it is not the world that the input leads to",
    )


def test_nonsense_anywhere_in_a_keyframe_is_refused_or_harmless(tmp_path):
    dice, refused = random.Random(3), 0
    tries = int(os.environ.get("OUTFLANK_KEYFRAME_TRIES", "25"))
    nonsense = [-1, -9, 0, 99, 1 << 40, math.inf, 1e300, -1e9, "x", [], [1 << 40, 5], [9e4, -9e4], None]

    def places(value):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            if key != "$":
                yield value, key
                yield from places(value[key]) if isinstance(value[key], dict | list) else ()

    def spoil(keyframe):
        owner, key = dice.choice(list(places(keyframe)))
        numbers = np.array([dice.choice([-9, 99, 9e4, -9e4, 9e9])]).astype(dice.choice(["<f8", "<i8"]))
        is_column = isinstance(owner[key], bytes) and len(owner[key]) >= 8
        owner[key] = numbers.tobytes() + owner[key][8:] if is_column else dice.choice(nonsense)

    for _ in range(tries):
        again = Resimulation(Replay(spoilt(SAMPLE, tmp_path / "r", spoil)))
        again.reach(200, 0)
        try:
            fork = Fork(again, 200) if again.start_before(200) == 200 else None
            for _ in range(20 if fork else 0):
                fork.step()
            refused += not (fork and fork.game.explain(0, "surround"))
        except BadInput as error:
            refused += 1
            assert "cannot go on from the keyframe" in str(error)
    assert 0 < refused < tries


@pytest.mark.parametrize("odd", [object(), msgspec.defstruct("Own", ["size"], frozen=True)(3)])
def test_a_world_that_cannot_be_saved_is_recorded_without_keyframes(tmp_path, odd):
    session = hall_session(tmp_path)
    session.game.world.agents.minds[0].brain.put("odd", odd)
    with Recording(session, tmp_path / "r") as recording:
        for _ in range(5):
            session.advance()
    replay = Replay(tmp_path / "r")
    assert not recording.problem and replay.last_tick == 5 and not replay.keyframes


def test_a_later_release_forks_from_the_nearest_keyframe_and_says_so(path, later_release, tmp_path, capsys):
    assert verify(Replay(path))
    change = ["--set", "enemies.stalker.body.run=1", "--record", str(tmp_path / "f")]
    assert main(["replay", str(path), "--fork", "4", "--json", *change]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["from_keyframe"] == 200 and "forking from the keyframe at 3.33 s" in err
    fork = Replay(tmp_path / "f")
    assert fork.head.forked_at == 200 and fork.last_tick == 270 and list(fork.commands) == [30, 241]


def test_an_enemy_whose_tree_has_changed_starts_it_again_and_keeps_what_it_knew(path, tmp_path):
    def edit(head):
        head["files"]["trees/stalker.xml"] = b'<root><BehaviorTree ID="%s"><LookAround/></BehaviorTree></root>' % name

    name = Resimulation(Replay(path)).game_at(1).rules.kinds["stalker"].tree.name.encode()
    again = Resimulation(Replay(rewrite(path, tmp_path / "r", b"HEAD", edit)))
    again.reach(240)
    fork = Fork(again, again.fork_start(240))
    line = [trace_line(fork.step()) for _ in range(20)][-1]["enemies"][0]
    assert fork.start == 200 and not again.warnings and line["target"] == "hero" and line["goal"] is None


def test_a_keyframe_of_an_older_state_is_migrated(path, tmp_path, monkeypatch):
    def outdate(keyframe):
        keyframe["version"] -= 1
        keyframe["state"]["clock"] = keyframe["state"].pop("tick")

    migrations = {state.STATE_VERSION - 1: lambda old: old.update(tick=old.pop("clock"))}
    monkeypatch.setattr(state._SCHEMA, "_migrations", migrations)
    again = Resimulation(Replay(rewrite(path, tmp_path / "r", b"WRLD", outdate, -1)))
    assert again.game_at(210).frame.tick == 210 and again.start_before(210) == 200 and not again.warnings


def test_fields_that_a_later_release_has_dropped_do_not_cost_a_keyframe(path, tmp_path):
    def add(keyframe):
        keyframe["state"]["weather"] = {"$": "Weather"}
        agents(keyframe)["bodies"]["arrays"]["wings"] = bytes(16)

    again = Resimulation(Replay(rewrite(path, tmp_path / "r", b"WRLD", add, -1)))
    assert again.game_at(210).frame.tick == 210 and again.start_before(210) == 200 and not again.warnings


def test_a_gap_stops_a_fork_but_the_keyframe_at_its_end_starts_one(path, tmp_path):
    replay = Replay(without(path, tmp_path / "r", lambda block: (block.kind, block.number) == (b"TICK", 101)))
    again = Resimulation(replay)
    before = Fork(again, 95)
    while not before.finished:
        before.step()
    after = Fork(again, 230)
    after.record(tmp_path / "f")
    while not after.finished:
        after.step()
    assert before.frame.tick == 100 and after.first_change is None and not after.close()
    assert Replay(tmp_path / "f").gaps == [(101, 200)] and Replay(tmp_path / "f").last_tick == 270


def test_the_kept_replay_of_version_2_is_read_and_forked_from_its_keyframe():
    replay = Replay(SAMPLE)
    for tick, kept in zip(TRACED, json.loads(SAMPLE.with_suffix(".json").read_bytes()), strict=True):
        line = json.loads(json.dumps(trace_line(replay.frame(tick))))
        assert [enemy["at"] for enemy in line["enemies"]] == [enemy["at"] for enemy in kept["enemies"]]
        assert line["events"] == kept["events"]
    again = Resimulation(replay)
    again.reach(230)
    fork = Fork(again, again.fork_start(230))
    while not fork.finished:
        fork.step()
    assert fork.start >= 200 and not again.warnings and fork.frame.tick == 300
    assert trace_line(fork.frame)["enemies"][0]["target"] == "hero"

import pytest

from game.ai.problems import BadInput
from game.content.launch import WorldOptions, prepare
from game.records.bundle import Bundle
from game.records.commands import Hurt, Move, Reload, SetValue
from game.records.input import make_input
from game.replay import Replay, Timeline, why
from game.runner.replaying import Fork, Resimulation, stretch, verify
from game.runner.session import Session
from tests.replay.games import hall_session, plain, record, rewrite
from tests.staging import onto_open_stairs

RUN, STALKER = "enemies.stalker.body.run", "enemies/stalker.toml"


@pytest.fixture(scope="module")
def again(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    session = hall_session(folder, seconds=3, invulnerable="false")
    saved = Reload({STALKER: session.game.bundle.files[STALKER] + b"\n# Saved.\n"}, (RUN,))
    record(session, folder / "r", {140: [SetValue(RUN, 4.25)], 160: [saved]})
    return Resimulation(Replay(folder / "r"))


def finish(fork):
    while not fork.finished:
        fork.step()
    fork.close()
    return fork


@pytest.mark.parametrize("start", [0, 100, 130, 180])
def test_a_fork_with_no_change_is_identical(again, tmp_path, start):
    fork = Fork(again, start)
    fork.record(tmp_path / "f")
    assert finish(fork).first_change is None and fork.misfit is None
    copy = Replay(tmp_path / "f")
    assert list(map(plain, copy.frames())) == list(map(plain, again.replay.frames()))
    assert copy.hashes == again.replay.hashes and copy.frame(1).stage.level is copy.frame(180).stage.level
    assert why(copy.frame(180), copy.minds_at(180), 0) == why(fork.frame, fork.minds, 0)


def test_the_first_change_is_named_and_the_fork_is_a_replay(again, tmp_path):
    fork = Fork(again, 0)
    fork.record(tmp_path / "f")
    fork.change({"enemies.stalker.sight.enabled": False})
    change = finish(fork).first_change
    woke = next(frame.tick for frame in again.replay.frames() if frame.snapshot.enemies.columns[5, 0])
    assert (change.tick, change.enemy, change.what, change.now) == (woke, "a", "alert", "unaware")
    copy = Replay(tmp_path / "f")
    assert verify(copy) is None and copy.head.forked_at == 0 and copy.bookmarks[0].tick == woke
    with pytest.raises(BadInput, match="being forked"):
        Fork(again, 5).record(again.replay.path)


def test_what_it_sets_outlasts_later_slider_moves_and_reloads(again):
    fork = Fork(again, 130)
    fork.apply(SetValue(RUN, 2.5))
    assert finish(fork).values == {RUN: 2.5} and fork.game.rules.kinds["stalker"].body.run == 2.5

    fork = Fork(again, 130)
    run = fork.game.rules.kinds["stalker"].body.run
    fork.change({}, Bundle({STALKER: fork.game.bundle.files[STALKER].replace(b"run = %r" % run, b"run = 2.75")}))
    assert finish(fork).game.rules.kinds["stalker"].body.run == 2.75


def test_an_edited_tree_changes_a_branch_and_a_broken_one_is_named(again):
    tree = b'<root BTCPP_format="4"><BehaviorTree ID="T"><Sleep name="nap" msec="9000"/></BehaviorTree></root>'
    fork = Fork(again, 120)
    with pytest.raises(BadInput, match=r"mine/stalker.xml:1"):
        fork.change({}, Bundle({"trees/stalker.xml": tree[:40]}, {"trees/stalker.xml": "mine/stalker.xml"}))
    fork.change({}, Bundle({"trees/stalker.xml": tree}))
    change = finish(fork).first_change
    assert (change.tick, change.what, change.now) == (121, "branch", "nap (trees/stalker.xml:1)")


@pytest.mark.parametrize(("command", "cause"), [(Hurt("hero", 5.0), "is dead"), (Move("hero", (18.5, 1.5)), "is at")])
def test_it_marks_where_the_input_stops_fitting(again, command, cause):
    fork = Fork(again, 150)
    fork.apply(command)
    assert finish(fork).misfit.tick == 151 and f"hero {cause}" in fork.misfit.cause


def test_a_person_can_take_over_and_play_past_the_end(again, tmp_path):
    fork = Fork(again, 150)
    fork.record(tmp_path / "f")
    for _ in range(40):
        frame = fork.step({"hero": make_input((0, -1))})
        assert fork.original is None if frame.tick > 180 else fork.original.tick == frame.tick
    fork.close()
    assert frame.snapshot.players[0].at[1] < again.replay.frame(150).snapshot.players[0].at[1] and not fork.misfit
    assert Replay(tmp_path / "f").last_tick == 190 and verify(Replay(tmp_path / "f")) is None


def test_any_tick_is_reached_from_the_copies(again, monkeypatch):
    monkeypatch.setattr(stretch, "_COPY_EVERY", 1e-3)
    monkeypatch.setattr(stretch, "_MOST_COPIES", 8)
    fresh = Resimulation(again.replay)
    assert not fresh.work(0) and fresh.reached == 1
    for tick in (180, 7, 150, 151, 0):
        game = fresh.game_at(tick)
        assert game.hash() == again.game_at(tick).hash() and game.frame.tick == tick
        game.apply(Hurt("a", 0.5))  # It is the caller's own copy.
    assert fresh.done and fresh.game_at(180).hash() == again.replay.hashes[180]


def test_verify_names_the_first_tick_and_catches_hidden_state(again, tmp_path):
    def nudge(chunk):
        chunk["ticks"][20][1] = [[100, 0, 0, 0, 1, 0, 0]]

    replay = Replay(rewrite(again.replay.path, tmp_path / "r", b"TICK", nudge))
    assert verify(replay) == (21, "the player hero")
    changed = Resimulation(replay)
    assert changed.game_at(20).frame.tick == 20
    with pytest.raises(BadInput, match=r"can be viewed, but not simulated.*tick 21"):
        Fork(changed, 21)
    assert verify(Replay(rewrite(again.replay.path, tmp_path / "r", b"HASH", lambda _: "0" * 32, -1))).tick == 180


def test_a_run_is_recorded_and_forked_across_the_stairs(tmp_path):
    session = Session(prepare(WorldOptions(run=True, bot="idle", seconds=0.5)))
    frames = record(session, tmp_path / "r", {10: onto_open_stairs(session.game)})
    again = Resimulation(Replay(tmp_path / "r"))
    assert frames[-1].stage.floor == 2 and list(map(plain, again.replay.frames())) == list(map(plain, frames))
    for start in (5, next(frame.tick for frame in frames if frame.stage.floor == 2), 20):
        fork = Fork(again, start)
        fork.record(tmp_path / "f")
        assert finish(fork).first_change is None
        timeline = Timeline(Replay(tmp_path / "f").frames())
        assert timeline.work() and len(timeline.floors) == 2 and timeline.reached == 30
        assert Replay(tmp_path / "f").minds_at(30).keyframe() == again.replay.minds_at(30).keyframe()


def test_values_that_are_valid_only_together_are_set_at_once_or_not_at_all(again, tmp_path):
    low, high = "queries.surround.distance.min", "queries.surround.distance.max"
    fork = Fork(again, 170)
    fork.record(tmp_path / "fork")
    fork.change({low: 1, high: 2})
    with pytest.raises(BadInput):
        fork.change({RUN: 2.5, low: 3})
    fork.change({low: 5, high: 6})
    assert finish(fork).values == {low: 5, high: 6}
    saved = Replay(tmp_path / "fork")
    assert saved.overrides_at(171) == fork.values and verify(saved) is None

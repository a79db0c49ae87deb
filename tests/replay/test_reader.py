import getpass
import random
import shutil

import msgspec

from game.content.disk import DATA_ROOT
from game.content.launch import WorldOptions, prepare
from game.records.commands import LoadLevel, Reload
from game.records.minds import Minds
from game.records.snapshot import Stage
from game.records.trace import trace_line
from game.replay import Replay, Timeline, why
from game.replay.format.blocks import read_blocks
from game.replay.format.stored import Scene
from game.runner.game import Game
from game.runner.replaying import verify
from game.runner.session import Session
from tests.replay.games import hall_session, plain, record

VERSION_1 = DATA_ROOT / "tests/replay/version-1.replay"


def test_every_frame_comes_back_as_it_was(recorded):
    path, frames = recorded
    assert [plain(frame) for frame in Replay(path).frames()] == [plain(frame) for frame in frames]


def test_a_scene_stores_every_field_of_a_stage():
    assert set(Stage.__struct_fields__) <= set(Scene.__struct_fields__)


def test_seeking_gives_what_straight_playback_gives(recorded):
    path, frames = recorded
    live, stories = Minds(), []
    for frame in frames:
        live.take(frame)
        stories.append((live.keyframe(), why(frame, live, 0)))
    replay = Replay(path)
    for tick in [1, 100, 101, 240, *random.Random(1).sample(range(1, 241), 20)]:
        frame, minds = replay.frame(tick), replay.minds_at(tick)
        assert plain(frame) == plain(frames[tick - 1])
        assert (minds.keyframe(), why(frame, minds, 0)) == stories[tick - 1]
        assert [seen.tick for _, seen in replay.history(tick, 180)] == list(range(max(1, tick - 179), tick + 1))


def test_objects_stay_the_same_across_chunks(recorded):
    replay = Replay(recorded[0])
    before, after = replay.frame(200), replay.frame(201)
    assert before.stage is after.stage and before.legend is after.legend
    assert replay.frame(1).stage.level is after.stage.level and replay.frame(1).stage is not after.stage
    assert replay.overrides_at(29) == {} and replay.overrides_at(30)["enemies.stalker.sight.range"] == 9


def test_a_new_level_starts_new_minds_and_a_reload_brings_its_files(tmp_path):
    session = hall_session(tmp_path, seconds=2)
    level, tree = session.launch.setup.level, session.game.bundle.files["trees/stalker.xml"]
    idle = b'<root BTCPP_format="4"><BehaviorTree ID="Idle"><Sleep msec="9000"/></BehaviorTree></root>'
    commands = {70: [Reload({"trees/stalker.xml": idle})], 110: [LoadLevel(level)]}
    record(session, tmp_path / "r", commands)
    replay = Replay(tmp_path / "r")
    assert replay.bundle_at(69).files["trees/stalker.xml"] == tree
    assert replay.bundle_at(70).files["trees/stalker.xml"] == idle and replay.bundle_at(71) is replay.bundle_at(70)
    assert "Sleep (trees/stalker.xml:1)" in why(replay.frame(105), replay.minds_at(105), 0)[-2].text
    assert replay.frame(109).stage.level is not replay.frame(110).stage.level
    assert replay.minds_at(109).keyframe() and not replay.minds_at(110).keyframe()
    assert verify(replay) is None


def test_it_holds_its_level_and_own_art_but_no_local_path(tmp_path):
    folder = tmp_path / "my-secret-folder"
    shutil.copytree(DATA_ROOT / "levels", folder / "levels")
    (folder / "assets/sprites").mkdir(parents=True)
    shutil.copy(DATA_ROOT / "assets/sprites/brute.png", folder / "assets/sprites/stalker.png")
    (folder / "assets/notes.toml").write_text(f'level = "{folder}"')
    launch = prepare(WorldOptions(level=folder / "levels/arena.tmx", assets=[folder / "assets"], seconds=0.2))
    record(Session(launch), tmp_path / "r")
    shutil.rmtree(folder)

    replay = Replay(tmp_path / "r")
    images = replay.frame(1).stage.level.scenery.images()
    assert images and {path for path in replay.head.files if path.endswith((".png", ".wav"))} == {
        *images,
        "sprites/stalker.png",
    }
    assert "sounds/hiss.wav" in replay.bundle_at(1).files and verify(replay) is None
    everything = b"".join(block.unpack() for block in read_blocks(tmp_path / "r"))
    for secret in ("my-secret-folder", str(tmp_path), str(DATA_ROOT), f"/{getpass.getuser()}/"):
        assert secret.encode() not in everything


def test_a_run_holds_its_rooms_without_their_export_paths(tmp_path):
    room = (DATA_ROOT / "levels/rooms/well.tmx").read_text()
    note = '<editorsettings><export target="/home/someone/well.json" format="json"/></editorsettings><tileset'
    (tmp_path / "levels/rooms").mkdir(parents=True)
    (tmp_path / "levels/rooms/well.tmx").write_text(room.replace("<tileset", note, 1))
    launch = prepare(WorldOptions(run=True, assets=[tmp_path], seconds=0.1))
    record(Session(launch), tmp_path / "r")
    replay = Replay(tmp_path / "r")
    assert b"someone" not in replay.head.files["levels/rooms/well.tmx"] and verify(replay) is None


def test_the_timeline_has_bands_and_marks(recorded):
    timeline = Timeline(Replay(recorded[0]).frames())
    assert not timeline.work(0) and timeline.reached == 1 and timeline.work()
    lines = [trace_line(frame)["enemies"][0] for frame in recorded[1]]
    for band, wanted in (
        ("alert", [line["alert"] if line["health"] else "dead" for line in lines]),
        ("target", [line["target"] for line in lines if line["target"]]),
    ):
        assert [span.label for span in timeline.spans("a", band) for _ in range(span.start, span.end)] == wanted
    assert any(span.label.startswith("fight") for span in timeline.spans("a", "branch"))
    assert timeline.spans("a", "alert", 220, 230) == [(200, 241, "dead")]
    assert timeline.spans("c", "alert")[0].start == 101
    death = next(mark for mark in timeline.marks if mark.type == "death")
    assert death.tick == 200 and death.text.startswith("hero kills a")
    assert timeline.next_mark(199, "a").tick == timeline.previous_mark(201, "a").tick == 200
    assert timeline.next_mark(240) is None


def test_bookmarks_are_added_and_removed_after_the_fact(recorded, tmp_path):
    path = shutil.copy(recorded[0], tmp_path / "r")
    replay = Replay(path)
    replay.add_bookmark(120, "où va-t-il ?")
    replay.add_bookmark(7)
    replay.add_bookmark(9, "wrong")
    replay.remove_bookmark(replay.bookmarks[1])
    again = Replay(path)
    assert [(mark.tick, mark.note) for mark in again.bookmarks] == [(7, ""), (120, "où va-t-il ?")]
    assert not again.cut_short and again.bookmarks == replay.bookmarks


def test_the_kept_version_1_replay_can_still_be_read():
    replay = Replay(VERSION_1)
    lines = [trace_line(frame) for frame in replay.frames()]
    assert len(lines) == 240 and not replay.note and replay.bookmarks[0].note == "a has seen the hero"
    released = msgspec.json.decode(VERSION_1.with_suffix(".json").read_bytes())
    enemies = [enemy | {"squad": None, "role": None} for enemy in released["enemies"]]
    assert lines[119] == released | {"floor": 1, "enemies": enemies}
    story = " ".join(reason.text for reason in why(replay.frame(120), replay.minds_at(120), 0))
    assert "a saw hero at (2.5, 1.5)" in story and "trees/stalker.xml:" in story
    assert replay.frame(1).stage.level.name == "hall"


def test_the_trees_kinds_and_queries_kept_in_the_version_1_replay_still_play():
    replay = Replay(VERSION_1)
    game = Game(replay.bundle_at(0), replay.setup())
    frames = [game.step() for _ in range(120)]
    assert trace_line(frames[-1])["enemies"][0]["target"] == "hero"

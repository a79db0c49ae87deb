import errno
import os

import pytest

from game.ai.problems import BadInput
from game.records.commands import SetValue
from game.replay import Replay, is_kept, list_replays
from game.replay.library import LATEST, recent_folder
from game.runner.replaying import Recording, verify
from tests.replay.games import hall_session, record, record_bot_game


def play(session, ticks):
    for _ in range(ticks):
        session.advance()


@pytest.mark.parametrize("seed", range(int(os.environ.get("OUTFLANK_VERIFIED_GAMES", "3"))))
def test_bot_games_with_random_slider_moves_verify(tmp_path, seed):
    frames = record_bot_game(seed, tmp_path / "r", seconds=2)
    replay = Replay(tmp_path / "r")
    assert replay.last_tick == len(frames) and replay.commands and replay.hashes
    assert verify(replay) is None


def test_only_the_latest_are_left_besides_those_kept_or_renamed(tmp_path):
    session = hall_session(tmp_path)
    with Recording(session) as recording:
        play(session, 5)
        kept = recording.keep()
        play(session, 5)
    assert is_kept(kept) and Replay(kept).last_tick == 10 and not Replay(kept).note
    old = [recent_folder() / f"2020-01-01_10-00-{second:02}_old.replay" for second in range(25)]
    for age, path in enumerate([recent_folder() / "mine.replay", *old]):
        path.write_bytes(b"")
        os.utime(path, (age, age))
    with Recording(hall_session(tmp_path)):
        pass  # A game that never began leaves nothing, and pushes nothing out.
    assert len(list_replays()) == 27
    session = hall_session(tmp_path)
    with Recording(session) as recording:
        play(session, 1)
    assert set(list_replays()) == {kept, recording.path, recent_folder() / "mine.replay", *old[1 - LATEST :]}


def test_it_can_be_read_and_bookmarked_while_it_grows(tmp_path):
    session = hall_session(tmp_path)
    with Recording(session, tmp_path / "r") as recording:
        play(session, 30)
        early = Replay(recording.flush())
        assert early.last_tick == 30 and early.cut_short
        early.add_bookmark(10, "from the viewer")
        play(session, 110)
        recording.bookmark("from the game")
        session.game.apply(SetValue("enemies.stalker.body.radius", 0.5))  # While paused, and never played.
    replay = Replay(tmp_path / "r")
    assert [mark.tick for mark in replay.bookmarks] == [10, 140] and not replay.note
    assert verify(replay) is None


def test_a_crash_keeps_the_replay_and_prints_its_path(tmp_path, capsys):
    session = hall_session(tmp_path)
    with pytest.raises(ZeroDivisionError), Recording(session) as recording:
        play(session, 42)
        raise ZeroDivisionError
    assert is_kept(recording.path) and str(recording.path) in capsys.readouterr().err
    assert Replay(recording.path).last_tick == 42 and "crashed" in Replay(recording.path).note


def test_a_full_disk_stops_the_recording_and_not_the_game(tmp_path, monkeypatch):
    session, messages, write = hall_session(tmp_path), [], os.write

    def fill(file, data):
        write(file, data[:50])
        raise OSError(errno.ENOSPC, "No space left on device")

    with Recording(session, tmp_path / "r", messages.append) as recording, monkeypatch.context() as patch:
        play(session, 100)
        recording.flush()
        patch.setattr(os, "write", fill)
        play(session, 320)
    assert messages == [f"{tmp_path / 'r'}: recording has stopped: No space left on device"]
    assert Replay(tmp_path / "r").last_tick == 100 and Replay(tmp_path / "r").cut_short


def test_a_folder_that_cannot_be_written_stops_only_a_recording_that_was_asked_for(tmp_path, user_home):
    (user_home / "replays").write_text("in the way")
    session, messages = hall_session(tmp_path), []
    with Recording(session, on_problem=messages.append) as recording:
        play(session, 3)
        with pytest.raises(BadInput, match="not being recorded"):
            recording.keep()
    assert len(messages) == 1 and "not recorded" in messages[0]
    with pytest.raises(BadInput, match="cannot be saved"):
        Recording(hall_session(tmp_path), user_home / "replays" / "r")


def test_a_hash_taken_on_the_way_is_that_of_its_own_tick(tmp_path, monkeypatch):
    monkeypatch.setattr("game.runner.replaying.keyframes.KEYFRAME_EVERY", 30)
    record(hall_session(tmp_path, seconds=2), tmp_path / "r")
    replay = Replay(tmp_path / "r")
    assert list(replay.hashes) == list(replay.keyframes) == [1, 30, 60, 90, 120] and verify(replay) is None

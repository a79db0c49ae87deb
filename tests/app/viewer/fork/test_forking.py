import shutil

import pygame
import pytest

from game.app.dialog import DialogScene
from game.content import disk
from game.content.launch import tuning_folder
from game.records.commands import SetValue
from game.replay import Replay, list_replays
from game.replay.format import stored
from game.runner.replaying import Fork, verify
from tests.replay.games import plain, rewrite
from tests.view import driving

INVERT, RANGE = "queries.surround.angle.invert", "enemies.stalker.sight.range"


@pytest.fixture(autouse=True)
def own_files(tmp_path, monkeypatch):
    """The built-in rules, somewhere that a test may write to."""
    shutil.copytree(disk.DATA_ROOT / "assets", tmp_path / "root/assets", ignore=shutil.ignore_patterns("source"))
    (tmp_path / "root/levels").mkdir()
    monkeypatch.setattr(disk, "DATA_ROOT", tmp_path / "root")
    return tmp_path / "root/assets"


def slide(viewing, key, value):
    viewing.overlay.tuner.set(viewing.need_game(), key, value)


def finish(viewing):
    viewing.branch.work(float("inf"), ahead=True)
    return viewing.branch


def test_a_fork_with_no_change_is_the_original(watch):
    window, viewing = watch(110)
    window.click("viewer.fork")
    branch, original = finish(viewing), viewing.original
    assert branch.partings == []
    assert all(plain(branch.frame(tick))[:3] == plain(original.frame(tick))[:3] for tick in range(100, 241))
    for enemy in "ab":
        for band in ("alert", "target", "branch"):
            assert branch.spans(enemy, band, 1, 240) == original.spans(enemy, band, 1, 240)
    assert branch.marks == original.marks


def test_a_switch_forks_here_and_the_first_change_is_marked(watch):
    window, viewing = watch(60)
    window.click(INVERT)
    change = finish(viewing).fork.first_change
    assert viewing.branch.start == 60 and change.enemy == "a"
    viewing.select("b")
    window.send().click("fork.change")
    assert (viewing.tick, viewing.overlay.selected) == (change.tick, "a")

    viewing.go_to(150)
    view = viewing.show.camera.viewport
    viewing.overlay.choices.layers.clear()
    with_ghosts = pygame.image.tobytes(window.send().app.screen.subsurface(view), "RGB")
    assert pygame.image.tobytes(window.tap(pygame.K_g).app.screen.subsurface(view), "RGB") != with_ghosts


def test_changes_at_several_ticks_in_any_order_match_a_straight_fork(watch):
    window, viewing = watch(30)
    slide(viewing, INVERT, True)
    finish(viewing)
    for tick, value in ((200, 1.0), (170, 3.0)):  # The second drops the first.
        viewing.go_to(tick)
        slide(viewing, RANGE, value)
        finish(viewing)
    straight = Fork(viewing.original.again, 30)
    straight.apply(SetValue(INVERT, True))
    while not straight.finished:
        if straight.frame.tick == 170:
            straight.apply(SetValue(RANGE, 3.0))
        assert plain(straight.step())[:5] == plain(viewing.branch.frame(straight.frame.tick))[:5]
    viewing.go_to(240)
    assert viewing.need_game().hash() == straight.game.hash()
    assert viewing.show.minds.keyframe() == straight.minds.keyframe()

    viewing.go_to(10)
    slide(viewing, "queries.surround.angle.weight", 2.0)
    assert viewing.branch.start == 10 and viewing.need_game().overrides.keys() > {INVERT, RANGE}
    window.send()


def test_a_saved_fork_verifies_and_its_values_can_be_saved(watch, own_files):
    window, viewing = watch(60)
    window.click(INVERT).click("fork.save")
    (path,) = list_replays()
    saved = Replay(path)
    assert (saved.head.forked_at, saved.last_tick, verify(saved)) == (60, 240, None)
    assert "first change" in saved.bookmarks[0].note
    window, viewing = watch(200, path)
    window.click("overlay.save").wait(0.5)
    assert "invert = true" in (own_files / "queries/surround.toml").read_text()
    assert viewing.branch is None


def test_only_values_leave_a_replay(watch, hall, tmp_path, own_files):
    def add_files(head):
        head["files"]["queries/theirs.toml"] = head["files"]["queries/surround.toml"]
        head["files"]["queries/surround.toml"] += b"# theirs\n"

    window, viewing = watch(60, rewrite(hall, tmp_path / "theirs.replay", stored.HEAD, add_files))
    slide(viewing, INVERT, True)
    window.send().click("fork.values")
    text = (own_files / "queries/surround.toml").read_text()
    assert "invert = true" in text and "theirs" not in text
    slide(viewing, "queries.theirs.angle.invert", True)
    window.send().click("fork.values")
    assert "Nothing was saved" in window.toasts
    assert not tuning_folder().exists() and not list(own_files.rglob("theirs*"))


def test_saving_an_edited_file_forks_and_a_broken_one_does_not(watch, own_files):
    window, viewing = watch(60)
    path = own_files / "queries/surround.toml"
    good = path.read_text()
    path.write_text(good + "[[")
    window.wait(0.5)
    assert viewing.branch is None and "surround.toml" in window.toasts
    path.write_text(good.replace("invert = false", "invert = true"))
    window.wait(0.5)
    assert viewing.branch.start == 60 and finish(viewing).fork.first_change


def test_taking_over_and_going_back(watch):
    window, viewing = watch(30)
    window.tap(pygame.K_t).wait(0.2)
    assert viewing.tick == 30
    window.send(driving.down(pygame.K_s)).wait(0.5).send(driving.up(pygame.K_s)).tap(pygame.K_ESCAPE)
    tick, at = viewing.tick, viewing.show.player.at
    assert at[1] > viewing.original.frame(tick).snapshot.players[0].at[1] + 1
    viewing.go_to(tick - 5)
    slide(viewing, INVERT, True)
    assert viewing.branch.fork.game.frame.snapshot.players[0].at == viewing.reel.frame(tick - 5).snapshot.players[0].at
    assert verify(Replay(window.top.forking.save())) is None
    slide(viewing, RANGE, 3.0)
    assert isinstance(window.send().click("fork.original").top, DialogScene)
    window.click("dialog.Discard")
    assert viewing.branch is None and viewing.show.player.at[1] == 1.5 and not viewing.need_game().overrides


def test_where_the_input_stops_fitting_is_marked(watch):
    window, viewing = watch(30)
    slide(viewing, "player.body.walk", 0.5)
    misfit = finish(viewing).fork.misfit
    window.send().click("fork.misfit")
    assert viewing.tick == misfit.tick > 90

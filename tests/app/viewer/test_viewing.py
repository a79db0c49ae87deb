import numpy as np
import pygame
import pytest

from game.app.dialog import DialogScene
from game.app.screens.ending import EndScene
from game.app.viewer import ShelfScene, open_file, open_replay
from game.app.viewer.scene import ViewerScene
from game.content.disk import user_folder
from game.content.launch import WorldOptions, prepare
from game.records.commands import Hurt
from game.replay import Finding, Replay, is_kept, list_replays
from game.replay.format import stored
from game.runner.session import Session
from tests.replay.games import record, rewrite, without, without_keyframes
from tests.staging import onto_open_stairs
from tests.view import driving


def world_pixels(window, viewing):
    viewing.need_game()
    window.send().send()
    return pygame.image.tobytes(window.app.screen.subsurface(viewing.show.camera.viewport), "RGB")


def test_seeking_shows_what_straight_playback_shows(watch):
    window, viewing = watch()
    viewing.overlay.choices.layers |= {"Cones", "Detail"}
    played = {}
    for tick in (50, 160, 201):
        while viewing.tick < tick:
            viewing.advance()
        played[tick] = world_pixels(window, viewing)
    assert len(set(played.values())) == 3
    for tick in (160, 50, 201):
        viewing.seek(240)
        viewing.seek(tick)
        assert world_pixels(window, viewing) == played[tick], tick


def test_seeks_and_forks_cross_floors(watch, tmp_path):
    session = Session(prepare(WorldOptions(run=True, seconds=1.5, bot="fighter")))
    record(session, tmp_path / "run.replay", {10: onto_open_stairs(session.game)})
    window, viewing = watch(5, tmp_path / "run.replay")
    window.tap(pygame.K_f)
    while viewing.advance():
        pass
    played = world_pixels(window, viewing)
    assert viewing.show.frame.stage.floor == 2 and viewing.branch.partings == []
    selected = viewing.overlay.selected
    viewing.go_to(2)
    window.send()
    viewing.go_to(90, selected)
    viewing.watching = False
    assert world_pixels(window, viewing) == played


def test_keys_play_step_and_change_speed(watch):
    window, viewing = watch(100)
    window.tap(pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT)
    assert viewing.tick == 101
    window.send(driving.tap(pygame.K_LEFT, pygame.KMOD_SHIFT))
    assert viewing.tick == 41
    window.tap(pygame.K_RIGHTBRACKET, pygame.K_SPACE)
    assert viewing.tick == 45
    window.wait(1.7)
    assert (viewing.tick, viewing.clock.paused) == (240, True)
    window.tap(pygame.K_SPACE)
    assert viewing.tick < 10


def test_the_timeline_drags_zooms_and_selects(watch):
    window, viewing = watch()
    track = window.app.ui.rect_of("timeline")
    window.send(driving.press((track.centerx, track.y + 2)), driving.move((track.x + track.width // 4, 0)))
    assert viewing.tick == 60
    window.send(driving.move((track.right + 50, 0)), driving.release((track.right + 50, 0)))
    assert (viewing.tick, viewing.dragging) == (240, False)
    window.send(driving.move(track.center), driving.wheel(3))
    assert viewing.stretch.ticks < 100 and viewing.stretch.first < 120 < viewing.stretch.last
    names = window.app.ui.rect_of("timeline.names")
    window.send(driving.click((names.x + 5, names.bottom - 3)))
    assert viewing.overlay.selected == "b"


def test_marks_and_findings_are_jumped_to(watch):
    window, viewing = watch()
    ticks = sorted({mark.tick for mark in viewing.reel.marks})
    assert window.tap(pygame.K_DOWN, pygame.K_DOWN) and viewing.tick == ticks[1]
    assert window.click("viewer.previous") and viewing.tick == ticks[0]
    viewing.original.timeline._faults.findings.append(Finding("stuck", "b", 150, 200, "is stuck"))
    window.click("viewer.findings").click("findings.0")
    assert (viewing.tick, viewing.overlay.selected) == (150, "b")


def test_a_typed_bookmark_is_saved_and_removed(watch, hall):
    window, viewing = watch(90)
    window.tap(pygame.K_b).send(driving.typing("fête"), driving.tap(pygame.K_f)).tap(pygame.K_RETURN)
    assert [(mark.tick, mark.note) for mark in Replay(hall).bookmarks] == [(90, "fête")]
    assert viewing.branch is None
    window.click("bookmarks.0.remove")
    assert Replay(hall).bookmarks == []


def test_a_moment_is_exported_as_a_scenario(watch):
    window, viewing = watch(120)
    window.tap(pygame.K_e).click("export.This moment as a scenario")
    (path,) = (user_folder() / "scenarios").glob("*.toml")
    staged, seen = Session(prepare(WorldOptions(path))).game.frame.snapshot, viewing.show.frame.snapshot
    assert staged.players[0].at == seen.players[0].at
    assert staged.enemies.columns[:2].tolist() == seen.enemies.columns[:2].tolist()


def test_scores_arrive_by_themselves_and_follow_a_step_back(window, hall):
    open_file(window.app, hall)
    viewing = window.top.viewing
    viewing.go_to(200)
    assert "on their way" in viewing.subject.reason
    while not viewing.subject.game:
        window.wait(0.1)
    window.tap(pygame.K_LEFT)
    while not viewing.subject.game:
        window.wait(0.1)
    assert viewing.subject.game.hash() == viewing.original.again.game_at(199).hash()
    assert viewing.overlay.probe.seen.points


def test_after_the_rules_change_it_is_still_viewed(watch, hall, tmp_path):
    def break_a_tree(head):
        head["files"]["trees/stalker.xml"] = b"<root><Gone/></root>"

    window, viewing = watch(200, without_keyframes(rewrite(hall, tmp_path / "old.replay", stored.HEAD, break_a_tree)))
    assert viewing.subject.game is None and "unavailable" in viewing.subject.reason
    assert viewing.reel.spans("a", "alert", 1, 240)
    window.tap(pygame.K_y, pygame.K_RIGHT, pygame.K_f)
    assert viewing.tick == 201 and viewing.branch is None
    assert "unavailable" in window.top.message


def test_a_replay_that_was_cut_short_says_so(watch, hall):
    hall.write_bytes(hall.read_bytes()[:-200])
    window, viewing = watch()
    assert "cut short" in window.top.note and viewing.reel.last_tick == 200


@pytest.mark.parametrize("size", [(200, 120), (500, 900)])
def test_any_window_will_do(watch, size):
    window, viewing = watch(100, size=size)
    window.tap(pygame.K_f, pygame.K_l, pygame.K_RIGHT, pygame.K_F1, pygame.K_h, pygame.K_ESCAPE)
    assert viewing.tick == 101 and isinstance(window.top, ViewerScene)


def test_one_tick_with_no_enemies(watch, scenario, tmp_path):
    record(Session(prepare(WorldOptions(scenario(), seconds=1 / 60))), tmp_path / "tiny.replay")
    window, viewing = watch(path=tmp_path / "tiny.replay")
    window.tap(pygame.K_z, pygame.K_DOWN, pygame.K_SPACE, pygame.K_f, pygame.K_RIGHT).click("timeline")
    assert viewing.tick == 1 and isinstance(window.top, ViewerScene)


def test_the_title_lists_opens_and_keeps_replays(window, hall):
    folder = user_folder() / "replays"
    folder.mkdir(parents=True)
    (folder / "2030-01-01_00-00-00_hall.replay").write_bytes(hall.read_bytes())
    (folder / "broken.replay").write_bytes(b"not a replay")
    good = next(number for number, path in enumerate(list_replays()) if "hall" in path.name)
    window.title().click("title.Replays").click(f"replays.{1 - good}")
    assert isinstance(window.top, DialogScene) and "broken.replay" in window.top.message
    window.tap(pygame.K_ESCAPE).click(f"replays.{good}.keep")
    assert all(map(is_kept, list_replays()))
    window.click(f"replays.{good}")
    assert isinstance(window.top, ViewerScene)
    assert isinstance(window.tap(pygame.K_ESCAPE).top, ShelfScene)


def test_a_dropped_file_opens_in_place_of_the_last(window, hall):
    drop = [pygame.event.Event(pygame.DROPFILE, file=str(hall))]
    window.title().send(drop).send(drop)
    assert [type(scene) for scene in window.app.scenes[1:]] == [ViewerScene]


def test_the_death_screen_offers_the_last_ten_seconds(window, monkeypatch):
    window.start(built_in="levels/arena.tmx", overrides={"enemies.stalker.sight.range": 1}).wait(0.5)
    monkeypatch.setattr("game.app.viewer.opening._LAST_SECONDS", 0.25)
    killer, died = window.game.frame.snapshot.enemies.names[-1], window.game.frame.tick + 1
    window.game.apply(Hurt(window.me.name, 1.0, killer))
    window.wait(1.3).click("end.Watch the last ten seconds")
    viewing = window.top.viewing
    assert viewing.overlay.open and viewing.overlay.selected == killer
    assert died - 15 <= viewing.tick < died - 10 and not window.top.note
    assert isinstance(window.tap(pygame.K_ESCAPE).top, EndScene)


def test_with_no_screen_it_plays_to_the_end_or_saves_a_picture(hall, tmp_path):
    assert open_replay(hall, enemy=" B") == 0
    assert open_replay(hall, 2, screenshot=tmp_path / "shot.png") == 0
    assert pygame.image.load(tmp_path / "shot.png").size == (1280, 720)


def test_a_gap_is_shown_and_crossed(watch, hall):
    without(hall, hall, lambda block: (block.kind, block.number) == (stored.CHUNK, 101))
    window, viewing = watch(100)
    assert "lacks 1.67 s to 3.33 s" in window.top.note
    window.tap(pygame.K_RIGHT)
    assert viewing.tick == 201 and "Skipped" in window.toasts and viewing.need_game()
    window.tap(pygame.K_LEFT)
    assert viewing.tick == 100
    viewing.go_to(150)
    window.tap(pygame.K_y, pygame.K_f, pygame.K_RIGHT)
    assert viewing.tick == 202 and viewing.branch.start == 201


def test_a_later_release_says_that_it_forks_from_a_keyframe(watch, monkeypatch):
    monkeypatch.setattr("game.ai.agents.schedule._SENSE_EVERY", np.array([3, 11, 31]))
    window, viewing = watch(235)
    assert viewing.subject.game is None and "from the keyframe at 0:03.33" in viewing.subject.reason
    window.tap(pygame.K_f)
    assert (viewing.branch.start, viewing.tick) == (200, 235) and viewing.branch.from_keyframe
    assert "starts at the keyframe" in window.toasts and viewing.need_game().frame.tick == 235

import shutil
from pathlib import Path

import pygame
import pytest

from game.app.screens.settings_menu import SettingsScene
from game.app.storage.saved_run import RUN_FILE, run_file
from game.app.storage.settings import SETTINGS_FILE, Settings
from tests.view import driving
from tests.view.input.layouts import Layout

VERSION_1 = Path(__file__).parent / "version1"
DAMAGED = [b"", b"\0\xff\x81", b'{"version": 1, "volume": 7', b"[]", b'{"version": 1, "volume": 7}', b"[" * 100_000]


def settings(window):
    window.app.push(SettingsScene(window.app))
    return window.send()


def test_changes_persist_and_a_rebound_key_works(open_window, scenario):
    window = settings(open_window()).tap(pygame.K_LEFT).click("settings.shake").click("settings.right.0")
    window.tap(pygame.K_p, pygame.K_l)  # The first is the game's own.

    window = open_window().start(scenario=scenario())
    assert window.app.settings == Settings(volume=0.75, shake=False, bindings={"right": ("l", "right")})
    assert not window.play.show.camera.shakes
    assert window.send(driving.down(pygame.K_l)).me.at[0] > 2.5


def test_escape_cancels_rebinding_and_then_closes(window):
    settings(window).click("settings.dodge.0").tap(pygame.K_ESCAPE, pygame.K_v)
    assert window.app.controls.bindings["dodge"] == ("space",)
    assert not window.tap(pygame.K_ESCAPE).app.scenes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_settings_load(user_home, open_window, encoding):
    (user_home / SETTINGS_FILE).write_text((VERSION_1 / SETTINGS_FILE).read_text(), encoding)
    app = open_window().app
    assert (app.settings.volume, app.settings.shake, app.controls.bindings["dodge"]) == (0.35, False, ("v",))


@pytest.mark.parametrize("name", [SETTINGS_FILE, RUN_FILE])
@pytest.mark.parametrize("data", DAMAGED, ids=range(len(DAMAGED)))
def test_a_damaged_file_is_set_aside(user_home, open_window, name, data):
    (user_home / name).write_bytes(data)
    (user_home / f"{name}.damaged").write_text("an earlier one")
    window = open_window()
    assert run_file(window.app).load() is None
    assert window.app.settings == Settings()
    assert "set aside" in window.toasts
    assert (user_home / f"{name}.damaged1").read_bytes() == data


def test_a_save_that_starts_dead_is_damaged(user_home, window):
    (user_home / RUN_FILE).write_text((VERSION_1 / RUN_FILE).read_text().replace("0.6", "0"))
    assert run_file(window.app).load() is None
    assert "health must be" in window.toasts


def test_newer_files_are_left_alone(user_home, open_window):
    newer = '{"version": 2, "volume": "loud"}'
    for name in (SETTINGS_FILE, RUN_FILE):
        (user_home / name).write_text(newer)
    window = open_window().start(run=True).tap(pygame.K_F11).die()
    assert "newer version" in window.toasts
    assert [(user_home / name).read_text() for name in (SETTINGS_FILE, RUN_FILE)] == [newer, newer]


def test_an_unwritable_folder_is_a_message(user_home, open_window, capsys):
    shutil.rmtree(user_home)
    user_home.write_text("a file where the folder should be")
    window = open_window().start(run=True).tap(pygame.K_F11)
    assert window.game.frame.tick == 4
    said = capsys.readouterr().err
    assert all(words in said for words in ("run.json: cannot be saved", "settings.json: cannot be", "not recorded"))


def test_letters_chosen_for_azerty_stay_on_their_keys_however_often_they_are_saved(user_home, open_window, monkeypatch):
    Layout(monkeypatch, "fr")
    stored = '{"version": 1, "bindings": {"up": ["z", "up"], "left": ["q", "left"], "throw": ["a"]}}'
    (user_home / SETTINGS_FILE).write_text(stored)
    for _ in range(3):
        app = open_window().app
        assert [app.controls.label(action) for action in ("up", "left", "throw")] == ["Z", "Q", "A"]
        app.save_settings()


def test_two_windows_keep_each_others_changes(open_window):
    first, second = open_window().app, open_window().app
    first.settings.bindings["dodge"] = ("v",)
    first.save_settings()
    second.settings.volume = 0.1
    second.save_settings()
    assert open_window().app.settings == Settings(volume=0.1, bindings={"dodge": ("v",)})


@pytest.mark.parametrize(("name", "position", "stored"), [("dvorak", "e", "."), ("de", "[", "key 252")])
def test_in_play_a_control_wins_over_a_shortcut(user_home, open_window, scenario, monkeypatch, name, position, stored):
    layout = Layout(monkeypatch, name)
    (user_home / SETTINGS_FILE).write_text(f'{{"version": 1, "bindings": {{"right": ["{stored}"], "use": ["u"]}}}}')
    window = open_window().start(scenario=scenario()).send(layout.down(position))
    assert window.me.at[0] > 2.5
    assert (window.play.clock.paused, window.play.clock.speed) == (False, 1)

import pygame
import pytest
from pygame.event import Event

from game.app.dialog import DialogScene
from game.app.playing.addon import Addon
from game.app.playing.scene import PlayScene
from game.app.playing.source import Live, Source
from game.app.screens.ending import EndScene
from game.app.screens.pause import PauseScene
from game.content.launch import WorldOptions, prepare
from game.records.frame import Frame
from game.replay import Replay
from tests.view import driving

FOCUS_LOST = [Event(pygame.WINDOWFOCUSLOST)]


def test_keys_move_and_a_click_shoots_at_the_mouse(window, scenario):
    window.start(scenario=scenario()).send(driving.down(pygame.K_d)).wait(0.3).send(driving.up(pygame.K_d))
    assert window.me.at[0] > 3.3
    x, y = window.me.at
    window.send(driving.click(window.play.show.camera.to_screen((x + 6, y))))
    assert window.game.frame.snapshot.shots[0].heading[0] > 0.9


def test_freeze_and_single_step(window, scenario):
    tick = window.start(scenario=scenario()).tap(pygame.K_p).game.frame.tick
    assert window.send(driving.click((300, 200))).game.frame.tick == tick
    assert window.tap(pygame.K_PERIOD).game.frame.tick == tick + 1
    assert window.tap(pygame.K_p).game.frame.tick == tick + 3
    assert not window.game.frame.snapshot.shots


def test_pan_zoom_and_follow_again(window, scenario):
    camera = window.start(scenario=scenario()).play.show.camera
    centre, size = camera.centre, camera.tile_px
    window.send(driving.press((300, 200), 2), driving.move((300 - 2 * size, 200)), driving.release((0, 0), 2))
    assert camera.centre[0] == pytest.approx(centre[0] + 2)
    assert window.send(driving.wheel(1)).play.show.camera.tile_px > size
    window.tap(pygame.K_HOME)
    assert (camera.free, camera.tile_px) == (False, size)


@pytest.mark.parametrize(
    "events", [driving.tap(pygame.K_ESCAPE), FOCUS_LOST, driving.pad_button(pygame.CONTROLLER_BUTTON_START)]
)
def test_the_pause_menu_stops_the_game_and_resuming_does_not_dodge(window, scenario, events):
    tick = window.start(scenario=scenario()).game.frame.tick
    assert isinstance(window.send(events).top, PauseScene)
    assert window.game.frame.tick == tick
    window.send(driving.pad_button(pygame.CONTROLLER_BUTTON_A))
    assert window.top is window.play
    assert window.me.pose == "idle"


def test_a_bots_game_shows_all_and_plays_on_without_the_focus(window, scenario):
    window.start(scenario=scenario(), bot="idle").send(FOCUS_LOST)
    assert window.top is window.play
    assert window.play.show.renderer.reveal


def test_a_scenario_stops_at_its_end_and_can_go_on(window, scenario):
    window.start(scenario=scenario(top="seconds = 0.2")).wait(0.5)
    assert isinstance(window.top, EndScene)
    assert window.game.frame.tick == 12
    assert window.click("end.Go on").wait(0.2).game.frame.tick > 20


def test_an_addon_can_hold_up_quitting(window, scenario):
    class Unsaved(Addon):
        agreed = False

        def may_leave(self, retry):
            def answered(answer):
                self.agreed = answer == "Leave"
                return self.agreed and retry()

            if not self.agreed:
                window.app.ask("Unsaved", "Leave?", ("Leave", "Stay"), answered)
            return self.agreed

    window.start(scenario=scenario()).play.addons.append(Unsaved())
    assert isinstance(window.send([Event(pygame.QUIT)] * 2).top, DialogScene)
    assert window.tap(pygame.K_ESCAPE).top is window.play
    assert not window.send([Event(pygame.QUIT)]).click("dialog.Leave").app.scenes


def test_a_source_with_no_game_plays_on_under_its_menu(window, scenario):
    host = Live(prepare(WorldOptions(scenario=scenario())))

    class Watcher(Source):
        solo, bundle = False, host.bundle
        frame = property(lambda _: Frame(host.frame.stage, host.frame.snapshot))

        def advance(self, given):
            host.advance(given)
            return [self.frame]

    window.app.push(PlayScene(window.app, Watcher()))
    window.send(driving.down(pygame.K_d)).tap(pygame.K_p, pygame.K_ESCAPE)
    assert isinstance(window.top, PauseScene)
    assert host.frame.tick == 6
    assert host.frame.inputs[0].move_x == 0


def test_games_are_recorded_and_f5_keeps_one_from_a_menu(window, scenario, user_home):
    ticks = window.start(scenario=scenario()).wait(0.1).game.frame.tick
    kept = window.tap(pygame.K_ESCAPE, pygame.K_F5).toasts.partition("kept: ")[2]
    window.close()
    (path,) = (path for path in user_home.rglob("*") if path.is_file())
    assert str(path) == kept
    assert Replay(path).last_tick == ticks


def test_a_crash_saves_the_replay_and_prints_its_path(window, scenario, user_home, capsys):
    window.start(scenario=scenario()).play.source.session.listeners.append(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        window.app.run(hurry=True)
    (path,) = (path for path in user_home.rglob("*") if path.is_file())
    assert str(path) in capsys.readouterr().err


@pytest.mark.parametrize("size", [(1, 1), (200, 700)])
def test_menus_survive_any_window(open_window, scenario, size):
    window = open_window(size=size).start(scenario=scenario(top="seconds = 0.1"))
    window.tap(pygame.K_ESCAPE, pygame.K_DOWN, pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_ESCAPE).wait(0.2)
    assert isinstance(window.top, EndScene)

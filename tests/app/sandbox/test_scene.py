import math

import pygame
import pytest

from game.app.playing.scene import PlayOptions
from game.app.sandbox import SandboxScene
from game.cli import main
from game.content.disk import user_folder
from game.content.launch import WorldOptions, prepare
from game.records.commands import Hurt, Move
from game.records.trace import trace_line
from game.runner.game import Game
from game.runner.scenario.staging import save_scenario, stage
from tests.app.window_driver import Driver
from tests.overlay.sandbox_driver import INVERT
from tests.view import driving


def test_the_title_opens_a_sandbox_in_which_you_cannot_die():
    driver = Driver().title().click("title.Sandbox")
    assert isinstance(driver.top, SandboxScene)
    driver.game.apply(Hurt("player", 1.0))
    assert driver.wait(0.2).me.health == 1
    driver.close()


def test_f1_opens_it_in_any_game_and_play_overlay_selects_the_nearest_enemy():
    driver = Driver().start(PlayOptions(overlay=True))
    overlay = next(addon.overlay for addon in driver.play.addons if addon.inspecting)
    nearest = min(trace_line(driver.game.frame)["enemies"], key=lambda enemy: math.dist(enemy["at"], driver.me.at))
    assert overlay.selected == nearest["name"]
    assert ["overlay.panel" in driver.tap(pygame.K_F1).app.ui.ids for _ in range(2)] == [False, True]
    driver.close()


def test_pause_step_slow_motion_pan_and_zoom(box):
    tick = box.click("overlay.pause").game.frame.tick
    assert box.wait(0.1).click("overlay.step").game.frame.tick == tick + 1
    tick = box.click("overlay.slow").click("overlay.pause").game.frame.tick
    assert box.wait(38 / 60).game.frame.tick == tick + 10
    before, size = box.pixel((0, 0)), box.play.show.camera.tile_px
    assert box.drag((60, 200), (160, 250)).pixel((0, 0)) == (before[0] + 100, before[1] + 50)
    assert box.send(driving.wheel(1)).play.show.camera.tile_px > size


def test_each_tool_edits_the_scene_and_the_saved_scene_is_the_same(box):
    box.pause().click(INVERT).drag(box.pixel((21.5, 8.5)), box.pixel((19, 8)), box.pixel((18.5, 6.5)))
    assert (box.overlay.selected, box.enemies()[0]["at"]) == ("stalker1", [18.5, 6.5])
    box.tap(pygame.K_2).click("sandbox.kind").click("sandbox.kind.brute").click_world((8.5, 8.5))
    box.tap(pygame.K_3).click_world((10.5, 12.5)).click_world((11.5, 13.5))
    box.tap(pygame.K_1).drag(box.pixel((10.5, 12.5)), box.pixel((9.5, 11.5)))
    box.tap(pygame.K_4).drag(box.pixel((12.5, 7.5)), box.pixel((16.5, 7.5)))
    box.tap(pygame.K_5).click_world((14.5, 7.5)).click_world((11.5, 13.5)).click_world(box.enemies("spitter")[0]["at"])
    box.click("sandbox.save")

    (path,) = (user_folder() / "scenarios").glob("*.toml")
    launch = prepare(WorldOptions(scenario=path))
    again = Game(launch.bundle, launch.setup)
    assert launch.setup.level.rows[7][11:18] == ".##.##."
    assert [(p.name, p.at) for p in again.frame.snapshot.players] == [("player", box.me.at), ("dummy1", (9.5, 11.5))]
    assert [enemy["kind"] for enemy in box.enemies()] == ["stalker"] * 3 + ["brute"]
    for saved, live in zip(trace_line(again.frame)["enemies"], box.enemies(), strict=True):
        assert (saved["name"], saved["at"]) == (live["name"], live["at"])
        assert saved["facing"] == pytest.approx(live["facing"], abs=0.002)
    assert again.rules.queries == box.game.rules.queries
    assert main(["sim", str(path), "--seconds", "0.5"]) == 0


def test_props_lights_and_a_route_are_placed_and_saved_with_the_scene(box):
    box.pause().tap(pygame.K_8)
    for prop, at in (("door", (10.2, 8.2)), ("crate", (11.5, 8.5)), ("hive", (12.5, 13.5))):
        box.click("sandbox.prop").click(f"sandbox.prop.{prop}").click_world(at)
    assert "already" in box.click_world((12.5, 13.5)).toasts
    box.tap(pygame.K_9).drag(box.pixel((8.5, 12.5)), box.pixel((11.5, 12.5))).type_into("sandbox.ambient", "0.1")
    assert box.game.peek().snapshot.players[0].light < 0.5 and box.play.show.frame.stage.ambient_light == 0.1
    box.tap(pygame.K_0).click_world(box.enemies()[0]["at"]).click_world((22.3, 6.4)).click_world((18.5, 6.5))
    box.click("sandbox.save")

    (path,) = (user_folder() / "scenarios").glob("*.toml")
    setup = prepare(WorldOptions(scenario=path)).setup
    placed = {("door", (10.5, 8.5)), ("crate", (11.5, 8.5)), ("hive", (12.5, 13.5)), ("light", (8.5, 12.5))}
    assert placed <= {(thing.type, thing.at) for thing in setup.level.things}
    assert setup.level.all("light")[-1].radius == 3 and setup.level.light == 0.1
    assert setup.enemies[0].route == ((22.5, 6.5), (18.5, 6.5))
    assert box.click("sandbox.clear_route").game.world.agents.minds[0].route == ()


def test_an_enemy_sets_off_along_its_new_route_at_once(box):
    box.pause().tap(pygame.K_9).type_into("sandbox.ambient", "0").game.apply(Move("player", (1.5, 16.5)))
    box.tap(pygame.K_0).click_world(box.enemies()[0]["at"]).click_world((22.5, 6.5)).pause().wait(0.2)
    assert box.enemies()[0]["goal"] == [22.5, 6.5]


def test_a_noise_is_heard(box):
    box.tap(pygame.K_6).click_world((22.5, 6.5))
    assert any("noise" in box.play.show.minds.board(row) for row in range(4))


def test_a_staged_fight_carries_on_with_the_same_points(box, tmp_path):
    box.click(INVERT).wait(3)
    save_scenario(path := tmp_path / "fight.toml", stage(box.game.frame, box.game.overrides, box.game), box.game.bundle)
    launch = prepare(WorldOptions(scenario=path))
    again = Game(launch.bundle, launch.setup)
    goals = [trace_line(again.step())["enemies"][:3] for _ in range(90)][-1]
    assert [enemy["goal"] for enemy in goals] == [enemy["goal"] for enemy in box.enemies("stalker")]


@pytest.mark.parametrize("world", [{"run": True, "seed": 3}, {}], ids=["a floor", "the outpost"])
def test_a_frame_alone_can_be_staged(tmp_path, world):
    launch = prepare(WorldOptions(**world))
    game = Game(launch.bundle, launch.setup)
    frame = [game.step() for _ in range(5)][-1]
    save_scenario(tmp_path / "moment.toml", stage(frame, {INVERT: True}))
    launch = prepare(WorldOptions(scenario=tmp_path / "moment.toml"))
    again = Game(launch.bundle, launch.setup).frame.snapshot
    assert again.enemies.names == frame.snapshot.enemies.names and launch.setup.overrides == {INVERT: True}
    assert [(p.type, p.at, p.radius) for p in again.props] == [(p.type, p.at, p.radius) for p in frame.snapshot.props]

import json
import shutil
from pathlib import Path

import pygame
import pytest

from game.app.dialog import DialogScene
from game.app.screens.ending import EndScene
from game.app.screens.title import TitleScene
from game.records.commands import Remove
from tests.view import driving

VERSION_1 = Path(__file__).parent / "version1"


@pytest.fixture
def save(user_home):
    return Path(shutil.copy(VERSION_1 / "run.json", user_home))


def test_a_run_from_the_title_is_saved_on_each_floor_resumed_and_ended_by_death(open_window, user_home):
    window = open_window().title().click("title.seed").send(driving.typing("7")).tap(pygame.K_RETURN)
    assert json.loads((user_home / "run.json").read_text())["seed"] == 7
    offer = window.reach_stairs().me.offers[1]
    kit = window.tap(pygame.K_2).game.kit(0)
    level = window.game.frame.stage.level
    assert kit.upgrades[1:] == (offer.name,)

    window = open_window().title().tap(pygame.K_RETURN)
    assert (window.game.frame.stage.floor, window.game.frame.stage.level, window.game.kit(0)) == (2, level, kit)
    assert isinstance(window.die().top, EndScene)
    assert not (user_home / "run.json").exists()
    stage = window.tap(pygame.K_r).game.frame.stage
    assert (stage.seed, stage.floor, window.me.upgrades, window.me.health) == (7, 1, (), 1.0)


@pytest.mark.parametrize("device", ["mouse", "gamepad"])
def test_cards_ignore_a_stray_press_and_then_take_a_choice(window, device):
    def pick():
        if device == "mouse":
            return window.click("upgrade.3")
        return window.send(driving.pad_button(pygame.CONTROLLER_BUTTON_A))

    offer = window.start(run=True, seed=1).reach_stairs().me.offers[2]
    window.send(driving.pad_button(pygame.CONTROLLER_BUTTON_DPAD_LEFT))
    pick()
    assert window.wait(0.4).me.offers
    pick()
    assert window.me.upgrades[1:] == (offer.title,)


def test_a_version_1_save_resumes(save, window):
    window.title().click("title.Continue")
    assert window.game.frame.stage.floor == 3
    assert (window.me.health, window.me.weapon, window.me.ammo, window.me.decoys) == (0.6, "rifle", 7, 2)
    assert window.play.chronicle.tally.kills == 9


@pytest.mark.parametrize("device", ["keyboard", "gamepad"])
def test_a_saved_sentry_can_be_put_down(save, window, device):
    save.write_text(save.read_text().replace('"decoys": 2', '"decoys": 2, "sentries": 2'))
    window.title().click("title.Continue")
    if device == "keyboard":
        window.tap(pygame.K_g)
    else:
        window.send(driving.pad_button(pygame.CONTROLLER_BUTTON_DPAD_DOWN))
    window.wait(0.1)
    assert (window.game.kit(0).sentries, len(window.game.frame.snapshot.sentries)) == (1, 1)


def test_killing_the_queen_wins_and_ends_the_run(save, window):
    save.write_text(save.read_text().replace('"floor": 3', '"floor": 5'))
    crowd = window.title().click("title.Continue").game.frame.snapshot.enemies
    window.game.apply(Remove(crowd.names[crowd.kinds.index("queen")]))
    assert window.wait(1.3).top.outcome == "won"
    assert not save.exists()


def test_a_new_run_asks_before_replacing_a_saved_one(save, window):
    before = save.read_bytes()
    assert not window.start(run=True, seed=1).tap(pygame.K_ESCAPE).app.scenes
    window.start(run=True, seed=1).tap(pygame.K_RETURN).die()
    assert save.read_bytes() == before
    window.tap(pygame.K_r).click("dialog.Replace it")
    assert json.loads(save.read_text())["seed"] == 1


@pytest.mark.parametrize("world", [{"bot": "idle"}, {"overrides": {"enemies.stalker.sight.range": 3}}, {"run": False}])
def test_other_games_never_touch_the_save(save, window, world):
    before = save.read_bytes()
    assert isinstance(window.start(**{"run": True, "seed": 42} | world).die().top, EndScene)
    assert save.read_bytes() == before


def test_a_bad_seed_is_a_dialog(window):
    window.title().click("title.seed").send(driving.typing("12x")).tap(pygame.K_RETURN)
    assert isinstance(window.top, DialogScene)
    assert "'12x'" in window.top.message
    assert isinstance(window.tap(pygame.K_RETURN).top, TitleScene)


@pytest.mark.parametrize("seed", [1, 42], ids=["another run", "the same run"])
@pytest.mark.parametrize("answer", ["Keep it", "Replace it", "Decide later"])
def test_stairs_ask_before_replacing_what_another_window_has_saved(window, user_home, seed, answer):
    window.start(run=True, seed=1)
    deeper = json.dumps(json.loads((VERSION_1 / "run.json").read_text()) | {"seed": seed})
    (save := user_home / "run.json").write_text(deeper)
    window.reach_stairs().tap(pygame.K_1)
    assert "floor 3" in window.top.message
    assert save.read_text() == deeper
    window.click(f"dialog.{answer}")
    assert json.loads(save.read_text())["floor"] == (2 if answer == "Replace it" else 3)
    window.die()
    assert save.exists() == (answer != "Replace it")

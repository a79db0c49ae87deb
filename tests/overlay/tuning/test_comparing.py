import time

from game.app.playing.scene import PlayOptions
from game.overlay.tuning import comparing
from game.overlay.tuning.tuner import Tuner
from game.records.commands import Reload, Spawn
from game.records.setup import EnemyStart
from tests.app.window_driver import Driver
from tests.replay.games import hall_session, write_hall

SIGHT = "enemies.stalker.sight.enabled"


def test_the_button_compares_the_unsaved_values_and_the_card_shows_the_result(tmp_path, monkeypatch):

    monkeypatch.setattr(comparing, "SEEDS", 1)
    window = Driver((960, 540)).start(PlayOptions(overlay=True), scenario=write_hall(tmp_path, seconds=1.2))
    overlay = window.play.addons[-1].overlay
    window.play.clock.paused = True
    overlay.tuner.set(window.game, SIGHT, False)
    window.send().click("overlay.compare")
    while not overlay.comparing.run.poll():
        time.sleep(0.05)
    assert overlay.comparing.run.result["time_to_detection"].difference.mean > 0
    assert not overlay.comparing.is_outdated(window.game)
    window.send().click("compare.close")
    assert overlay.comparing.run is None
    window.close()


def test_edited_files_count_and_an_endless_game_is_taken_as_it_stands(tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "BackgroundComparison", lambda *sides: sides)
    game, tuner, file = hall_session(tmp_path).game, Tuner(), "trees/stalker.xml"
    saved = game.bundle.files[file]
    game.apply(Spawn(EnemyStart("brute", "late", (12.5, 5.5))))
    tuner.drafts.note(game.bundle, [file])
    game.apply(Reload({file: saved + b"\n"}))
    tuner.set(game, SIGHT, False)
    compared = comparing.Comparing()
    compared.start(game, tuner)
    baseline, changed, _ = compared.run
    assert (baseline.bundle.files[file], baseline.setup.overrides) == (saved, {})
    assert (changed.bundle.files[file], changed.setup.overrides) == (saved + b"\n", {SIGHT: False})
    assert "late" in [enemy.name for enemy in baseline.setup.enemies] and baseline.options.bot == "fair"

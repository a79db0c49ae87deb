import dataclasses
import multiprocessing
import time

from game.content.launch import WorldOptions
from game.records.bundle import Bundle
from game.runner.experiments.background import BackgroundComparison
from game.runner.experiments.comparison import fit_for_comparing, setting
from tests.replay.games import write_hall


def finish(running):
    while not running.poll():
        time.sleep(0.02)
    return running


def test_it_is_polled_until_it_has_a_result(tmp_path):
    world = WorldOptions(write_hall(tmp_path, seconds=1.4))
    blind = setting(world, {"enemies.stalker.sight.enabled": False})
    running = BackgroundComparison(fit_for_comparing(world), fit_for_comparing(blind), seeds=2)
    assert not running.poll()
    assert finish(running).played == running.total == 4
    assert running.result["time_to_detection"].difference.mean > 0


def test_a_failure_becomes_a_message(tmp_path):
    launch = fit_for_comparing(WorldOptions(write_hall(tmp_path, seconds=1)))
    broken = dataclasses.replace(launch, bundle=launch.bundle | Bundle({"trees/stalker.xml": b"<root"}))
    assert "stalker.xml" in finish(BackgroundComparison(launch, broken, seeds=1)).error


def test_cancelling_leaves_no_process_behind(tmp_path):
    before = multiprocessing.active_children()
    launch = fit_for_comparing(WorldOptions(write_hall(tmp_path, seconds=3000)))
    running = BackgroundComparison(launch, launch)
    running.cancel()
    assert running.poll() and running.result is None and multiprocessing.active_children() == before

import multiprocessing
import time

from game.content.launch import WorldOptions
from game.runner.experiments.background import BackgroundComparison
from tests.replay.games import write_hall


def finish(running):
    while not running.poll():
        time.sleep(0.02)
    return running


def test_it_is_polled_until_it_has_a_result(tmp_path):
    world = WorldOptions(write_hall(tmp_path, seconds=1.4))
    running = BackgroundComparison(world, {"enemies.stalker.sight.enabled": False}, seeds=2)
    assert not running.poll()
    assert finish(running).played == running.total == 4
    assert running.result["time_to_detection"].difference.mean > 0


def test_a_failure_becomes_a_message(tmp_path):
    assert "gone.toml" in finish(BackgroundComparison(WorldOptions(tmp_path / "gone.toml"), {}, seeds=1)).error


def test_cancelling_leaves_no_process_behind(tmp_path):
    before = multiprocessing.active_children()
    running = BackgroundComparison(WorldOptions(write_hall(tmp_path, seconds=3000)), {})
    running.cancel()
    assert running.poll() and running.result is None and multiprocessing.active_children() == before

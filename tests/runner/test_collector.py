import gc

from game.bench.worlds import pile
from game.runner.collector import collecting_only_new_objects


def test_only_a_loop_that_asks_has_the_collector_leave_objects_out():
    pile(1000)
    assert gc.get_freeze_count() == 0
    with collecting_only_new_objects():
        assert gc.get_freeze_count() > 1000
    assert gc.get_freeze_count() == 0

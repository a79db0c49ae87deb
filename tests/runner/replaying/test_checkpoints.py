from game.runner.replaying.checkpoints import Checkpoints


def filled(ticks, most=None):
    copies = Checkpoints(most)
    for tick in ticks:
        copies.add(tick, f"at {tick}")
    return copies


def test_the_latest_copy_at_or_before_a_tick_is_found_in_whatever_order_they_came():
    copies = filled([30, 10, 20])
    assert [copies.before(tick) for tick in (9, 10, 29, 99)] == [None, "at 10", "at 20", "at 30"]
    copies.drop_after(20)
    assert (copies.before(99), copies.at(30)) == ("at 20", None)


def test_thinning_keeps_the_start_and_a_limit_keeps_the_newest():
    copies = filled(range(5))
    copies.thin()
    assert [tick for tick in range(5) if copies.at(tick)] == [0, 2, 4]
    trail = filled([30, 10, 20], most=2)
    assert (len(trail), trail.at(30)) == (2, None)

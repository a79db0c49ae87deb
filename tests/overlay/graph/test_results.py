from game.overlay.graph.results import Result, Results


def test_a_result_stays_after_its_tick_and_ages():
    results = Results()
    for tick, statuses in ((10, "RF-S"), (20, "R-R-"), (50, "RSR-")):
        results.note(0, tick, statuses)
    assert results.of(0, 4, since=0, now=80) == {1: Result("S", 0), 3: Result("S", 60)}
    assert results.of(0, 4, since=15, now=80) == {1: Result("S", 0)}
    assert results.of(0, 5, since=0, now=80) == results.of(1, 4, since=0, now=80) == {}

from collections import Counter

from game.bench.balance import Run, Stalls, play, report
from game.content.launch import WorldOptions, prepare
from game.runner.session import Session


def test_a_run_that_does_not_end_is_a_problem():
    run = play("idle", 1, seconds=1)
    assert (run.outcome, run.problems) == ("timeout", ["not finished after 1 s, on floor 1"])


def test_an_enemy_that_cannot_walk_counts_as_stuck(tmp_path):
    path = tmp_path / "scene.toml"
    path.write_text(
        'map = "........................"\n[[players]]\nname = "p"\nat = [0.5, 0.5]\n'
        '[[enemies]]\nkind = "brute"\nat = [23.5, 0.5]\nhunts = "p"\n'
    )
    longest = []
    for speed in (0, 2):
        session = Session(prepare(WorldOptions(scenario=path, overrides={"enemies.brute.body.run": speed})))
        stalls = Stalls()
        for _ in range(20):
            stalls.watch(session.advance())
        longest.append(stalls.longest)
    assert longest[0] > 0.3 > longest[1]


def test_the_report_names_missed_targets():
    fair = [Run("fighter", 1, "won", 5, 300, damage=Counter(brute=50)), Run("fighter", 2, "lost", 3)]
    quiet, loud = Run("sneaker", 1, "through", 2, alerted=0.25), Run("sneaker", 2, "through", 2, alerted=0.5)
    assert report([*fair, quiet])[1] == []
    assert report([fair[0], quiet, loud])[1] == [
        "the fighter should win 10% to 60% of runs",
        "the sneaker should do so in most runs",
    ]

import pytest

from game.bench.balance import Run, Stalls, main, play, report, runs
from game.content.launch import WorldOptions, prepare
from game.runner.experiments.fights import Attack, Fight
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


def test_a_bot_that_makes_no_headway_is_stopped_early(monkeypatch):
    monkeypatch.setattr(runs, "LONGEST_IDLE", 0.5)
    run = play("idle", 1)
    assert run.outcome == "timeout" and run.seconds < 1


def played(bot, *endings, fights=()):
    """An ending is the floor of a death, or 0 for a win."""
    return [Run(bot, 1, "lost" if floor else "won", floor or 5, fights=list(fights)) for floor in endings]


PINCER = [Attack(0, "a", 0), Attack(9, "b", 180)]
GOOD_FIGHT = Fight(False, most_at_once=3, ticks_surrounded=30, damage=0.1, attacks=PINCER)
BALANCED = {
    "fair": played("fair", 0, 5, 3, 2, 1),
    "fighter": played("fighter", 0, 4, fights=[GOOD_FIGHT, Fight(False), Fight(has_boss=True)]),
    "sneaker": played("sneaker", 5, 1, 1, 1, 1),
    "sprinter": played("sprinter", 5, *[2] * 9),
    "camper": played("camper", 0, 2, 2, 2, 2),
    "kiter": played("kiter", 3),
}


@pytest.mark.parametrize(
    ("instead", "missed"),
    [
        ([], []),
        (played("fair", 0, 5, 3, 1, 1), ["survive floor 1"]),
        (played("fair", 0, 0, 0, 2, 2), ["fair should win", "more often than fair", "half as often"]),
        (played("fighter", 0, fights=[GOOD_FIGHT, Fight(False), Fight(False)]), ["with a pack", "harmless"]),
        (played("fighter", 0, fights=[Fight(False, most_at_once=3, damage=1)]), ["pincer", "surround"]),
        (played("sneaker", 4), ["half as often"]),
        (played("sprinter", 5, *[2] * 8), ["one run of ten"]),
        (played("kiter", 0, 2), ["the kiter"]),
        (played("fair", 0, 5, 3, 2, 1, fights=[Fight(False, kinds={"a": "lurker"})]), ["a lurker"]),
    ],
)
def test_the_report_names_missed_targets(instead, missed):
    by_bot = BALANCED | {run.bot: instead for run in instead}
    misses = report([run for own in by_bot.values() for run in own])[1]
    assert len(misses) == len(missed) and all(part in miss for part, miss in zip(missed, misses, strict=True))


def test_runs_that_were_stopped_early_settle_nothing_about_winning():
    assert report([Run("fair", 1, "through", 2), Run("fair", 2, "lost", 2)])[1] == []


def test_a_bad_value_is_refused_before_any_run(capsys):
    assert main(["--set", "enemies.stalker.body.rnu=1"]) == 2
    assert "did you mean 'run'" in capsys.readouterr().err

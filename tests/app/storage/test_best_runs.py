from datetime import date

import pygame

from game.app.playing.score import daily_seed, today
from game.app.storage.best_runs import MOST_BEST, FinishedRun, best_file, enter_run

DAY = date(2027, 3, 1)


def finished(score, seed=1):
    return FinishedRun(score, DAY, seed, "normal", 2, False, 600)


def test_the_ten_best_are_kept_in_order_and_a_tie_goes_to_the_earlier():
    file = best_file(print)
    assert [enter_run(file, finished(score)) for score in (50, 70, 50, *[90] * 7, 10)] == [1, 1, 3, *range(1, 8), None]
    assert [run.score for run in file.load().runs] == [90] * (MOST_BEST - 3) + [70, 50, 50]


def test_the_days_best_is_kept_and_yesterdays_run_does_not_replace_it():
    file = best_file(print)
    for score, seed in ((30, 20270228), (20, 20270301), (10, 20270301), (99, 20270228), (99, 5)):
        enter_run(file, finished(score, seed))
    assert (file.load().daily_score(DAY), file.load().daily_score(date(2027, 3, 2))) == (20, None)


def test_a_hard_daily_run_resumes_as_hard_and_is_scored_so(open_window):
    window = open_window().title().click("title.difficulty").click("title.difficulty.Hard")
    window.click("title.Daily run").reach_stairs().wait(0.5).tap(pygame.K_1)
    window = open_window().title().click("title.Continue")
    assert (window.game.frame.stage.floor, window.game.setup.seed) == (2, daily_seed(today()))
    assert window.game.rules.gear.body.health == 80
    assert not window.play.addons[-1].overlay.tuner.changes(window.game), "Save would write them to the files"
    score = window.die().top.score
    (run,) = window.click("end.Back to the title").click("title.Best runs").top.best.runs
    assert score.place == 1 and run.score == score.points >= 1500
    assert (run.difficulty, run.is_daily, run.tuned) == ("hard", True, True)

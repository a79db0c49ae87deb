from datetime import date

from game.app.playing.chronicle import Tally
from game.app.playing.score import daily_seed, score_of

MINUTE = 3600


def test_a_score_adds_up():
    tally = Tally(ticks=20 * MINUTE, kills=10, silent_kills=2, ghosted=1, cleared=2)
    assert score_of(tally, floor=3, won=False) == 2000 + 200 + 60 + 750 + 500
    assert score_of(tally, floor=5, won=True, multiplier=1.5) == 1.5 * (5000 + 1510 + 3000 + 600)
    assert score_of(Tally(ticks=99 * MINUTE), floor=5, won=True) == 8000


def test_the_daily_seed_is_the_date():
    assert daily_seed(date(2027, 1, 31)) == 20270131

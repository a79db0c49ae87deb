"""Made-up games, whose one figure is a formula of the values, stand in for real ones."""

import random

import pytest

from game.runner.experiments.dials import Choice, Range
from game.runner.experiments.goals import parse_goal
from game.runner.experiments.measures import MEASURES
from game.runner.experiments.search import Search

DIALS = [Range("x", 2.0, 0, 100, False), Choice("on", False, (False, True)), Range("idle", 3, 1, 9, True)]


def search(formula, goal, games=300, dials=DIALS, is_allowed=lambda values: True):
    played = []

    def play(candidates, seeds):
        played.extend((values, seed) for values in candidates for seed in seeds)
        return [[dict.fromkeys(MEASURES, formula(*values, seed)) for seed in seeds] for values in candidates]

    searching = Search(dials, [parse_goal(goal)], games, 0, play, is_allowed)
    best = searching.run()
    assert len(played) + 2 * len(searching.fresh_seeds) <= games
    assert not {seed for _, seed in played} & set(searching.fresh_seeds)
    return best, played


def test_it_finds_the_smallest_change_and_leaves_other_keys_alone():
    (x, on, idle), _ = search(lambda x, on, idle, seed: x * on, "pincers>=7")
    assert 7 <= x < 8 and on and idle == 3


def test_values_that_already_meet_the_goals_stay():
    assert search(lambda x, on, idle, seed: x + seed % 2, "pincers>=2.4")[0] == (2.0, False, 3)


def test_a_goal_that_no_key_moves_changes_nothing():
    assert search(lambda x, on, idle, seed: seed % 3, "pincers>=7")[0] == (2.0, False, 3)


def test_luck_on_a_few_seeds_does_not_win():
    def noisy(x, on, idle, seed):
        return min(x, 10) + random.Random(f"{x} {on} {idle} {seed}").gauss(0, 3)

    assert search(noisy, "pincers>=7", games=600)[0][0] >= 7


def test_values_that_the_rules_refuse_are_never_played():
    (x,), played = search(lambda x, seed: x, "pincers>=99", dials=DIALS[:1], is_allowed=lambda values: values[0] < 50)
    assert 20 < x < 50 and all(values[0] < 50 for values, _ in played)


@pytest.mark.parametrize("games", [8, 13, 60])
def test_it_keeps_to_any_budget_and_plays_the_same_games_again(games):
    dials = [Range("x", 2.0, 5, 9, False), Range("limit", "none", 0, 64, False)]
    first, again = (search(lambda x, limit, seed: x, "pincers>=7", games, dials) for _ in range(2))
    assert first == again and 5 <= first[0][0] <= 9

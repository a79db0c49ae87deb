import pytest

from game.runner.experiments.goals import Goal, parse_goal
from game.runner.experiments.intervals import contrast


def test_goals_are_read_as_people_type_them():
    assert parse_goal(" Attacks from behind >= 60% ") == Goal("attacks_from_behind", True, 0.6)
    assert parse_goal("damage-dealt<=Baseline") == Goal("damage_dealt", False, None)


@pytest.mark.parametrize(
    ("goal", "pairs", "is_met"),
    [
        ("pincers>=2", [(0, 1), (0, 3)], True),
        ("pincers>=2.1", [(0, 1), (0, 3)], False),
        ("pincers<=baseline", [(1, 1), (3, 3)], True),
        ("pincers<=baseline", [(1, 1), (3, 4)], False),
        ("pincers<=5", [(1, None), (3, None)], False),
    ],
)
def test_a_goal_is_met_by_the_mean(goal, pairs, is_met):
    assert (parse_goal(goal).shortfall({"pincers": contrast(pairs)}) == 0) == is_met

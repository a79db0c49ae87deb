import pytest

from game.ai.senses import (
    DistanceDetector,
    Sight,
    Target,
)
from game.ai.space import Grid
from tests.ai.senses.watchers import Watchers


def sees(guard):
    guard.wait(0.1)
    return guard.beliefs.sensing.item()


@pytest.mark.parametrize("at", [(12.5, 2.5), (6.5, 8.5)], ids=["range", "cone"])
def test_a_known_target_is_kept_where_a_stranger_is_not_found(at):
    guard = Watchers(Target(at), grid=Grid.from_text(["." * 15] * 10))
    assert not sees(guard)
    guard.hit(0, 0.1)
    assert sees(guard)


@pytest.mark.parametrize(
    ("observer", "target", "seen"),
    [(1.5, 5.3, True), (1.5, 5.9, False), (5.9, 9.5, True), (5.3, 9.5, False), (5.3, 5.9, False)],
)
def test_those_in_a_partly_blocked_cell_see_and_are_seen_on_their_own_side(observer, target, seen):
    grid = Grid.from_rects((12, 5), [(5.7, 0, 0.1, 5)])
    assert sees(Watchers(Target((target, 2.5)), at=[(observer, 2.5)], grid=grid)) == seen


def test_a_target_at_the_edge_of_a_blocked_cell_is_seen_and_rated_on_any_grid():
    guard = Watchers(
        Target((4.2, 2.5)), grid=Grid.from_text(["....#."] * 5), detectors=(Sight(), DistanceDetector(range=6))
    )
    guard.wait(2)
    assert guard.beliefs.values[0, :, 0].tolist() == [1, 0.5]


def test_the_cones_shrink_in_the_dark():
    sight = Sight(range=10, near_share=0.6, dark_share=0.5)
    assert [[reach for reach, _ in sight.cones_in(light)] for light in (1, 0.5, 0)] == [[6, 10], [6, 7.5], [5, 5]]

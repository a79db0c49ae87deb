import numpy as np
import pytest

from game.ai.senses import Sight
from game.ai.space import Grid, Lamp, light_map
from game.records.snapshot import Look
from game.view.world.watched_ground import Eye, watched_ground
from tests.staging import room

SIGHT = Sight()
EYE = Eye(2.5, 7.5, 0.0, Look("", "#000000", 0.3, SIGHT.cones(), dark_share=SIGHT.dark_share))
GRID = Grid.from_text(room().split("\n"))


def reaches(light):
    """The least and the greatest distance of each patch."""
    gaps = [np.hypot(*(patch.corners - EYE[:2]).T) for patch in watched_ground(GRID, light, [EYE], 29)]
    return [(own.min(), own.max()) for own in gaps]


@pytest.mark.parametrize("light", [0.0, 0.2, 1.0])
def test_the_cones_are_as_long_as_the_enemy_sees(light):
    expected = [reach for reach, _ in SIGHT.cones_in(light)]
    assert [far for _, far in reaches(light_map(GRID, (), light))] == pytest.approx(expected)


def test_lamplight_beyond_the_dark_is_a_patch_of_its_own():
    near, far, *_, (start, end) = reaches(light_map(GRID, (Lamp((10.5, 7.5), 2.0, 2.0),), 0.0))
    assert [near[1], far[1]] == pytest.approx([SIGHT.range_in(0)] * 2)
    assert 6 < start < 8 < end <= 10

import pytest

from game.ai import space
from game.ai.space import Grid, Lamp


def test_light_fades_and_stops_at_walls():
    grid = Grid.from_text(["...#."])
    lamps = [Lamp((0.5, 0.5), 8, 0.8)]
    cells = [grid.index(x, 0) for x in (0, 2, 4)]
    assert space.light_map(grid, lamps, 0.1)[cells] == pytest.approx([0.9, 0.7, 0.1])
    grid.set(3, 0, 0)
    assert space.light_map(grid, lamps, 0.1)[cells] == pytest.approx([0.9, 0.7, 0.5])

from game.ai.space import WALL
from game.ai.space.tactical import gap_across, is_in_gap
from tests.ai.space.grids import rubble


def test_a_remembered_gap_is_the_one_that_is_there_now():
    grid, dice = rubble(3)
    places = [tuple(place) for place in (dice.random((300, 2)) * 16 - 1).tolist()]
    for column in range(3):
        found = [is_in_gap(grid, place, widest) for place in places for widest in (1, 3)]
        assert found == [bool(gap_across(grid, place, widest)) for place in places for widest in (1, 3)]
        assert any(found) and not all(found)
        for row in range(grid.height):
            grid.set(4 * column + 2, row, WALL)

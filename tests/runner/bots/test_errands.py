from msgspec.structs import replace

from game.runner.bots.errands import Errands
from game.runner.bots.survey import Survey

FAR_FROM_THE_WARD = """
    ########################
    #...............@.#....#
    #.................#..S.#
    #......................#
    ########################
"""


def test_a_long_standoff_ends_with_going_after_the_enemy_however_far_the_ward(staged):
    ward = '[[props]]\ntype = "ward"\nat = [1.5, 1.5]'
    frame = staged("idle", FAR_FROM_THE_WARD, enemy='hunts = "p"', more=ward).advance()
    survey, errands = Survey(frame.stage, frame.snapshot, 0), Errands(30, wrecks_hives=True)

    def heads_for(seconds):
        survey.update(frame.stage, replace(frame.snapshot, tick=seconds * 60), 0)
        return round(errands.choose(survey).at[0] - 0.5)

    assert [heads_for(0), heads_for(40), heads_for(50)] == [1, 1, 21]

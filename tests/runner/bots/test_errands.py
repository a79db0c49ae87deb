from msgspec.structs import replace

from game.records.snapshot import HEALTH
from game.runner.bots.errands import Errands
from game.runner.bots.survey import Survey

BEHIND_A_WALL = """
    ########################
    #...............@.#....#
    #.................#..S.#
    #......................#
    ########################
"""


def test_it_keeps_after_a_harasser_however_far_from_the_ward_until_that_one_is_dead(staged):
    ward = '[[props]]\ntype = "ward"\nat = [5.5, 1.5]'
    frame = staged("idle", BEHIND_A_WALL, enemy='hunts = "p"\nfrozen = true', more=ward).advance()
    survey = Survey(frame.stage, frame.snapshot, 0)

    def heads_for(errands, x):
        survey.me = replace(survey.me, at=(x, 1.5))
        return int(errands.choose(survey).at[0])

    errands = Errands(30, wrecks_hives=True)
    assert heads_for(errands, 7.5) == 5
    assert heads_for(errands, 16.5) == 21
    assert heads_for(Errands(30, wrecks_hives=True), 19.5) == 5
    assert heads_for(errands, 19.5) == 21
    frame.snapshot.enemies.columns[HEALTH] = 0
    assert heads_for(errands, 19.5) == 5

import math

from tests.runner.bots.staging import all_dead, at_exit, happens

ROOMS = """
    ################
    #...#.....#....#
    #...#.....#.S..#
    #......@..#....#
    #...#.....#....#
    #...#.........>#
    ################
"""


def test_it_lures_an_unseen_enemy_to_a_doorway_and_then_goes_on(staged):
    session = staged("camper", ROOMS, "invulnerable = true")
    assert happens(session, lambda snapshot: any(event.type == "shot" for event in snapshot.events), seconds=0.5)
    assert happens(session, all_dead)
    assert math.dist(session.game.frame.snapshot.players[0].at, (4.5, 3.5)) < 0.6
    assert happens(session, at_exit)


def test_it_does_not_wait_for_ever_for_one_that_will_not_come(staged):
    assert happens(staged("camper", ROOMS, enemy="frozen = true"), at_exit, seconds=30)

import math

from game.runner.bots import camper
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
    assert happens(session, lambda snapshot: math.dist(snapshot.players[0].at, (4.5, 3.5)) < 0.3, seconds=2)
    assert not all_dead(session.game.frame.snapshot)
    assert happens(session, all_dead)
    assert happens(session, at_exit)


def test_it_does_not_wait_for_ever_for_one_that_will_not_come(staged):
    assert happens(staged("camper", ROOMS, enemy="frozen = true"), at_exit, seconds=30)


def test_after_four_camps_with_no_kill_it_makes_no_more(staged, monkeypatch):
    camps = []
    monkeypatch.setattr(camper, "_best_camp", lambda survey, threat: camps.append(threat) or survey.me.at)
    monkeypatch.setattr(camper, "_LONGEST_CAMP", 30)
    monkeypatch.setattr(camper, "_SORTIE", 0)
    session = staged("camper", "######### #@....S.# #########", enemy="frozen = true\ninvulnerable = true")
    assert not happens(session, all_dead, seconds=6)
    assert len(camps) == 4

import pytest
from msgspec.structs import replace

from game.content.launch import WorldOptions, prepare
from game.records.snapshot import ALERT, Event, Offer
from game.runner.bots import make_bot
from game.runner.bots.sneaker import Eavesdropping
from game.runner.session import Session
from tests.runner.bots.staging import at_exit, happens


def prop(kind, x, y, more=""):
    return f'[[props]]\ntype = "{kind}"\nat = [{x + 0.5}, {y + 0.5}]\n{more}\n'


def events_until(session, condition, seconds=30):
    events = []
    assert happens(session, lambda snapshot: events.extend(snapshot.events) or condition(snapshot), seconds)
    return [(event.type, event.name) for event in events]


def was_noticed(events):
    return any(kind == "noticed" for kind, _ in events)


def ward_is_broken(snapshot):
    return any(event.type == "break" and event.name == "ward" for event in snapshot.events)


def test_it_goes_the_long_way_round_a_watched_passage(staged):
    picture = """
        ##############
        #..........@.#
        #.#########.##
        #.####S.....##
        #.#########.##
        #.#########.##
        #..........>.#
        ##############
    """
    session, alerts = staged("sneaker", picture, enemy="frozen = true"), []
    assert happens(session, lambda snapshot: alerts.append(snapshot.enemies.columns[ALERT, 0]) or at_exit(snapshot))
    assert not any(alerts)


def test_it_strikes_from_behind(staged):
    session = staged("sneaker", "########## #@...S..># ##########", enemy="frozen = true")
    assert happens(session, lambda snapshot: any(e.type == "death" and e.name == "backstab" for e in snapshot.events))


def test_it_turns_a_pack_from_a_ward_with_a_decoy(staged):
    picture = """
        ##################
        #................#
        #................#
        #................#
        #................#
        #......S.........#
        #......S.........#
        #......S.........#
        #................#
        #................#
        #....@...........#
        ################>#
        ##################
    """
    events = events_until(staged("sneaker", picture, more=prop("ward", 11, 6)), ward_is_broken)
    assert ("noise", "decoy") in events
    assert not was_noticed(events)


def test_it_shoots_a_guard_that_bars_the_way_with_the_crossbow(staged):
    picture = """
        ##########
        #.@.....##
        #~~~~~~.##
        #~~~~~~.##
        #~~~~~~.##
        #~~~~~#.##
        #~~~~~~.##
        ###S~~~.##
        #######>##
        ##########
    """
    session = staged("sneaker", picture, more=prop("pickup", 3, 1, 'kind = "crossbow"'))
    events = events_until(session, at_exit)
    assert ("death", "crossbow") in events
    assert not was_noticed(events)


def test_with_nothing_else_for_it_it_walks_through_a_view_in_the_end(staged):
    picture = "########## #~~~~#...# #S~~~..#@# #~~~~#>### ##########"
    session = staged("sneaker", picture, "invulnerable = true", "frozen = true\ninvulnerable = true")
    session.game.world.players[0].decoys = 0
    assert not happens(session, at_exit, seconds=5)
    assert happens(session, at_exit, seconds=90)


@pytest.mark.parametrize(("health", "fetches"), [(0.3, True), (1.0, False)])
def test_it_goes_out_of_its_way_for_health_only_when_hurt(staged, health, fetches):
    session = staged("sneaker", "################## #!............@.># ##################", f"health = {health}")
    assert happens(session, lambda snapshot: snapshot.players[0].at[0] < 8, seconds=4) == fetches


def test_a_glimpse_of_a_harasser_does_not_turn_it_back(staged):
    room = "############# #.....#.....# #.@...#...S.# #.....#.....# #...........# #############"
    ward = '[[props]]\ntype = "ward"\nat = [2.5, 2.5]'
    session = staged("sneaker", room, enemy='frozen = true\nhunts = "p"\ninvulnerable = true', more=ward)
    assert happens(session, lambda snapshot: any(event.type == "shot" for event in snapshot.events))
    session.game.world.agents.bodies.place(0, (7.5, 1.5))
    assert happens(session, lambda snapshot: snapshot.players[0].at[0] > 6.9, seconds=4)


def test_one_that_fights_a_rival_is_no_pursuer(staged):
    frame = staged(None, "######### #S.S..@.# #########").advance()
    crowd = frame.snapshot.enemies
    crowd.columns[ALERT] = 2
    survey = Eavesdropping(frame.stage, frame.snapshot, 0)
    survey.listen(replace(frame.snapshot, events=(Event("noticed", crowd.names[0], "halberdier1"),)))
    assert survey.pursuers() == [1]


def test_it_chooses_the_stealthy_upgrade(staged):
    frame = staged(None, "##### #.@.# #####").advance()
    offers = tuple(Offer(name, "", "") for name in ("chitin_plate", "shadow_cloak", "silencer"))
    snapshot = replace(frame.snapshot, players=(replace(frame.snapshot.players[0], offers=offers),))
    assert make_bot("sneaker", 1).decide(frame.stage, snapshot, 0).choice == 2


def test_it_leaves_a_generated_floor_with_nobody_having_noticed():
    session = Session(prepare(WorldOptions(run=True, seed=27, bot="sneaker")))
    assert ("earned", "ghost") in events_until(session, lambda _: session.game.frame.stage.floor == 2, seconds=120)

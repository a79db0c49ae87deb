import pytest
from msgspec.structs import replace

from game.ai.space import reachable
from game.content.scenarios.textmap import text_level
from game.records.commands import Hurt, Move
from game.records.input import THROW, make_input
from game.records.level import Thing
from game.records.setup import EnemyStart, Kit, PlayerStart, Setup
from game.records.thoughts import ABSENT, GOAL_X
from game.runner.game import Game
from tests.staging import assets, events, play

MAP = """
    ####################
    #!....#............#
    #..................#
    #.....#..........>.#
    ####################
"""
THINGS = (Thing("gate", (6.5, 2.5)), Thing("enemy", (15.5, 2.5), "q", "queen", (-1, 0)), Thing("player", (4.5, 2.5)))


def gate_of(game):
    return next(prop.state for prop in game.frame.snapshot.props if prop.type == "door")


@pytest.fixture
def unlocked():
    level = text_level(MAP, "arena")
    players = (PlayerStart("p", (5.5, 2.5), invulnerable=True), PlayerStart("friend", (4.5, 3.5), invulnerable=True))
    game = Game(assets(), Setup(1, replace(level, things=level.things + THINGS), players=players))
    play(game, 10, make_input((1, 0), (1, 0)))
    assert gate_of(game) == "locked" and game.frame.snapshot.players[0].at[0] < 6
    game.apply(Move("friend", (2.5, 1.5)))
    assert [event.name for event in events(play(game, 190), "unlock")] == ["gate"]
    return game


def test_the_boss_cannot_be_drawn_out_of_an_open_gate(unlocked):
    frames = play(unlocked, 180)
    assert gate_of(unlocked) == "open" and not events(frames, "windup")
    assert unlocked.frame.snapshot.enemies.columns[0, 0] == 15500


def test_a_sleeping_boss_shows_no_goal(unlocked):
    has_tried_to_move = False
    for _ in range(900):
        assert unlocked.step(()).thoughts.columns[GOAL_X, 0] == ABSENT
        has_tried_to_move |= bool(unlocked.world.agents.orders.token[0])
    assert has_tried_to_move


@pytest.mark.parametrize("trigger", [Move("p", (9.5, 2.5)), Hurt("q", 0.01, "p")])
def test_coming_in_or_hitting_the_boss_locks_everyone_in_with_it(unlocked, trigger):
    unlocked.apply(trigger)
    frames = play(unlocked, 240)
    assert len(events(frames, "sealed")) == 1 and gate_of(unlocked) == "locked"
    bodies = unlocked.world.agents.bodies
    for player in unlocked.frame.snapshot.players:
        assert reachable(unlocked.world.floor.grid, player.at, bodies.x, bodies.y).all()
    assert "q" in {event.by for event in events(frames, "windup")}


@pytest.mark.parametrize(("kind", "stuns"), [("queen", 1), ("brute", 3)])
def test_the_queen_resists_a_second_stun(kind, stuns):
    player = PlayerStart("p", (10.5, 2.5), kit=Kit(upgrades=("thunder_decoys",)))
    enemy = EnemyStart(kind, "q", (14.5, 2.5), frozen=True)
    game = Game(assets(), Setup(1, text_level(MAP, "arena"), players=(player,), enemies=(enemy,), endless=True))
    frames = []
    for _ in range(3):
        frames += play(game, 1, make_input((0, 0), (4, 0), buttons=THROW)) + play(game, 120)
    assert [event.name for event in events(frames, "sound")].count("stun") == stuns

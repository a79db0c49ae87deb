from game.records.commands import Hurt, Move, Remove
from game.records.setup import Kit, PlayerStart, Setup
from game.runner.game import Game
from tests.staging import assets, events, onto_open_stairs, play


def leave(seen, cleared):
    game = Game(assets(), Setup(5, players=(PlayerStart(kit=Kit(0.5, {"rifle": 1}), invulnerable=True),)))
    names = game.frame.snapshot.enemies.names
    if seen:
        x, y = game.world.agents.bodies.at(0)
        game.apply(Move("player", (x + 1, y)))
        game.apply(Hurt(names[0], 0.01, "player"))
        play(game, 10)
    for command in [*map(Remove, names if cleared else ()), *onto_open_stairs(game)]:
        game.apply(command)
    return game, [event.name for event in events(play(game, 2), "earned")]


def test_a_floor_that_was_neither_ghosted_nor_cleared_earns_only_the_choice():
    game, earned = leave(seen=True, cleared=False)
    assert (earned, game.kit(0).upgrades, game.kit(0).health) == ([], (), 0.5)
    assert len(game.frame.snapshot.players[0].offers) == 3


def test_a_ghosted_floor_earns_a_ghost_upgrade():
    game, earned = leave(seen=False, cleared=False)
    assert earned == ["ghost"]
    assert [game.rules.gear.upgrades[name].build for name in game.kit(0).upgrades] == ["ghost"]


def test_a_cleared_floor_earns_health_and_some_ammunition():
    game, earned = leave(seen=True, cleared=True)
    assert (earned, game.kit(0).health, game.kit(0).weapons) == (["cleared"], 0.75, {"pistol": -1, "rifle": 4})

from game.ai.query import Actor
from tests.ai.query.stage import field, spots


def test_generators_combine_and_take_any_context():
    world = field((3, 3))
    world.players.append(Actor((9, 9)))
    world.queriers[0].knows |= {"{home}": (5, 6), "noise": (7, 7)}
    contexts = ["self", "{ home }", "Last Known", "noise", "players"]
    found = spots(world, [{"generator": "current", "around": context} for context in contexts])
    assert found == [(3, 3), (5, 6), (7, 7), (20.5, 20.5), (9, 9)]

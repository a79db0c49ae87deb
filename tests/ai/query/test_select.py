import math

from game.ai.query import ClaimTest, QueryRegistry, parse_query
from tests.ai.query.stage import FOUR, asking, field, query, run


class Opposite(ClaimTest):
    keyword = "opposite"

    def measure_among(self, batch, points, goals):
        spots = [points.at(0, column) for column in range(points.x.shape[1])]
        return [[sum(math.dist(spot, goal) for goal in goals.positions()) / 10 for spot in spots]]


class SecondFails(Opposite):
    def measure_among(self, batch, points, goals):
        return 1 / (1 - batch.ids.item())


def with_test(test):
    return parse_query({"points": FOUR, "tests": [{"test": "opposite"}]}, QueryRegistry([test]))


def test_a_plugin_sees_the_claims_made_earlier_in_the_step():
    world = field((30.5, 20.5), (30.5, 20.5))
    results = run(asking(world), world, {"q": with_test(Opposite)})
    assert [(result.at, result.scores) for result in results] == [
        ((22.0, 20.5), (("opposite", 0),)),
        ((19.0, 20.5), (("opposite", 0.3),)),
    ]


def test_a_fault_halfway_through_a_batch_leaves_no_claim_behind():
    world = field(*[(30.5, 20.5)] * 3)
    scheduler = asking(world)
    scheduler.request(2, "sound", 0)
    results = run(scheduler, world, {"q": with_test(SecondFails), "sound": query(FOUR)})
    assert [(result.cause, result.at) for result in results] == [("fault", None)] * 2 + [("first", (22.0, 20.5))]

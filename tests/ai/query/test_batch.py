from tests.ai.query.stage import field, scores


def test_of_a_crowd_only_the_nearest_count():
    world = field((5.5, 5.5), *[(30 + n / 1000, 30) for n in range(5000)], (7.5, 5.5))
    test = {"test": "distance", "context": "allies", "tiles": 0, "falloff": 10}
    assert scores(world, test, {"generator": "current"}) == {(5.5, 5.5): 0.8}

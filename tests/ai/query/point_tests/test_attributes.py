from game.ai.query import TaggedEntity, explain
from tests.ai.query.stage import CELLS, field, query, scores


def test_entities_are_scored_by_their_values():
    world = field((3, 3))
    world.tagged["crate"] = [
        TaggedEntity("far", (30, 3), {"health": 0.9}),
        TaggedEntity("near", (5, 3), {"health": 0.2}),
    ]
    seen = explain(
        query([{"generator": "current"}, {"generator": "entities", "tag": "crate"}], {"test": "value"}), world, 0
    )
    assert [(point.entity, point.total) for point in seen.points] == [(None, 0), ("near", 0.2), ("far", 0.9)]


def test_jitter_is_even_and_follows_the_seed():
    world = field((20.5, 20.5))
    first = scores(world, {"test": "jitter"}, CELLS)
    assert first == scores(world, {"test": "jitter"}, CELLS)
    assert 0.45 < sum(first.values()) / len(first) < 0.55
    assert len(set(first.values())) > 950
    world.seed = 1
    assert first != scores(world, {"test": "jitter"}, CELLS)

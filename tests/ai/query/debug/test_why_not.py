from game.ai.query import QueryScheduler, explain, why_not
from game.ai.space import WALL
from tests.ai.query.stage import RINGS, field, query, run


def test_why_not_names_the_filter_the_holder_or_the_costliest_test():
    world, scheduler = field((30.5, 20.5), (30.5, 20.5)), QueryScheduler()
    world.grid.set(20, 19, WALL)
    asked = query(RINGS, {"test": "distance", "max": 5}, {"test": "angle"})
    scheduler.request(1, "q", 1)
    run(scheduler, world, {"q": asked})
    seen = explain(asked, world, 0, scheduler)
    assert [why_not(seen, index, "stalker{}".format) for index in (1, 2, 3, 4, 6, 119)] == [
        "This is the winner.",
        "It is taken by stalker1.",
        "It ties with the winner, which comes first.",
        "It is inside a wall or another obstacle.",
        "It loses by 0.85; angle cost it the most (0.85).",
        "The distance filter rejected it.",
    ]

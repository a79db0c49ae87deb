"""Worlds drawn in text: P is the player, and letters a to z are queriers 0 to 25."""

from game.ai.query import Actor, QueryScheduler, SimpleQueryWorld, explain, parse_query
from game.ai.space import Grid

RINGS = {"generator": "rings"}
CELLS = {"generator": "grid", "around": "self", "radius": 15}
SURROUND = {
    "points": RINGS,
    "tests": [
        {"test": "distance", "preferred": 0.25},
        {"test": "angle", "weight": 0.5},
        {"test": "spacing", "radius": 3.0},
    ],
}


def drawn(text):
    rows = text.split()
    marks = {mark: (x + 0.5, y + 0.5) for y, row in enumerate(rows) for x, mark in enumerate(row)}
    players = [Actor(marks["P"])] if "P" in marks else []
    queriers = [Actor(marks[mark], target=next(iter(players), None)) for mark in sorted(marks) if mark.islower()]
    return SimpleQueryWorld(Grid.from_text(rows), queriers, players)


def field(*spots, target=(20.5, 20.5)):
    player = Actor(target)
    return SimpleQueryWorld(Grid.from_text(["." * 41] * 41), [Actor(at, target=player) for at in spots], [player])


def query(points=RINGS, *tests, **top):
    return parse_query({"points": points, "tests": list(tests), **top})


def scores(world, test, points=CELLS):
    """One test's score at each point that is not rejected."""
    seen = explain(query(points, test), world, 0)
    return {point.at: point.scores.get(test["test"]) for point in seen.points if point.rejected is None}


def run(scheduler, world, queries, ticks=1, budget=10**7):
    return [result for _ in range(ticks) for result in scheduler.update(world, queries, scheduler.tick + 1, budget)]


TESTS = {"test": "distance", "preferred": 0.25}, {"test": "angle"}, {"test": "facing", "weight": 0.3}


FOUR = RINGS | {"rings": 1, "first_ring_points": 4}


NEAR = query(RINGS, {"test": "distance"}, {"test": "angle"})


def asking(world, name="q", **options):
    scheduler = QueryScheduler()
    for querier in range(len(world.queriers)):
        scheduler.request(querier, name, querier, **{"repeat": True} | options)
    return scheduler


def spots(world, points):
    return [point.at for point in explain(query(points), world, 0).points]

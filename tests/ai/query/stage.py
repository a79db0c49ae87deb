"""Scenes drawn in text: P is the player, and letters a to z are askers 0 to 25."""

from game.ai.query import Actor, SimpleQueryWorld, explain, parse_query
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
    askers = [Actor(marks[mark], target=next(iter(players), None)) for mark in sorted(marks) if mark.islower()]
    return SimpleQueryWorld(Grid.from_text(rows), askers, players)


def field(*spots, target=(20.5, 20.5)):
    player = Actor(target)
    return SimpleQueryWorld(Grid.from_text(["." * 41] * 41), [Actor(at, target=player) for at in spots], [player])


def query(points=RINGS, *tests, **top):
    return parse_query({"points": points, "tests": list(tests), **top})


def scores(scene, test, points=CELLS):
    """One test's score at each point that is not rejected."""
    seen = explain(query(points, test), scene, 0)
    return {point.at: point.scores.get(test["test"]) for point in seen.points if point.rejected is None}


def run(desk, scene, queries, ticks=1, budget=10**7):
    return [answer for _ in range(ticks) for answer in desk.work(scene, queries, desk.tick + 1, budget)]

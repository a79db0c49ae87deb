from game.ai.space import Grid, next_waypoint
from game.runner import wayfinding
from game.runner.wayfinding import Wayfinder

HAIRPIN = Grid.from_text(["." * 80 + "#.", "#" * 79 + ".##", "." * 80 + "##"])
START, GOAL = (0.5, 2.5), (0.5, 0.5)


def test_on_a_great_map_it_stands_still_until_the_search_arrives(monkeypatch):
    monkeypatch.setattr(wayfinding, "_CELLS", 40)
    ways = Wayfinder()
    found = [ways.waypoint(HAIRPIN, START, GOAL, 0.3) for _ in range(5)]
    assert found[:3] == [START] * 3
    assert found[-1] == next_waypoint(HAIRPIN, START, GOAL, 0.3) != START
    assert ways.waypoint(HAIRPIN, START, (81.5, 0.5), 0.3) is None


def test_on_an_ordinary_map_it_never_waits():
    assert Wayfinder().waypoint(HAIRPIN, START, GOAL, 0.3) == next_waypoint(HAIRPIN, START, GOAL, 0.3)

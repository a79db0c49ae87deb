from game.ai.space import Grid
from game.ai.space.long_paths import LongPaths
from game.ai.space.paths import waypoint_around
from game.ai.space.rings import RingSearch
from tests.staging import hunter, play, staged, tree


def winding(width=60, bends=8):
    """One corridor that goes to and fro."""
    rows = ["#" * (width + 2)]
    for bend in range(bends):
        gap = "#" * (width - 1) + "." if bend % 2 == 0 else "." + "#" * (width - 1)
        rows += ["#" + "." * width + "#", f"#{gap}#"]
    return [*rows[:-1], rows[0]]


START, GOAL = (1.5, 15.5), (1.5, 1.5)


def test_a_search_carries_on_within_its_budget_and_finds_the_shortest_way():
    grid, paths = Grid.from_text(winding()), LongPaths()
    found = []
    for _ in range(5):
        paths.carry_on(grid, 100)
        found.append(paths.waypoint(grid, START, GOAL, 0.3))
        grid = grid.copy()  # No cache may matter.
    assert found == [None] * 4 + [waypoint_around(grid, START, GOAL, 0.3)]


def test_a_goal_shares_a_search_only_if_it_is_a_short_walk_away():
    grid, paths = Grid.from_text(winding()), LongPaths()
    paths.carry_on(grid, 10_000)
    paths.waypoint(grid, (50.5, 3.5), GOAL, 0.3)
    assert paths.waypoint(grid, (50.5, 3.5), (9.5, 1.5), 0.3) and len(paths.by_goal) == 1
    assert paths.waypoint(grid, (50.5, 3.5), (1.5, 3.5), 0.3)[0] < 50.5 and len(paths.by_goal) == 2


def test_a_hunter_waits_for_a_long_way_without_giving_up_and_then_takes_it(monkeypatch):
    game = staged(hunter(at=START), rows="\n".join(winding()), at=GOAL, files=tree('<MoveTo goal="{target}"/>'))
    agents = game.world.agents
    agents.budgets = type(agents.budgets)(path_cells=4)
    rings, settle = [], RingSearch._settle_few
    monkeypatch.setattr(RingSearch, "_settle_few", lambda *given: rings.append(game.frame.tick) or settle(*given))
    frames = play(game, 240)
    assert max(map(rings.count, rings)) <= 6
    assert not any(change.detail == "blocked" for frame in frames for change in frame.thoughts.changes)
    assert agents.bodies.x[0] > START[0] + 1

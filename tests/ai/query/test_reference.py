import pytest

from game.ai.query import QueryRegistry, QueryScheduler, TaggedEntity, best_point
from game.ai.rng import Rng
from tests.ai.query.stage import RINGS, drawn, field, query, run

CONTEXTS = ["self", "target", "target", "allies", "players", "noise"]
REGISTRY = QueryRegistry()


def a_room(dice):
    world = drawn("""
        ..a......#..b.
        ..==..c..#....
        ...d.P......e.
        .~~......#..#.
        f....#...#.g..""")
    world.tagged["crate"] = [TaggedEntity(n, (n + 0.5, 2.5), {"health": n / 14}) for n in range(14)]
    for querier in world.queriers:
        querier.aim = world.players[0].at
        querier.knows["noise"] = dice.between(0, 14), 2.5
    return world


def some_tests(dice, names):
    return [
        {"test": test, "weight": dice.between(-1, 2), "normalise": dice.pick(["fixed", "relative"])}
        | {"invert": dice.below(3) == 0}
        | ({"context": dice.pick(CONTEXTS)} if hasattr(REGISTRY.tests[test], "context") else {})
        | ({"use": "both", "min": 0.3} if dice.below(4) == 0 else {})
        for test in dice.shuffled(names)[: dice.below(5)]
    ]


def ask_everyone(world):
    scheduler = QueryScheduler()
    for querier in range(len(world.queriers)):
        scheduler.serial = -1  # The salt that `best_point` has, so that `jitter` rolls the same.
        scheduler.request(querier, "q", 0, repeat=True)
    return scheduler


def check_a_round(scheduler, world, asked, claims):
    """Each result must be what the plain evaluator picks, given the claims made before it."""
    order = [querier for querier, _ in scheduler.waiting]
    results = {result.querier: result for result in run(scheduler, world, {"q": asked})}
    for querier in order:
        held = claims.pop(querier, None)
        expected = best_point(asked, world, querier, list(claims.values()), held)
        result = results[querier]
        assert (result.at and (result.at, result.total)) == expected
        if result.at:
            claims[querier] = result.at


@pytest.mark.parametrize("seed", range(80))
def test_the_scheduler_picks_what_the_plain_evaluator_does(seed):
    dice = Rng(seed)
    world = a_room(dice)
    generators = [dice.pick(list(REGISTRY.generators)) for _ in range(1 + dice.below(2))]
    points = [
        {"generator": name, "around": dice.pick(CONTEXTS)} | ({"tag": "crate"} if name == "entities" else {})
        for name in generators
    ]
    tests = some_tests(dice, [*REGISTRY.tests.keys()])
    asked = query(points, *tests, claim_spacing=dice.between(0.3, 2))
    check_a_round(ask_everyone(world), world, asked, {})


@pytest.mark.parametrize("seed", range(20))
def test_holders_switch_when_the_plain_evaluator_does(seed):
    dice = Rng(seed)
    world = a_room(dice)
    forgetful = [name for name in REGISTRY.tests if name not in ("angle", "spacing")]
    scheduler, claims = ask_everyone(world), {}
    for _ in range(3):
        asked = query(RINGS | {"rings": 2}, *some_tests(dice, forgetful), switch_margin=dice.pick([0, 0.1, 0.5]))
        check_a_round(scheduler, world, asked, claims)
        scheduler.rerun_all()


@pytest.mark.parametrize("tests", [[{"test": "angle"}], [{"test": "angle"}, {"test": "spacing", "min": 1.2}]])
def test_so_it_does_for_a_crowd_with_too_few_points_to_go_round(tests):
    dice = Rng(1)
    world = field(*[(dice.between(10, 30), dice.between(10, 30)) for _ in range(30)])
    asked = query(RINGS | {"rings": 2, "first_ring_points": 4}, *tests)
    claims = {}
    scheduler = ask_everyone(world)
    check_a_round(scheduler, world, asked, claims)
    assert 3 < len(claims) <= 12
    for _ in range(3):  # Those who hold a point now come among those who do not, and some leave theirs.
        for querier in dice.shuffled(range(30)):
            scheduler.request(querier, "q", 0)
        asked = query(RINGS | {"rings": 2, "first_ring_points": 4, "ring_gap": dice.between(0.8, 1.6)}, *tests)
        check_a_round(scheduler, world, asked, claims)

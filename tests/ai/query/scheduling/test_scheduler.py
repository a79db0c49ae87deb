import math
from itertools import combinations, pairwise

import msgspec
import pytest

from game.ai.query import Actor, QueryRegistry, QueryScheduler, TaggedEntity, explain, parse_query
from game.ai.rng import Rng
from game.ai.space import WALL
from tests.ai.query.stage import FOUR, NEAR, RINGS, SURROUND, asking, drawn, field, query, run


def test_claims_conflict_by_distance_across_queries_and_beliefs():
    world = field(*[(30, 20)] * 60)
    for index, querier in enumerate(world.queriers[40:]):
        querier.target = Actor((20.5 + index / 10, 20.5))
    scheduler = asking(world)
    for querier in range(0, 60, 3):
        scheduler.request(querier, "grid", querier)
    results = run(scheduler, world, {"q": NEAR, "grid": query({"generator": "grid", "step": 0.5})})
    assert len(results) == 60
    assert min(math.dist(a.at, b.at) for a, b in combinations(results, 2)) >= 0.7 - 1e-5


def test_the_rest_wait_further_out_and_move_in():
    world, queries = field(*[(30, 20)] * 9), {"q": query(FOUR, fallback="far"), "far": query(FOUR | {"ring_gap": 5})}
    scheduler = asking(world)
    results = run(scheduler, world, queries)
    assert [result.query for result in results] == ["q"] * 4 + ["far"] * 5
    assert (results[8].at, results[8].reason) == (None, "every point is taken")
    scheduler.release_all(2)
    moved = {result.querier: result.at for result in run(scheduler, world, queries, 31) if result.changed}
    assert moved == {4: results[2].at, 8: results[4].at}


def test_a_stale_token_frees_nothing_and_a_claim_outlives_its_request():
    world = field((30, 20))
    scheduler = asking(world)
    (first,) = run(scheduler, world, {"q": NEAR})
    scheduler.stop(0, 0)
    assert run(scheduler, world, {"q": NEAR}, 40) == []
    world.queriers[0].at = (10, 20)
    scheduler.request(0, "q", 7)
    scheduler.release(0, 0)
    (again,) = run(scheduler, world, {"q": NEAR})
    assert (again.at, again.changed, again.cause, again.token) == (first.at, False, "kept", 7)
    scheduler.release(0, 7)
    assert (scheduler.reservation(0), len(scheduler.reserved().queriers)) == (None, 0)


def test_an_unclaiming_request_runs_beside_a_claim_and_shares_its_entity():
    world = field((30, 20), (30, 20))
    world.tagged["crate"] = [TaggedEntity(("crate", 3), (5, 5))]
    scheduler = asking(world)
    for querier in (0, 1):
        scheduler.request(querier, "crate", 9, claim=False)
    results = run(scheduler, world, {"q": NEAR, "crate": query({"generator": "entities", "tag": "crate"})})
    assert [result.entity for result in results] == [None, None, ("crate", 3), ("crate", 3)]
    scheduler.release(0, 9)
    assert scheduler.reservation(0).query == "q"


def test_invert_keeps_its_bearing_until_asked_to_reposition():
    world, queries = field((30.5, 20.5)), {"q": query(FOUR, {"test": "angle", "invert": True})}
    scheduler = asking(world)
    world.queriers[0].at = far = run(scheduler, world, queries)[0].at
    assert {result.at for result in run(scheduler, world, queries, 100)} == {far} == {(19.0, 20.5)}
    scheduler.request(0, "q", 1, fresh=True)
    (result,) = run(scheduler, world, queries)
    assert (result.at, result.cause) == ((22.0, 20.5), "repositioned")


@pytest.mark.parametrize(("points", "moves"), [(FOUR, True), (FOUR | {"first_ring_points": 1}, False)])
def test_repositioning_leaves_the_point_if_there_is_another(points, moves):
    world = field((30.5, 20.5))
    scheduler = asking(world)
    (first,) = run(scheduler, world, {"q": query(points)})
    scheduler.request(0, "q", 1, fresh=True)
    (second,) = run(scheduler, world, {"q": query(points)})
    assert (second.at != first.at, second.changed, second.at is None) == (moves, moves, False)


@pytest.mark.parametrize(("margin", "cause"), [(0.49, "better"), (0.5, "kept")])
def test_a_holder_switches_only_for_more_than_the_margin(margin, cause):
    world, queries = field((30.5, 20.5)), {"q": query(FOUR, {"test": "facing"}, switch_margin=margin)}
    scheduler = asking(world)
    run(scheduler, world, queries)
    world.players[0].facing = (0, 1)
    assert [result.cause for result in run(scheduler, world, queries, 30)] == [cause]


def test_holds_follow_the_target_until_it_drags_them_into_a_wall_or_a_claim():
    world, queries = field((30.5, 20.5), (0.5, 20.5)), {"q": query(FOUR, {"test": "angle"})}
    world.queriers[1].target = other = Actor((9.5, 9.5))
    scheduler = asking(world)
    assert run(scheduler, world, queries)[0].anchor == "target"
    world.players[0].at = (10.5, 20.5)
    kept = run(scheduler, world, queries, 30)[0]
    assert (kept.at, kept.offset, kept.changed) == ((12.0, 20.5), (1.5, 0.0), False)
    world.grid.set(12, 20, WALL)
    lost, second = run(scheduler, world, queries, 30)
    assert lost.cause == "lost"
    other.at = (lost.at[0] - second.offset[0], lost.at[1] - second.offset[1])
    assert [result.cause for result in run(scheduler, world, queries, 30)] == ["lost", "kept"]


def test_a_wanderer_keeps_its_point_as_it_walks():
    world, queries = field((10, 10), (30, 30)), {"q": query(RINGS | {"around": "self"}, result="random")}
    scheduler = asking(world)
    first = [result.at for result in run(scheduler, world, queries)]
    world.queriers[0].at = (10.3, 10.1)
    assert [result.at for result in run(scheduler, world, queries, 30)] == first


def test_a_ban_moves_the_holder_and_then_expires():
    world, queries = field((30.5, 20.5)), {"q": query(FOUR, {"test": "angle"})}
    scheduler = asking(world)
    (first,) = run(scheduler, world, queries)
    scheduler.ban(0, first.at, ticks=100)
    assert first.at not in [result.at for result in run(scheduler, world, queries, 99)]
    assert run(scheduler, world, queries, 31)[-1].at == first.at
    assert scheduler.bans == {}


@pytest.mark.parametrize("seed", range(12))
def test_six_from_one_side_surround_their_target(seed):
    dice = Rng(seed)
    door = dice.between(0, math.tau)
    world = field(*[(20.5 + (8 + n) * math.cos(door), 20.5 + (8 + n) * math.sin(door)) for n in range(6)])
    results = run(asking(world), world, {"q": parse_query(SURROUND)}, 100, budget=dice.pick([1, 10**6]))
    turns = sorted(math.degrees(math.atan2(*at)) for at in {each.querier: each.offset for each in results}.values())
    assert max(b - a for a, b in pairwise([*turns, turns[0] + 360])) <= 150


@pytest.mark.parametrize("seed", range(10))
def test_a_pack_settles_around_a_still_target(seed):
    dice = Rng(seed)
    world = field(*[(dice.between(1, 40), dice.between(1, 40)) for _ in range(dice.pick([3, 9, 30]))])
    spacing = {"test": "spacing", "weight": dice.between(-1, 4), "radius": dice.between(1, 8)}
    queries = {"q": query(RINGS, {"test": "angle", "invert": True}, spacing, {"test": "jitter", "weight": 0.1})}
    scheduler = asking(world)
    for _ in range(12):
        results = run(scheduler, world, queries, 30)
        for result in results:
            world.queriers[result.querier].at = result.at
    assert [result.cause for result in results] == ["kept"] * len(world.queriers)


def test_a_small_budget_starves_nobody():
    world = field(*[(5 + n % 30, 5 + n // 30) for n in range(300)])
    queries = {"q": NEAR, "own": query({"generator": "reachable", "radius": 3})}
    scheduler = asking(world)
    for querier in range(0, 300, 10):
        scheduler.request(querier, "own", querier, repeat=True, low_priority=querier % 20 == 0)
    steps = [run(scheduler, world, queries, budget=20_000) for _ in range(60)]
    assert max(map(len, steps)) < 150
    assert {result.querier for step in steps for result in step} == set(range(300))
    assert {tick % 8 for tick, step in enumerate(steps, 1) if any(result.querier % 20 == 0 for result in step)} == {0}


def test_values_and_faults():
    world, scheduler = field(*[(30.5, 20.5)] * 4), QueryScheduler()
    scheduler.request(0, "q", 0, values={"angle.invert": True})
    scheduler.request(1, "q", 0, values={"points.rings": 99})
    scheduler.request(2, "qq", 0)
    scheduler.request(3, "q", 0, values={"points.around": "noise"})
    results = run(scheduler, world, {"q": NEAR})
    seen = explain(NEAR, world, 0, scheduler, "q")
    assert results[0].at == seen.points[seen.best].at == (19.0, 20.5)
    assert [(result.cause, result.reason) for result in results[1:]] == [
        ("fault", "points.rings: 99 is out of range: use 1 to 20"),
        ("fault", "unknown query 'qq'; did you mean 'q'?"),
        ("nothing", "no noise"),
    ]


def test_all_results_come_best_first_and_random_ones_stay_near_the_best():
    world = field(*[(30.5, 20.5)] * 20)
    results = run(asking(world, claim=False), world, {"q": query(FOUR, {"test": "angle"}, result="all")})
    assert results[0].points == ((22.0, 20.5), (20.5, 22.0), (20.5, 19.0), (19.0, 20.5))
    random = query(FOUR, {"test": "angle"}, result="random", near_best=0.5)
    assert {result.at for result in run(asking(world, claim=False), world, {"q": random})} == set(results[0].points[:3])


def test_a_copy_goes_its_own_way_and_state_is_data():
    world = field((30, 20), (30, 21))
    scheduler = asking(world)
    run(scheduler, world, {"q": NEAR})
    twin = scheduler.copy()
    before = hash(scheduler.state()), msgspec.msgpack.encode(scheduler.state())
    twin.rerun_all()
    assert [result.changed for result in run(twin, world, {"q": query(RINGS | {"ring_gap": 2.2})})] == [True, True]
    explain(NEAR, world, 0, scheduler)
    assert before == (hash(scheduler.state()), msgspec.msgpack.encode(scheduler.state())) != hash(twin.state())


@pytest.mark.parametrize("seed", range(60))
def test_a_batch_answers_as_explain_does_for_one_querier_after_another(seed):
    dice, registry = Rng(seed), QueryRegistry()
    world = drawn("""
        ..a......#..b.
        ..==..c..#....
        ...d.P......e.
        .~~......#..#.
        f....#...#.g..""")
    world.tagged["crate"] = [TaggedEntity(n, (n + 0.5, 2.5), {"health": n / 14}) for n in range(14)]
    contexts = ["self", "target", "target", "allies", "players", "noise"]
    points = [{"generator": dice.pick(list(registry.generators)), "around": dice.pick(contexts)} for _ in range(2)]
    tests = [
        {"test": test, "weight": dice.between(-1, 2), "normalise": dice.pick(["fixed", "relative"])}
        | ({"context": dice.pick(contexts)} if hasattr(registry.tests[test], "context") else {})
        | ({"use": "both", "min": 0.3} if dice.below(4) == 0 else {})
        for test in dice.shuffled(list(registry.tests))[:4]
    ]
    asked = query(points[: 1 + dice.below(2)], *tests, result=dice.pick(["best", "best", "random"]))
    scheduler = asking(world, claim=dice.below(4) > 0)
    for _ in range(3):
        world.players[0].at = (dice.between(4, 8), dice.between(0, 4))
        for querier in world.queriers:
            querier.aim, querier.knows["noise"] = world.players[0].at, (dice.between(0, 14), 2.5)
        alone, expected = scheduler.copy(), []
        while alone.waiting:
            seen = explain(asked, world, next(iter(alone.waiting))[0], alone, "q")
            best = None if seen.best is None else seen.points[seen.best]
            expected.append((best and best.at, best and best.total))
            (result,) = run(alone, world, {"q": asked}, budget=1)
            assert (result.at, result.total) == expected[-1]
        order = [key[0] for key in scheduler.waiting]
        results = {result.querier: (result.at, result.total) for result in run(scheduler, world, {"q": asked})}
        assert [results[querier] for querier in order] == expected
        scheduler.rerun_all()


@pytest.mark.parametrize(("first", "stride"), [(1, 2), (3, 4), (1, 8), (5, 16)])
def test_a_host_that_skips_ticks_serves_low_priority_requests_and_sweeps_bans(first, stride):
    world = field((30, 20))
    scheduler = asking(world, low_priority=True)
    scheduler.ban(0, (1, 1), ticks=10)
    served = [tick for tick in range(first, 100, stride) if scheduler.update(world, {"q": NEAR}, tick)]
    assert served[0] < first + 8 + stride
    assert len(served) >= 2
    assert scheduler.bans == {}


def test_a_backlog_on_a_host_that_skips_ticks_delays_low_priority_requests_only_so_long():
    world = field(*[(5 + n % 30, 5 + n // 30) for n in range(60)])
    scheduler = asking(world)
    scheduler.request(0, "q", 0, low_priority=True)
    steps = [scheduler.update(world, {"q": NEAR}, tick, budget=1) for tick in range(1, 30, 2)]
    assert scheduler.waiting
    assert 0 in {result.querier for step in steps for result in step}


def test_a_new_scheduler_waits_for_the_next_low_priority_turn():
    world = field((30, 20))
    scheduler = asking(world, low_priority=True)
    assert [tick for tick in range(1001, 1010) if scheduler.update(world, {"q": NEAR}, tick)] == [1008]


def test_token_of_names_the_request_that_stands():
    scheduler = QueryScheduler()
    scheduler.request(0, "first", 1)
    scheduler.request(0, "second", 2)
    scheduler.request(0, "look", 3, claim=False)
    asked = [("first", True), ("look", False), ("first", False)]
    assert [scheduler.token_of(0, *each) for each in asked] == [2, 3, None]

import math
from itertools import combinations, pairwise

import msgspec
import pytest

from game.ai.query import Actor, QueryRegistry, QueryScheduler, TaggedEntity, explain, parse_query
from game.ai.rng import Rng
from game.ai.space import WALL
from tests.ai.query.stage import RINGS, SURROUND, drawn, field, query, run

FOUR = RINGS | {"rings": 1, "first_ring_points": 4}
NEAR = query(RINGS, {"test": "distance"}, {"test": "angle"})


def asking(scene, name="q", **options):
    desk = QueryScheduler()
    for asker in range(len(scene.askers)):
        desk.request(asker, name, asker, **{"repeat": True} | options)
    return desk


def test_claims_conflict_by_distance_across_queries_and_beliefs():
    scene = field(*[(30, 20)] * 60)
    for index, asker in enumerate(scene.askers[40:]):
        asker.target = Actor((20.5 + index / 10, 20.5))
    desk = asking(scene)
    for asker in range(0, 60, 3):
        desk.request(asker, "grid", asker)
    answers = run(desk, scene, {"q": NEAR, "grid": query({"generator": "grid", "step": 0.5})})
    assert len(answers) == 60
    assert min(math.dist(a.at, b.at) for a, b in combinations(answers, 2)) >= 0.7 - 1e-5


def test_the_rest_wait_further_out_and_move_in():
    scene, queries = field(*[(30, 20)] * 9), {"q": query(FOUR, fallback="far"), "far": query(FOUR | {"ring_gap": 5})}
    desk = asking(scene)
    answers = run(desk, scene, queries)
    assert [answer.query for answer in answers] == ["q"] * 4 + ["far"] * 5
    assert (answers[8].at, answers[8].reason) == (None, "every point is taken")
    desk.release_all(2)
    moved = {answer.asker: answer.at for answer in run(desk, scene, queries, 31) if answer.changed}
    assert moved == {4: answers[2].at, 8: answers[4].at}


def test_a_stale_token_frees_nothing_and_a_claim_outlives_its_request():
    scene = field((30, 20))
    desk = asking(scene)
    (first,) = run(desk, scene, {"q": NEAR})
    desk.stop(0, 0)
    assert run(desk, scene, {"q": NEAR}, 40) == []
    scene.askers[0].at = (10, 20)
    desk.request(0, "q", 7)
    desk.release(0, 0)
    (again,) = run(desk, scene, {"q": NEAR})
    assert (again.at, again.changed, again.cause, again.token) == (first.at, False, "kept", 7)
    desk.release(0, 7)
    assert (desk.held(0), desk.claims) == (None, {})


def test_an_unclaiming_request_runs_beside_a_claim_and_shares_its_entity():
    scene = field((30, 20), (30, 20))
    scene.tagged["hive"] = [TaggedEntity(("hive", 3), (5, 5))]
    desk = asking(scene)
    for asker in (0, 1):
        desk.request(asker, "hive", 9, claim=False)
    answers = run(desk, scene, {"q": NEAR, "hive": query({"generator": "entities", "tag": "hive"})})
    assert [answer.entity for answer in answers] == [None, None, ("hive", 3), ("hive", 3)]
    desk.release(0, 9)
    assert desk.held(0).query == "q"


def test_invert_keeps_its_bearing_until_asked_to_reposition():
    scene, queries = field((30.5, 20.5)), {"q": query(FOUR, {"test": "angle", "invert": True})}
    desk = asking(scene)
    scene.askers[0].at = far = run(desk, scene, queries)[0].at
    assert {answer.at for answer in run(desk, scene, queries, 100)} == {far} == {(19.0, 20.5)}
    desk.request(0, "q", 1, fresh=True)
    (answer,) = run(desk, scene, queries)
    assert (answer.at, answer.cause) == ((22.0, 20.5), "repositioned")


@pytest.mark.parametrize(("points", "moves"), [(FOUR, True), (FOUR | {"first_ring_points": 1}, False)])
def test_repositioning_leaves_the_point_if_there_is_another(points, moves):
    scene = field((30.5, 20.5))
    desk = asking(scene)
    (first,) = run(desk, scene, {"q": query(points)})
    desk.request(0, "q", 1, fresh=True)
    (second,) = run(desk, scene, {"q": query(points)})
    assert (second.at != first.at, second.changed, second.at is None) == (moves, moves, False)


@pytest.mark.parametrize(("margin", "cause"), [(0.49, "better"), (0.5, "kept")])
def test_a_holder_switches_only_for_more_than_the_margin(margin, cause):
    scene, queries = field((30.5, 20.5)), {"q": query(FOUR, {"test": "facing"}, switch_margin=margin)}
    desk = asking(scene)
    run(desk, scene, queries)
    scene.players[0].facing = (0, 1)
    assert [answer.cause for answer in run(desk, scene, queries, 30)] == [cause]


def test_holds_follow_the_target_until_it_drags_them_into_a_wall_or_a_claim():
    scene, queries = field((30.5, 20.5), (0.5, 20.5)), {"q": query(FOUR, {"test": "angle"})}
    scene.askers[1].target = other = Actor((9.5, 9.5))
    desk = asking(scene)
    assert run(desk, scene, queries)[0].anchor == "target"
    scene.players[0].at = (10.5, 20.5)
    kept = run(desk, scene, queries, 30)[0]
    assert (kept.at, kept.offset, kept.changed) == ((12.0, 20.5), (1.5, 0.0), False)
    scene.grid.set(12, 20, WALL)
    lost, second = run(desk, scene, queries, 30)
    assert lost.cause == "lost"
    other.at = (lost.at[0] - second.offset[0], lost.at[1] - second.offset[1])
    assert [answer.cause for answer in run(desk, scene, queries, 30)] == ["lost", "kept"]


def test_a_wanderer_keeps_its_point_as_it_walks():
    scene, queries = field((10, 10), (30, 30)), {"q": query(RINGS | {"around": "self"}, result="random")}
    desk = asking(scene)
    first = [answer.at for answer in run(desk, scene, queries)]
    scene.askers[0].at = (10.3, 10.1)
    assert [answer.at for answer in run(desk, scene, queries, 30)] == first


def test_a_ban_moves_the_holder_and_then_expires():
    scene, queries = field((30.5, 20.5)), {"q": query(FOUR, {"test": "angle"})}
    desk = asking(scene)
    (first,) = run(desk, scene, queries)
    desk.ban(0, first.at, ticks=100)
    assert first.at not in [answer.at for answer in run(desk, scene, queries, 99)]
    assert run(desk, scene, queries, 31)[-1].at == first.at
    assert desk.bans == {}


@pytest.mark.parametrize("seed", range(12))
def test_six_from_one_side_surround_their_target(seed):
    dice = Rng(seed)
    door = dice.between(0, math.tau)
    scene = field(*[(20.5 + (8 + n) * math.cos(door), 20.5 + (8 + n) * math.sin(door)) for n in range(6)])
    answers = run(asking(scene), scene, {"q": parse_query(SURROUND)}, 100, budget=dice.pick([1, 10**6]))
    turns = sorted(math.degrees(math.atan2(*at)) for at in {each.asker: each.offset for each in answers}.values())
    assert max(b - a for a, b in pairwise([*turns, turns[0] + 360])) <= 150


@pytest.mark.parametrize("seed", range(10))
def test_a_pack_settles_around_a_still_target(seed):
    dice = Rng(seed)
    scene = field(*[(dice.between(1, 40), dice.between(1, 40)) for _ in range(dice.pick([3, 9, 30]))])
    spacing = {"test": "spacing", "weight": dice.between(-1, 4), "radius": dice.between(1, 8)}
    queries = {"q": query(RINGS, {"test": "angle", "invert": True}, spacing, {"test": "jitter", "weight": 0.1})}
    desk = asking(scene)
    for _ in range(12):
        answers = run(desk, scene, queries, 30)
        for answer in answers:
            scene.askers[answer.asker].at = answer.at
    assert [answer.cause for answer in answers] == ["kept"] * len(scene.askers)


def test_a_small_budget_starves_nobody():
    scene = field(*[(5 + n % 30, 5 + n // 30) for n in range(300)])
    queries = {"q": NEAR, "own": query({"generator": "reachable", "radius": 3})}
    desk = asking(scene)
    for asker in range(0, 300, 10):
        desk.request(asker, "own", asker, repeat=True, low_priority=asker % 20 == 0)
    steps = [run(desk, scene, queries, budget=20_000) for _ in range(60)]
    assert max(map(len, steps)) < 150
    assert {answer.asker for step in steps for answer in step} == set(range(300))
    assert {tick % 8 for tick, step in enumerate(steps, 1) if any(answer.asker % 20 == 0 for answer in step)} == {0}


def test_values_and_faults():
    scene, desk = field(*[(30.5, 20.5)] * 4), QueryScheduler()
    desk.request(0, "q", 0, values={"angle.invert": True})
    desk.request(1, "q", 0, values={"points.rings": 99})
    desk.request(2, "qq", 0)
    desk.request(3, "q", 0, values={"points.around": "noise"})
    answers = run(desk, scene, {"q": NEAR})
    seen = explain(NEAR, scene, 0, desk, "q")
    assert answers[0].at == seen.points[seen.best].at == (19.0, 20.5)
    assert [(answer.cause, answer.reason) for answer in answers[1:]] == [
        ("fault", "points.rings: 99 is out of range: use 1 to 20"),
        ("fault", "unknown query 'qq'; did you mean 'q'?"),
        ("nothing", "no noise"),
    ]


def test_all_results_come_best_first_and_random_ones_stay_near_the_best():
    scene = field(*[(30.5, 20.5)] * 20)
    answers = run(asking(scene, claim=False), scene, {"q": query(FOUR, {"test": "angle"}, result="all")})
    assert answers[0].points == ((22.0, 20.5), (20.5, 22.0), (20.5, 19.0), (19.0, 20.5))
    random = query(FOUR, {"test": "angle"}, result="random", near_best=0.5)
    assert {answer.at for answer in run(asking(scene, claim=False), scene, {"q": random})} == set(answers[0].points[:3])


def test_a_copy_goes_its_own_way_and_state_is_data():
    scene = field((30, 20), (30, 21))
    desk = asking(scene)
    run(desk, scene, {"q": NEAR})
    twin = desk.copy()
    before = hash(desk.state()), msgspec.msgpack.encode(desk.state())
    twin.rerun_all()
    assert [answer.changed for answer in run(twin, scene, {"q": query(RINGS | {"ring_gap": 2.2})})] == [True, True]
    explain(NEAR, scene, 0, desk)
    assert before == (hash(desk.state()), msgspec.msgpack.encode(desk.state())) != hash(twin.state())


@pytest.mark.parametrize("seed", range(60))
def test_a_batch_answers_as_explain_does_for_one_asker_after_another(seed):
    dice, registry = Rng(seed), QueryRegistry()
    scene = drawn("""
        ..a......#..b.
        ..==..c..#....
        ...d.P......e.
        .~~......#..#.
        f....#...#.g..""")
    scene.tagged["hive"] = [TaggedEntity(n, (n + 0.5, 2.5), {"health": n / 14}) for n in range(14)]
    contexts = ["self", "target", "target", "allies", "players", "noise"]
    points = [{"generator": dice.pick(list(registry.generators)), "around": dice.pick(contexts)} for _ in range(2)]
    tests = [
        {"test": test, "weight": dice.between(-1, 2), "normalise": dice.pick(["fixed", "relative"])}
        | ({"context": dice.pick(contexts)} if hasattr(registry.tests[test], "context") else {})
        | ({"use": "both", "min": 0.3} if dice.below(4) == 0 else {})
        for test in dice.shuffled(list(registry.tests))[:4]
    ]
    asked = query(points[: 1 + dice.below(2)], *tests, result=dice.pick(["best", "best", "random"]))
    desk = asking(scene, claim=dice.below(4) > 0)
    for _ in range(3):
        scene.players[0].at = (dice.between(4, 8), dice.between(0, 4))
        for asker in scene.askers:
            asker.aim, asker.knows["noise"] = scene.players[0].at, (dice.between(0, 14), 2.5)
        alone, expected = desk.copy(), []
        while alone.waiting:
            seen = explain(asked, scene, next(iter(alone.waiting))[0], alone, "q")
            best = None if seen.best is None else seen.points[seen.best]
            expected.append((best and best.at, best and best.total))
            (answer,) = run(alone, scene, {"q": asked}, budget=1)
            assert (answer.at, answer.total) == expected[-1]
        order = [key[0] for key in desk.waiting]
        answers = {answer.asker: (answer.at, answer.total) for answer in run(desk, scene, {"q": asked})}
        assert [answers[asker] for asker in order] == expected
        desk.rerun_all()

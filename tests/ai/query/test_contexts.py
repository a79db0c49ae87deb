import pytest

from game.ai.params import BadValue
from game.ai.query import Context, ContextItems, QueryRegistry, explain, parse_query, with_values
from tests.ai.query.stage import FOUR, asking, field, run


class Leader(Context):
    """Whom it follows."""

    keyword = "leader"
    followed = True


class Squad(Context):
    keyword = "squad"
    group = True

    def locate(self, world, queriers):
        return ContextItems.shared([5, 9], [5, 9])


REGISTRY = QueryRegistry([Leader, Squad])


def parsed(points, *tests, registry=REGISTRY):
    return parse_query({"points": points, "tests": list(tests)}, registry)


def lead(world, at):
    for querier in world.queriers:
        querier.knows["leader"] = at


def test_a_group_serves_generators_and_tests():
    test = {"test": "distance", "context": "squad", "combine": "max", "tiles": 0, "falloff": 10}
    seen = explain(parsed({"generator": "current", "around": " Squad"}, test), field((3, 3)), 0)
    assert [(point.at, point.total) for point in seen.points] == [((5, 5), 0.43), ((9, 9), 0.43)]


def test_held_points_and_bearings_move_with_a_followed_context():
    world = field((14, 10), (14, 10))
    queries = {"q": parsed(FOUR | {"around": "leader"}, {"test": "angle", "context": "leader"})}
    scheduler = asking(world)
    lead(world, (10, 10))
    first, _ = run(scheduler, world, queries)
    assert (first.at, first.anchor, first.offset, first.follows_target) == ((11.5, 10), "leader", (1.5, 0), False)
    assert scheduler.reserved_point(0) == (11.5, 10, False)

    lead(world, (30, 10))
    assert run(scheduler, world, queries) == []
    assert scheduler.reserved().x.tolist() == [31.5, 30]
    again = run(scheduler, world, queries, 30)
    assert [(result.at, result.cause) for result in again] == [((31.5, 10), "kept"), ((30, 11.5), "kept")]

    world.queriers[0].knows.clear()
    assert {result.querier: result.reason for result in run(scheduler, world, queries, 30)} == {0: "no leader", 1: ""}
    assert scheduler.reserved().queriers.tolist() == list(scheduler.anchors_at) == [1]


def test_a_context_is_known_only_to_its_registry():
    asked = with_values(parsed(FOUR), {"points.around": "Leader"})
    assert asked.anchors == ("leader",)
    assert "| `leader` | one | yes | Whom it follows. |" in REGISTRY.reference()
    with pytest.raises(BadValue, match=r"points\.around: unknown context 'leeder'.*did you mean 'leader'"):
        with_values(asked, {"points.around": "leeder"})
    with pytest.raises(BadValue, match=r"tests\[1\]\.context: unknown context 'leader'"):
        parsed(FOUR, {"test": "angle", "context": "leader"}, registry=QueryRegistry())


@pytest.mark.parametrize(
    ("fields", "message"), [({"keyword": "target"}, "is taken"), ({"followed": True}, "cannot follow a group")]
)
def test_a_context_that_cannot_work_is_refused(fields, message):
    with pytest.raises(ValueError, match=message):
        QueryRegistry([type("Odd", (Squad,), fields)])


@pytest.mark.parametrize(
    ("locate", "cause"),
    [
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: (3, 4), "not ContextItems"),
        (lambda *_: ContextItems.each([1, 2, 3], [1, 2, 3]), "for 2 queriers"),
        (Squad.locate, "set group = True"),
    ],
)
def test_a_broken_context_is_a_fault_that_names_it(locate, cause):
    registry = QueryRegistry([type("Broken", (Leader,), {"locate": locate})])
    world = field((3, 3), (4, 4))
    results = run(asking(world), world, {"q": parsed(FOUR | {"around": "leader"}, registry=registry)})
    assert [result.cause for result in results] == ["fault", "fault"]
    assert results[0].reason.startswith("'leader' failed") and cause in results[0].reason

import pytest

from game.ai.query import (
    PointTest,
    QueryRegistry,
    QueryScheduler,
    parse_query,
)
from tests.ai.query.stage import RINGS, drawn


@pytest.mark.parametrize(("measure", "cause"), [(lambda *_: 1 / 0, "ZeroDivisionError"), (lambda *_: [1, 2], "(1, 2)")])
def test_a_broken_plugin_is_a_fault_that_names_it(measure, cause):
    broken = type("Broken", (PointTest,), {"keyword": "broken", "measure": measure})
    asked = parse_query({"points": RINGS, "tests": [{"test": "broken"}]}, QueryRegistry([broken]))
    scheduler = QueryScheduler()
    scheduler.request(0, "q", 1)
    (result,) = scheduler.update(drawn("aP"), {"q": asked}, 1)
    assert result.cause == "fault"
    assert result.reason.startswith("'broken' failed") and cause in result.reason

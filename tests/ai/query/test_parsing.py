import re

import pytest

from game.ai.params import BadValue
from game.ai.query import (
    find_path,
    parse_query,
)
from tests.ai.query.stage import RINGS, query


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"tests": [{"test": "angel"}]}, "tests[1].test: unknown test 'angel'; did you mean 'angle'?"),
        ({"tests": [{"test": "angle", "weight": float("nan")}]}, "tests[1].weight: expected a finite number"),
        ({"tests": [{"test": "angle", "context": "taget"}]}, "did you mean 'target'?"),
        ({"tests": [{"test": "angle"}, {"test": "Angle"}]}, "tests[2]: two tests are named 'angle'"),
        ({"tests": [{"test": "angle", "name": "a.b"}]}, "tests[1].name"),
        ({"tests": [{"test": "distance", "min": 3, "max": 2}]}, "tests[1].min: 3 is more than max"),
        ({"tests": [{}]}, "tests[1]: 'test' is missing"),
        ({"tests": {"test": "angle"}}, "write [[tests]]"),
        ({"points": RINGS | {"rings": 20, "first_ring_points": 64}}, "points: makes 13,440 points; the limit is 2,048"),
        ({"points": [RINGS, {"generator": 3}]}, "points[2].generator: unknown generator '3'"),
        ({"points": []}, "points: give 1 to 8 generators"),
        ({"test": []}, "unknown key 'test'; did you mean 'tests'?"),
    ],
)
def test_bad_files_are_refused_with_their_key(table, message):
    with pytest.raises(BadValue, match=re.escape(message)):
        parse_query({"points": RINGS} | table)


def test_case_and_stray_spaces_do_not_matter():
    typed = {"Points": {"Generator": " Rings", "around": "TARGET "}, "TESTS": [{"Test": "Line of sight"}]}
    assert parse_query(typed) == query(RINGS, {"test": "line_of_sight"})
    assert find_path(typed, "line_of_sight.test") == ("TESTS", 0, "Test")

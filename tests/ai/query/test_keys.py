import pytest

from game.ai.params import BadValue, describe
from game.ai.query import (
    find_path,
    parse_query,
    sections,
    with_values,
)
from tests.ai.query.stage import RINGS


@pytest.mark.parametrize("points", [RINGS, [RINGS, {"generator": "cone"}]])
def test_every_dotted_key_leads_to_its_table_and_takes_its_own_value(points):
    table = {"points": points, "tests": [{"test": "angle"}, {"test": "angle", "name": "second"}]}
    asked = parse_query(table)
    for prefix, path, params in sections(asked):
        for param in describe(type(params)):
            assert find_path(table, prefix + param.name) == (*path, param.name)
            assert with_values(asked, {prefix + param.name: getattr(params, param.name)}) == asked
    assert [test.invert for _, test in with_values(asked, {"second.invert": True}).tests] == [False, True]
    with pytest.raises(BadValue, match="did you mean 'second'"):
        find_path(table, "secnd.invert")

from types import SimpleNamespace

import pytest

from game.ai.query import Actor, QueryRegistry, SimpleQueryWorld, TaggedEntity, explain, parse_query
from game.ai.space import Grid
from game.content.compiler import compile_rules
from game.content.disk import DATA_ROOT
from game.content.plugins import Extensions, load_plugins
from game.content.values.knobs import query_groups
from tests.staging import assets

EXAMPLE = DATA_ROOT / "docs/examples/custom_test.py"
WORLD = SimpleQueryWorld(
    Grid.from_text(["....."]), [Actor((0.5, 0.5)), Actor((2.5, 0.5))], tagged={"hive": [TaggedEntity(7, (4.5, 0.5))]}
)


@pytest.mark.parametrize("paths", [[], [EXAMPLE]])
def test_a_query_that_gives_no_tag_finds_hives(paths):
    query = parse_query({"points": {"generator": "entities"}}, load_plugins(paths).parts)
    assert [point.entity for point in explain(query, WORLD, 0).points] == [7]


def test_a_plugins_context_works_in_queries_and_menus():
    query = parse_query({"points": {"generator": "current", "around": "elder"}}, load_plugins([EXAMPLE]).parts)
    assert [[point.at for point in explain(query, WORLD, querier).points] for querier in (0, 1)] == [[], [(0.5, 0.5)]]
    points, _ = query_groups(SimpleNamespace(queries={"q": query}), "q")
    assert "elder" in points.knobs[0].param.choices


def test_a_plugins_test_keeps_a_keyword_that_a_later_built_in_one_took(tmp_path):
    source = EXAMPLE.read_text(encoding="utf-8")
    (tmp_path / "old.py").write_text(source.replace('"beside_wall"', '"occupancy"'), encoding="utf-8")
    assert load_plugins([tmp_path / "old.py"]).parts.tests["occupancy"].__name__ == "BesideWall"


def test_a_programs_own_registry_loads_the_built_in_queries():
    assert "rally" in compile_rules(assets(), {}, Extensions(parts=QueryRegistry())).queries

import doctest
import importlib
import re
import runpy
import tomllib
from pathlib import Path

import pytest

from game.ai.params import BadValue, describe
from game.ai.query import (
    PointTest,
    QueryRegistry,
    QueryScheduler,
    check_fallbacks,
    explain,
    find_path,
    parse_query,
    sections,
    with_values,
)
from game.content.plugins import BUILT_IN
from tests.ai.query.stage import RINGS, SURROUND, drawn, query

DOCS = Path(__file__).resolve().parents[3] / "docs"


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


def test_unknown_and_circular_fallbacks():
    chains = {"a": "b", "b": "c", "c": "b", "lost": "lots", "fine": ""}
    problems = check_fallbacks({name: query(fallback=to) for name, to in chains.items()})
    assert {name: problem.cause for name, problem in problems.items()} == {
        "b": "fallbacks go round in a circle: b -> c -> b",
        "c": "fallbacks go round in a circle: c -> b -> c",
        "lost": "unknown query 'lots'; did you mean 'lost'?",
    }


def test_the_example_plugin_works_in_files_keys_and_the_reference():
    example = runpy.run_path(str(DOCS / "examples/custom_test.py"))
    registry = QueryRegistry([example["BesideWall"]])
    asked = parse_query({"points": {"generator": "reachable"}, "tests": [{"test": "beside_wall"}]}, registry)
    scene = drawn("..... ..... ..a.. ..... .....")
    assert explain(asked, scene, 0).points[12].total == 0
    assert explain(with_values(asked, {"beside_wall.reach": 3}), scene, 0).points[12].total == 1
    assert "### `beside_wall`" in registry.reference()
    with pytest.raises(ValueError, match="'beside_wall' is taken"):
        registry.add(type("Twin", (example["BesideWall"],), {}))


def test_the_manual_is_true():
    page = (DOCS / "queries.md").read_text(encoding="utf-8")
    examples = [parse_query(tomllib.loads(text)) for text in re.findall(r"```toml\n(.*?)```", page, re.DOTALL)]
    assert examples[0] == parse_query(SURROUND)
    assert BUILT_IN.parts.reference().replace("\n#", "\n##").removeprefix("##") in page


@pytest.mark.parametrize("module", ["", ".generators.baked", ".keys"])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(importlib.import_module("game.ai.query" + module))
    assert attempted and not failed


@pytest.mark.parametrize(("measure", "cause"), [(lambda *_: 1 / 0, "ZeroDivisionError"), (lambda *_: [1, 2], "(1, 2)")])
def test_a_broken_plugin_is_a_fault_that_names_it(measure, cause):
    broken = type("Broken", (PointTest,), {"keyword": "broken", "measure": measure})
    asked = parse_query({"points": RINGS, "tests": [{"test": "broken"}]}, QueryRegistry([broken]))
    desk = QueryScheduler()
    desk.request(0, "q", 1)
    (answer,) = desk.work(drawn("aP"), {"q": asked}, 1)
    assert answer.cause == "fault"
    assert answer.reason.startswith("'broken' failed") and cause in answer.reason

import doctest
import importlib
import re
import runpy
import tomllib
from pathlib import Path

import pytest

from game.ai.query import (
    QueryRegistry,
    explain,
    parse_query,
    with_values,
)
from game.content.plugins import BUILT_IN
from tests.ai.query.stage import SURROUND, drawn

DOCS = Path(__file__).resolve().parents[3] / "docs"


def test_the_example_plugin_works_in_files_keys_and_the_reference():
    example = runpy.run_path(str(DOCS / "examples/custom_test.py"))
    registry = QueryRegistry([example["BesideWall"]])
    asked = parse_query({"points": {"generator": "reachable"}, "tests": [{"test": "beside_wall"}]}, registry)
    world = drawn("..... ..... ..a.. ..... .....")
    assert explain(asked, world, 0).points[12].total == 0
    assert explain(with_values(asked, {"beside_wall.reach": 3}), world, 0).points[12].total == 1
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

"""From a table, as read from TOML, to a Query."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ..params import BadValue, KeyPath, Params, build, describe, normalise_key, tidy_table
from ..problems import suggestion
from .contexts import ContextSet
from .point_tests.base import PointTest
from .query import MAX_GENERATORS, MAX_TESTS, Query, Settings
from .registry import QueryRegistry

P = TypeVar("P", bound=Params)


def parse_query(table: object, registry: QueryRegistry | None = None) -> Query:
    """Raises BadValue, whose path leads to the key at fault."""
    registry = registry or QueryRegistry()
    top = tidy_table(table)
    known = ["points", "tests", *(param.name for param in describe(Settings))]
    for key in top:
        if key not in known:
            raise BadValue((key,), f"unknown key '{key}'{suggestion(key, known)}")
    if "points" not in top:
        raise BadValue((), "[points] is missing: a query needs a generator")
    points = top.pop("points")
    listed_tests = top.pop("tests", [])
    listed = isinstance(points, list | tuple)
    if listed and not 1 <= len(points) <= MAX_GENERATORS:
        raise BadValue(("points",), f"give 1 to {MAX_GENERATORS} generators, not {len(points)}")
    if not isinstance(listed_tests, list | tuple):
        raise BadValue(("tests",), "expected a list: write [[tests]], with two brackets")
    if len(listed_tests) > MAX_TESTS:
        raise BadValue(("tests",), f"has {len(listed_tests):,} tests; the limit is {MAX_TESTS}")
    generators = []
    for index, entry in enumerate(points if listed else [points]):
        path: KeyPath = ("points", index) if listed else ("points",)
        generators.append(_part(tidy_table(entry, path), "generator", registry.generators, path))
    tests: dict[str, PointTest] = {}
    for index, entry in enumerate(listed_tests):
        path = ("tests", index)
        fields = tidy_table(entry, path)
        name = fields.pop("name", fields.get("test"))
        test = _part(fields, "test", registry.tests, path)
        if not isinstance(name, str) or normalise_key(name) in ("", "points") or "." in name:
            raise BadValue((*path, "name"), "a test's name is text without a dot, and not 'points'")
        if normalise_key(name) in tests:
            raise BadValue(path, f"two tests are named '{normalise_key(name)}'; give one of them another `name`")
        tests[normalise_key(name)] = test
    contexts = ContextSet(tuple(registry.contexts.values()))
    return Query(build(Settings, top), tuple(generators), tuple(tests.items()), listed, contexts)


def _part(fields: dict[str, Any], key: str, known: Mapping[str, type[P]], path: KeyPath) -> P:
    if key not in fields:
        raise BadValue(path, f"'{key}' is missing{suggestion('', known)}")
    keyword = fields.pop(key)
    if not isinstance(keyword, str) or normalise_key(keyword) not in known:
        raise BadValue((*path, key), f"unknown {key} '{keyword}'{suggestion(str(keyword), known)}")
    return build(known[normalise_key(keyword)], fields, path)

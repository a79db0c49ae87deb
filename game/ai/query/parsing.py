"""From a table, as read from TOML, to a Query; and the dotted keys that address its values."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import asdict

from ..params import BadValue, KeyPath, Params, build, describe, tidy, tidy_table
from ..problems import suggestion
from .bases import PointTest
from .query import MAX_GENERATORS, MAX_TESTS, Query, Settings, sections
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
    points, listed_tests = top.pop("points"), top.pop("tests", [])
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
        if not isinstance(name, str) or tidy(name) in ("", "points") or "." in name:
            raise BadValue((*path, "name"), "a test's name is text without a dot, and not 'points'")
        if tidy(name) in tests:
            raise BadValue(path, f"two tests are named '{tidy(name)}'; give one of them another `name`")
        tests[tidy(name)] = test
    return Query(build(Settings, top), tuple(generators), tuple(tests.items()), listed)


def find_path(table: Mapping[str, Any], dotted: str) -> KeyPath:
    """Where a dotted key is, or would go, in a query's raw table, in the table's own spelling. Raises BadValue.

    >>> find_path({"tests": [{"test": "distance"}, {"test": "angle"}]}, "angle.invert")
    ('tests', 1, 'invert')
    """
    *heads, key = map(tidy, dotted.split("."))
    tables: dict[str, tuple[KeyPath, object]] = {"": ((), table)}
    points_key, tests_key = _spelling(table, "points"), _spelling(table, "tests")
    points, tests = table.get(points_key, {}), table.get(tests_key)
    if isinstance(points, list | tuple):
        tables |= {f"points.{index + 1}": ((points_key, index), entry) for index, entry in enumerate(points)}
    else:
        tables["points"] = (points_key,), points
    for index, entry in enumerate(tests if isinstance(tests, list | tuple) else ()):
        fields = tidy_table(entry, ("tests", index))
        tables.setdefault(tidy(str(fields.get("name", fields.get("test")))), ((tests_key, index), entry))
    head = ".".join(heads)
    if head not in tables:
        raise BadValue((), f"this query has no '{head}'{suggestion(head, filter(None, tables))}")
    path, found = tables[head]
    return (*path, _spelling(found, key) if isinstance(found, Mapping) else key)


def with_values(query: Query, values: Mapping[str, Hashable]) -> Query:
    """The query with some dotted keys changed. Cached. Raises BadValue."""
    if not values:
        return query
    # With its type, since True and 1 are one key to a cache.
    return _with_values(query, tuple((key, type(value), value) for key, value in values.items()))


@lru_cache(maxsize=512)
def _with_values(query: Query, values: tuple[tuple[str, type, Hashable], ...]) -> Query:
    found = sections(query)
    changes: dict[str, dict[str, Hashable]] = {section.prefix[:-1]: {} for section in found}
    for dotted, _, value in values:
        *heads, key = map(tidy, dotted.split("."))
        head = ".".join(heads)
        if head not in changes:
            raise BadValue((), f"this query has no '{head}'{suggestion(head, filter(None, changes))}")
        changes[head][key] = value
    parts: list[Any] = [
        build(type(params), asdict(params) | change, tuple(filter(None, [head]))) if change else params
        for (_, _, params), (head, change) in zip(found, changes.items(), strict=True)
    ]
    split = 1 + len(query.generators)
    tests = tuple((name, test) for (name, _), test in zip(query.tests, parts[split:], strict=True))
    return Query(parts[0], tuple(parts[1:split]), tests, query.listed)


def _part(fields: dict[str, Any], key: str, known: Mapping[str, type[P]], path: KeyPath) -> P:
    if key not in fields:
        raise BadValue(path, f"'{key}' is missing{suggestion('', known)}")
    keyword = fields.pop(key)
    if not isinstance(keyword, str) or tidy(keyword) not in known:
        raise BadValue((*path, key), f"unknown {key} '{keyword}'{suggestion(str(keyword), known)}")
    return build(known[tidy(keyword)], fields, path)


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if tidy(written) == key), key)

"""Dotted keys, such as `angle.invert`: a section of a query, then one of its parameters."""

from collections.abc import Collection, Hashable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from ..params import BadValue, KeyPath, Param, build, describe, normalise_key, tidy_table
from ..problems import suggestion
from .query import Query, Section, check_context, sections


def find_path(table: Mapping[str, Any], dotted: str) -> KeyPath:
    """Where a dotted key is, or would go, in a query's raw table, in the table's own spelling. Raises BadValue.

    >>> find_path({"tests": [{"test": "distance"}, {"test": "angle"}]}, "angle.invert")
    ('tests', 1, 'invert')
    """
    points, tests = (table.get(_spelling(table, key)) for key in ("points", "tests"))
    paths: dict[str, KeyPath] = {"": ()}
    if isinstance(points, list | tuple):
        paths |= {f"points.{index + 1}": ("points", index) for index in range(len(points))}
    else:
        paths["points"] = ("points",)
    for index, entry in enumerate(tests if isinstance(tests, list | tuple) else ()):
        fields = tidy_table(entry, ("tests", index))
        paths.setdefault(normalise_key(str(fields.get("name", fields.get("test")))), ("tests", index))
    section, name = _split(dotted, paths)
    return as_written(table, (*paths[section], name))


def as_written(table: Mapping[str, Any], path: KeyPath) -> KeyPath:
    """A path into any raw table, in that table's own spelling. Its end need not exist yet. Raises BadValue."""
    written: KeyPath = ()
    here: Any = table
    for part in path:
        if isinstance(part, int):
            here = here[part]
        elif isinstance(here, Mapping):
            part = _spelling(here, part)
            here = here.get(part, {})
        else:
            raise BadValue((), f"'{written[-1]}' is a value, not a table")
        written += (part,)
    return written


def find_param(query: Query, dotted: str) -> tuple[Section, Param]:
    """The section and the declaration that a dotted key names. Raises BadValue."""
    by_name = _sections_by_name(query)
    section, name = _split(dotted, by_name)
    params = {param.name: param for param in describe(type(by_name[section].params))}
    if name not in params:
        keys = [by_name[section].prefix + known for known in params]
        raise BadValue((), f"unknown key '{dotted}'{suggestion(dotted, keys)}")
    return by_name[section], params[name]


def with_values(query: Query, values: Mapping[str, Hashable]) -> Query:
    """The query with some dotted keys changed. Cached. Raises BadValue."""
    if not values:
        return query
    # With its type, since True and 1 are one key to a cache.
    return _with_values(query, tuple((key, type(value), value) for key, value in values.items()))


@lru_cache(maxsize=512)
def _with_values(query: Query, values: tuple[tuple[str, type, Hashable], ...]) -> Query:
    parts: dict[str, Any] = {name: section.params for name, section in _sections_by_name(query).items()}
    changes: dict[str, dict[str, Hashable]] = {section: {} for section in parts}
    for dotted, _, value in values:
        section, name = _split(dotted, parts)
        changes[section][name] = value
    for section, change in changes.items():
        if change:
            path = (section,) if section else ()
            parts[section] = build(type(parts[section]), asdict(parts[section]) | change, path)
            check_context(parts[section], query.contexts, path)
    settings, *rest = parts.values()
    generators = tuple(rest[: len(query.generators)])
    tests = tuple((name, parts[name]) for name, _ in query.tests)
    return Query(settings, generators, tests, query.listed, query.contexts)


def _split(dotted: str, known: Collection[str]) -> tuple[str, str]:
    """A key's section, which is "" at the top level, and its parameter."""
    *heads, name = map(normalise_key, dotted.split("."))
    section = ".".join(heads)
    if section not in known:
        raise BadValue((), f"this query has no '{section}'{suggestion(section, filter(None, known))}")
    return section, name


def _sections_by_name(query: Query) -> dict[str, Section]:
    return {section.prefix[:-1]: section for section in sections(query)}


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if normalise_key(written) == key), key)

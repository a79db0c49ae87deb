"""How one version of a kind, a query or the player's file differs from another."""

from collections.abc import Mapping
from typing import Any

from game.ai.params import normalise_key
from game.content.values.overrides import flattened

Table = Mapping[str, Any]

_SORTS = ("tree", "type", "generator", "test", "name")  # Keys that say what a table is, and not how it is tuned.


def changed_values(file: str, before: Table, after: Table) -> dict[str, Any] | None:
    """The keys and values that turn one into the other. None if it takes more, such as a test or an action added."""
    old_tables, new_tables = _tables(file, before), _tables(file, after)
    old, new = written_values(file, before), written_values(file, after)
    changed = {key: value for key, value in new.items() if key not in old or old[key] != value}
    if old.keys() - new.keys() or any(key.rpartition(".")[2] in _SORTS for key in changed):
        return None
    if file.startswith("queries/"):
        return changed if list(old_tables) == list(new_tables) else None
    # A slider may add a section, as when it switches on a detector.
    added = new_tables.keys() - old_tables.keys()
    is_same_shape = old_tables.keys() <= new_tables.keys() and all("." not in key and new_tables[key] for key in added)
    return changed if is_same_shape else None


def count_differences(file: str, one: Table, other: Table) -> int:
    first, second = written_values(file, one), written_values(file, other)
    return sum(first.get(key) != second.get(key) for key in first.keys() | second.keys())


def written_values(file: str, table: Table) -> dict[str, Any]:
    """By what follows the file's own part of each key."""
    return flattened(_as_keyed(file, table))


def _tables(file: str, table: Table) -> dict[str, Table]:
    def inside(outer: Table, prefix: str) -> dict[str, Table]:
        found: dict[str, Table] = {}
        for key, value in outer.items():
            if isinstance(value, Mapping):
                found |= {prefix + normalise_key(key): value} | inside(value, f"{prefix}{normalise_key(key)}.")
        return found

    return inside(_as_keyed(file, table), "")


def _as_keyed(file: str, table: Table) -> Table:
    """A query's lists as the tables that keys name: `angle` for a test, and `points.2` for a generator."""
    if not file.startswith("queries/"):
        return table
    keyed = {normalise_key(key): value for key, value in table.items()}
    if isinstance(keyed.get("points"), list):
        keyed["points"] = {str(number): entry for number, entry in enumerate(keyed["points"], 1)}
    tests = keyed.get("tests")
    if isinstance(tests, list) and all(isinstance(test, Mapping) for test in tests):
        del keyed["tests"]
        for index, test in enumerate(tests):
            fields = flattened(test)
            name = normalise_key(str(fields.get("name", fields.get("test"))))
            keyed[f"{name} {index}" if name in keyed else name] = test
    return keyed

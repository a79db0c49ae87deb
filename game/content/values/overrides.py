"""Keys such as `enemies.stalker.sight.range`: which file they are in, and where inside it."""

import tomllib
from collections.abc import Mapping, MutableMapping
from functools import lru_cache
from typing import Any

from game.ai.params import BadValue, KeyPath, normalise_key
from game.ai.problems import BadInput, Problem, refuse, suggestion
from game.ai.query.keys import as_written, find_path
from game.records.bundle import Bundle

PLAYER_FILE = "player.toml"
_FOLDERS = ("enemies", "queries")


class BadOverride(BadInput):
    """An override that cannot be used. Whoever supplied it knows its file and line."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(Problem(f"{key}: {cause}"))
        self.key = key

    def __reduce__(self) -> tuple[Any, ...]:
        return BadInput, self.problems


@lru_cache(maxsize=1024)
def tidy_key(key: str) -> str:
    return ".".join(map(normalise_key, key.split(".")))


def parse_setting(text: str) -> tuple[str, Any]:
    """`KEY=VALUE`. The value is TOML; a bare word is text, since shells eat quotes."""
    key, equals, written = text.partition("=")
    if not equals or not key.strip() or not written.strip():
        raise refuse(f"--set needs KEY=VALUE, not '{text}'")
    try:
        return tidy_key(key), tomllib.loads(f"value = {written}")["value"]
    except (ValueError, RecursionError):
        return tidy_key(key), written.strip()


def with_values(overrides: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """The overrides once these values are set. None drops one. The newest come last, and so win."""
    changed = {tidy_key(key): value for key, value in values.items()}
    kept = {key: value for key, value in overrides.items() if key not in changed}
    return kept | {key: value for key, value in changed.items() if value is not None}


def flattened(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as dotted keys."""
    values: dict[str, Any] = {}
    for key, value in table.items():
        values |= flattened(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {tidy_key(prefix + key): value}
    return values


def key_prefix(file: str) -> str:
    """What the keys of a file start with."""
    return tidy_key(file.rpartition(".")[0].replace("/", ".", 1)) + "."


def split_key(bundle: Bundle, key: str) -> tuple[str, str]:
    """The file that a key belongs to, and the rest of the key."""
    top, _, rest = tidy_key(key).partition(".")
    if top == "player" and rest:
        return PLAYER_FILE, rest
    if top == "trees":
        return _split_tree_key(bundle, key)
    if top not in _FOLDERS:
        raise BadOverride(key, f"unknown key '{top}'{suggestion(top, (*_FOLDERS, 'trees', 'player'))}")
    name, _, rest = rest.partition(".")
    stems = {normalise_key(stem): stem for stem in bundle.stems(top, ".toml")}
    if name not in stems:
        raise BadOverride(key, f"there is no '{name}' in {top}{suggestion(name, stems)}")
    if not rest:
        raise BadOverride(key, "this names a whole file; add the value's key")
    return f"{top}/{stems[name]}.toml", rest


def _split_tree_key(bundle: Bundle, key: str) -> tuple[str, str]:
    """A tree's file may lie in a folder, or have a dot in its name."""
    files = {key_prefix(file): file for file in bundle.files if file.startswith("trees/") and file.endswith(".xml")}
    tidied = tidy_key(key)
    prefix = max((prefix for prefix in files if f"{tidied}.".startswith(prefix)), key=len, default="")
    if not prefix:
        name = tidied.partition(".")[2].partition(".")[0]
        stems = (prefix.removeprefix("trees.")[:-1] for prefix in files)
        raise BadOverride(key, f"there is no '{name}' in trees{suggestion(name, stems)}")
    if len(tidied) <= len(prefix):
        raise BadOverride(key, "this names a whole file; add a node's name and a port")
    return files[prefix], tidied.removeprefix(prefix)


def path_in(file: str, table: Mapping[str, Any], rest: str) -> KeyPath:
    """Where the rest of a key is, or would go, in its file's table, in the file's own spelling."""
    if file.startswith("queries/"):
        return find_path(table, rest)
    return as_written(table, tuple(rest.split(".")))


def put(table: Any, path: KeyPath, value: Any) -> None:
    for part in path[:-1]:
        table = table[part] if isinstance(part, int) else table.setdefault(part, {})
    if not isinstance(table, MutableMapping):
        raise BadValue(path[:-1], "expected a table")
    table[path[-1]] = value
